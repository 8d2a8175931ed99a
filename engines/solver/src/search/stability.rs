//! Stability cut-offs: the mover cannot win the opponent's stable discs.
//!
//! This finds fewer of them than `Position::stable`, but is cheap enough to try at most nodes.

use flankbench_board::{Bits, Kernel};

use super::{Node, Worker};

/// The points that are taken to be still open for each empty square, in judging whether a look for
/// stable discs is worth while. At 1 the looks save only 0.6% more nodes on FFO 41.
const LOOSE_DISCS: i32 = 3;

impl<K: Kernel> Worker<'_, K> {
    /// An upper bound on the score that is at most `alpha`, if stable discs give one.
    #[inline(always)]
    pub(super) fn stability_cut(&self, node: Node<K::Bits>, alpha: i32) -> Option<i32> {
        let ceiling = |stable: K::Bits| self.area - 2 * stable.len() as i32;
        let empties = self.empties(node);
        // It is also worth a look if half of the opponent's discs would do, as it is in a rout.
        let likely = ceiling(node.opponent) + (LOOSE_DISCS * empties.count()).min(node.opponent.count());
        if likely > alpha {
            return None;
        }
        Some(ceiling(self.stable(node.opponent, empties))).filter(|&ceiling| ceiling <= alpha)
    }

    /// A disc is stable if each of its lines is full, ends at it, or has a stable neighbour.
    #[inline(always)]
    pub(super) fn stable(&self, discs: K::Bits, empties: K::Bits) -> K::Bits {
        let steps = [1, K::Bits::STRIDE - 1, K::Bits::STRIDE, K::Bits::STRIDE + 1];
        let mut safe = self.rims;
        for axis in 0..4 {
            safe[axis] |= !spread(empties, steps[axis], !self.rims[axis] & self.squares);
        }
        let mut stable = discs & safe[0] & safe[1] & safe[2] & safe[3];
        loop {
            let mut grown = discs;
            for axis in 0..4 {
                // A step that wraps round the board lands on the rim, which is safe anyway.
                grown &= safe[axis] | stable << steps[axis] | stable >> steps[axis];
            }
            if grown == stable {
                return stable;
            }
            stable = grown;
        }
    }
}

/// The squares of `inner` that share a line along one axis with one of `from`.
#[inline(always)]
fn spread<B: Bits>(from: B, step: u32, inner: B) -> B {
    let (mut up, mut down, mut through_up, mut through_down) = (from, from, inner, inner);
    for doubling in 0..if B::STRIDE == 8 { 3 } else { 4 } {
        let shift = step << doubling;
        up |= through_up & up << shift;
        down |= through_down & down >> shift;
        through_up &= through_up << shift;
        through_down &= through_down >> shift;
    }
    up | down
}
