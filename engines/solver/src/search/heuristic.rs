//! The estimate of a score for boards that have no guide.

use flankbench_board::{Bits, Kernel};

use super::{Node, Worker};

const TEMPO: i32 = 256;
const MOVE: i32 = 200;
const CORNER_MOVE: i32 = 300;
const FRONTIER: i32 = 60;
const CORNER: i32 = 800;
const EDGE: i32 = 60;
const X_SQUARE: i32 = 400;
const C_SQUARE: i32 = 150;

impl<K: Kernel> Worker<'_, K> {
    /// The mover's final score, roughly, in the units of a guide.
    #[inline(always)]
    pub(super) fn heuristic(&self, node: Node<K::Bits>) -> i32 {
        TEMPO + self.assets(node) - self.assets(node.pass())
    }

    #[inline(always)]
    fn assets(&self, node: Node<K::Bits>) -> i32 {
        let (empties, moves) = (self.empties(node), self.flanking_moves(node));
        let edges = K::Bits::narrow(self.geometry.edges);
        let risky = node.mover & (self.corners & empties).surroundings();
        let count = |squares: K::Bits| squares.len() as i32;
        MOVE * count(moves)
            + CORNER_MOVE * count(moves & self.corners)
            + FRONTIER * count(node.opponent.surroundings() & empties)
            + CORNER * count(node.mover & self.corners)
            + EDGE * count(node.mover & edges)
            - X_SQUARE * count(risky & !edges)
            - C_SQUARE * count(risky & edges)
    }
}
