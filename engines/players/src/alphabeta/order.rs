//! The order in which moves are tried.

use flankbench_board::{Bits, Kernel, Position};

use crate::Evaluator;

/// From this depth, evaluating every child to sort them pays for itself.
const SORTING_DEPTH: u32 = 3;

/// Corners, then ordinary squares, then those beside an empty corner.
#[inline(always)]
pub(super) fn by_promise<K: Kernel>(position: &Position<K>, moves: K::Bits) -> [K::Bits; 3] {
    let corners = position.corners();
    let risky = (corners & position.empties()).surroundings() & !corners;
    [moves & corners, moves & !(corners | risky), moves & risky]
}

/// Hands out moves, likeliest first. It looks at the others only if the table's move is not enough.
pub(super) struct Order<B> {
    hint: B,
    unranked: B,
    /// A merit in the high bits and an index in the low byte. Any more moves wait for a second lot.
    ranked: [i64; 24],
    len: usize,
}

impl<B: Bits> Order<B> {
    #[inline(always)]
    pub fn new(hint: B, moves: B) -> Self {
        Self { hint, unranked: moves ^ hint, ranked: [0; 24], len: 0 }
    }

    #[inline(always)]
    pub fn next<E: Evaluator, K: Kernel<Bits = B>>(
        &mut self,
        evaluator: &E,
        position: &Position<K>,
        depth: u32,
    ) -> Option<u32> {
        if !self.hint.is_empty() {
            return Some(std::mem::replace(&mut self.hint, B::NONE).first());
        }
        if depth < SORTING_DEPTH {
            let index = by_promise(position, self.unranked).iter().find(|group| !group.is_empty())?.first();
            self.unranked ^= B::bit(index);
            return Some(index);
        }
        if self.len == 0 {
            for index in self.unranked.indices().take(self.ranked.len()) {
                let merit = -i64::from(evaluator.evaluate(&position.play(index)));
                self.ranked[self.len] = merit << 8 | i64::from(index);
                self.len += 1;
                self.unranked = self.unranked.rest();
            }
        }
        let (at, &top) = self.ranked[..self.len].iter().enumerate().max_by_key(|&(_, rank)| rank)?;
        self.len -= 1;
        self.ranked[at] = self.ranked[self.len];
        Some(u32::from(top as u8))
    }
}
