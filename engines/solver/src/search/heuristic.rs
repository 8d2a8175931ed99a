//! The estimate of a score for boards that have no guide.

use flankbench_board::{Bits, Kernel};

use super::{Node, Worker};
use crate::knob;

impl<K: Kernel> Worker<'_, K> {
    /// The mover's final score, roughly, in the units of a guide.
    #[inline(always)]
    pub(super) fn heuristic(&self, node: Node<K::Bits>) -> i32 {
        knob(20, 256) + self.assets(node) - self.assets(node.pass())
    }

    #[inline(always)]
    fn assets(&self, node: Node<K::Bits>) -> i32 {
        let (empties, moves) = (self.empties(node), self.flanking_moves(node));
        let edges = K::Bits::narrow(self.geometry.edges);
        let risky = node.mover & (self.corners & empties).surroundings();
        let count = |squares: K::Bits| squares.len() as i32;
        knob(21, 200) * count(moves)
            + knob(22, 300) * count(moves & self.corners)
            + knob(23, 60) * count(node.opponent.surroundings() & empties)
            + knob(24, 800) * count(node.mover & self.corners)
            + knob(25, 60) * count(node.mover & edges)
            - knob(26, 400) * count(risky & !edges)
            - knob(27, 150) * count(risky & edges)
    }
}
