//! Which move to try first.

use flankbench_board::{Bits, Kernel};

use super::{Halt, Node, Worker, shallow::DISC};

const WIDE_PLIES: i32 = 1;
const DEEPEN_FROM: i32 = 14;
const PLIES_IN_16: i32 = 6;
const BELOW_WINDOW: i32 = 12;
const ABOVE_WINDOW: i32 = 24;
const ESTIMATE_FROM: i32 = 12;
const DISC_MERIT: i32 = 16;
const DISC_MERIT_A_PLY: i32 = 4;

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
    /// How unpromising the move `index` that led to `next` is: chiefly how many `replies` it leaves,
    /// since few make it both likely to be good and quick to prove.
    #[inline(always)]
    pub(super) fn cost(&self, next: Node<K::Bits>, index: u32, replies: K::Bits, odd: K::Bits) -> u64 {
        let (empties, placed) = (self.empties(next), K::Bits::bit(index));
        let count = |squares: K::Bits| u64::from(squares.len());
        32 * (count(replies) + count(replies & self.corners))
            + 8 * (count(placed & !odd) + count(placed & !self.corners))
            + 8 * count(placed & (self.corners & empties).surroundings())
            + 4 * count(placed.surroundings() & empties)
            + 4
    }

    #[inline(always)]
    pub(super) fn promise(&self, next: Node<K::Bits>, index: u32, odd: K::Bits) -> i32 {
        -(self.cost(next, index, self.flanking_moves(next), odd) as i32)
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
        let extra = if beta - alpha > 2 { WIDE_PLIES } else { 0 };
        let depth = (((empties - DEEPEN_FROM) * PLIES_IN_16 / 16).max(0) + extra).min(10) as u32;
        let (floor, ceiling) = (DISC * (alpha - BELOW_WINDOW), DISC * (beta + ABOVE_WINDOW));
        for index in moves.indices() {
            let next = self.play(node, index);
            let mut merit = self.promise(next, index, odd);
            if empties >= ESTIMATE_FROM {
                let value = -self.shallow(next, depth, -ceiling, -floor)?;
                merit += value * (DISC_MERIT + DISC_MERIT_A_PLY * depth as i32) / DISC;
            }
            ranking.add(index, merit);
        }
        Ok(())
    }
}
