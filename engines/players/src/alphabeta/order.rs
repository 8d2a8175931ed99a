//! The order in which moves are tried.

use std::hint::select_unpredictable;

use flankbench_board::{Bits, Kernel, Position};

use super::search::{INFINITY, Search};
use crate::{Evaluator, budget::Halt};

/// From this depth, evaluating every child to sort them pays for itself: from 2 it takes a third more nodes.
const SORTING_DEPTH: u32 = 3;
/// From this depth, so does looking one move further. With the count of replies, that saves a quarter of
/// the nodes of `positional` at depth 10.
const LOOKING_DEPTH: u32 = 6;

/// Hands out moves by rules that cost nothing: the one that refuted a sibling, corners, ordinary
/// squares, and then those beside an empty corner.
pub(super) struct Promising<B> {
    left: B,
    classes: [B; 3],
}

impl<B: Bits> Promising<B> {
    #[inline(always)]
    pub fn new<K: Kernel<Bits = B>>(position: &Position<K>, moves: B, killer: B) -> Self {
        let corners = position.corners();
        let risky = (corners & position.empties()).surroundings() & !corners;
        Self { left: moves, classes: [!risky, corners, killer] }
    }
}

impl<B: Bits> Iterator for Promising<B> {
    type Item = u32;

    #[inline(always)]
    fn next(&mut self) -> Option<u32> {
        if self.left.is_empty() {
            return None;
        }
        let mut best = self.left;
        for class in self.classes {
            best = select_unpredictable((self.left & class).is_empty(), best, self.left & class);
        }
        self.left ^= best ^ best.rest();
        Some(best.first())
    }
}

/// Hands out moves, likeliest first. It looks at the others only if the table's move is not enough.
pub(super) struct Order<B> {
    hint: B,
    unranked: Promising<B>,
    /// A merit in the high bits and an index in the low byte. Any more moves wait for a second lot.
    ranked: [i64; 24],
    len: usize,
}

impl<B: Bits> Order<B> {
    #[inline(always)]
    pub fn new(hint: B, others: Promising<B>) -> Self {
        Self { hint, unranked: others, ranked: [0; 24], len: 0 }
    }

    #[inline(always)]
    pub fn next<E: Evaluator, K: Kernel<Bits = B>>(
        &mut self,
        search: &mut Search<E>,
        position: &Position<K>,
        depth: u32,
    ) -> Result<Option<u32>, Halt> {
        if !self.hint.is_empty() {
            return Ok(Some(std::mem::replace(&mut self.hint, B::NONE).first()));
        }
        if depth < SORTING_DEPTH {
            return Ok(self.unranked.next());
        }
        if self.len == 0 {
            for index in self.unranked.by_ref().take(self.ranked.len()) {
                let child = position.play(index);
                let value = if depth >= LOOKING_DEPTH {
                    search.node(&child, 1, -INFINITY, INFINITY)?
                } else {
                    search.leaf(&child)
                };
                // Of two moves that are about as good, the one with fewer replies is proved sooner.
                let merit = -i64::from(value) - i64::from(child.moves().count() * search.disc / 2);
                self.ranked[self.len] = merit << 8 | i64::from(index);
                self.len += 1;
            }
        }
        let Some((at, &top)) = self.ranked[..self.len].iter().enumerate().max_by_key(|&(_, rank)| rank)
        else {
            return Ok(None);
        };
        self.len -= 1;
        self.ranked[at] = self.ranked[self.len];
        Ok(Some(u32::from(top as u8)))
    }
}
