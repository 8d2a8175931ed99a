//! Which move to try first.

use flankbench_board::{Bits, Kernel};

use super::{Halt, Node, Worker, shallow::DISC};
use crate::knob;

/// Up to `N` moves, to be taken best first. Most searches take only one, so it never sorts.
pub(super) struct Ranking<const N: usize> {
    /// A merit above a move's index in the low byte.
    moves: [i32; N],
    len: usize,
}

impl<const N: usize> Ranking<N> {
    #[inline(always)]
    pub fn new() -> Self {
        Self { moves: [i32::MIN; N], len: 0 }
    }

    #[inline(always)]
    pub fn add(&mut self, index: u32, merit: i32) {
        self.moves[self.len] = merit << 8 | index as i32;
        self.len += 1;
    }

    #[inline(always)]
    pub fn take_best(&mut self) -> Option<u32> {
        self.len = self.len.checked_sub(1)?;
        let mut best = self.moves[self.len];
        for other in &mut self.moves[..self.len] {
            (best, *other) = (best.max(*other), best.min(*other));
        }
        Some(best as u32 & 0xff)
    }
}

impl<K: Kernel> Worker<'_, K> {
    /// The merit of the move `index` that led to `next`, at a glance: chiefly how few replies it
    /// leaves, since that makes it both likely to be good and quick to prove.
    #[inline(always)]
    pub(super) fn promise(&self, next: Node<K::Bits>, index: u32, odd: K::Bits) -> i32 {
        let replies = self.flanking_moves(next);
        let frontier = next.opponent.surroundings() & self.empties(next);
        knob(6, 8) * i32::from(odd.has(index)) + knob(7, 16) * i32::from(self.corners.has(index))
            - 32 * replies.len() as i32
            - knob(8, 32) * (replies & self.corners).len() as i32
            - knob(9, 8) * frontier.len() as i32
    }

    /// Ranks moves by their promise and by shallow searches, which deepen with the work at stake.
    #[inline(always)]
    pub(super) fn rank_far<const N: usize>(
        &mut self,
        ranking: &mut Ranking<N>,
        node: Node<K::Bits>,
        moves: K::Bits,
        alpha: i32,
        beta: i32,
    ) -> Result<(), Halt> {
        if moves.len() == 1 {
            ranking.add(moves.first(), 0);
            return Ok(());
        }
        let (empties, odd) = (self.empties(node).len() as i32, self.odd_quarters(node));
        let extra = if beta - alpha > 2 { knob(10, 2) } else { 0 };
        let depth = (((empties - knob(11, 14)) * knob(12, 6) / 16).max(0) + extra).min(10) as u32;
        let (floor, ceiling) = (DISC * (alpha - knob(13, 12)), DISC * (beta + knob(14, 24)));
        for index in moves.indices() {
            let next = self.play(node, index);
            let mut merit = self.promise(next, index, odd);
            if empties >= knob(15, 12) {
                let value = -self.shallow(next, depth, -ceiling, -floor)?;
                merit += value * (knob(16, 16) + knob(17, 4) * depth as i32) / DISC;
            }
            ranking.add(index, merit);
        }
        Ok(())
    }
}
