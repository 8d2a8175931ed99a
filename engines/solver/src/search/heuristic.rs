//! The estimate of a score for boards that have no guide.

use flankbench_board::{Bits, Kernel};

use super::{Node, Worker};

// The weights are least-squares fits to the exact scores of 6,400 positions of 6×6 with 12 to 18 empty
// squares, which they miss by 8.8 discs (root mean square), and of 3,000 of 8×8 with 13, by 10.8.
// They are in the order of `assets`, and save a quarter of the nodes of weights chosen by eye on 6×6.
const ON_SMALL_BOARDS: [i32; 9] = [312, 56, 152, 452, 527, -151, -63, -180, -149];
const ON_LARGE_BOARDS: [i32; 9] = [182, 172, 3, 387, 497, -58, -107, -272, -20];
/// What it is worth to have the move.
const TEMPO: i32 = 160;

impl<K: Kernel> Worker<'_, K> {
    /// The mover's final score, roughly, in the units of a guide.
    pub(super) fn heuristic(&self, node: Node<K::Bits>) -> i32 {
        enter!(self, {
            let stable =
                self.stable(node.mover, self.empties(node)) | self.stable(node.opponent, self.empties(node));
            let (ours, theirs) = (self.assets(node, stable), self.assets(node.pass(), stable));
            let weights = if self.area < 64 { &ON_SMALL_BOARDS } else { &ON_LARGE_BOARDS };
            TEMPO
                + (0..weights.len())
                    .map(|at| weights[at] * (ours[at].count() - theirs[at].count()))
                    .sum::<i32>()
        })
    }

    #[inline(always)]
    fn assets(&self, node: Node<K::Bits>, stable: K::Bits) -> [K::Bits; 9] {
        let (discs, empties, moves) = (node.mover, self.empties(node), self.flanking_moves(node));
        let (edges, risky) = (K::Bits::narrow(self.geometry.edges), (self.corners & empties).surroundings());
        [
            discs & stable,
            moves,
            moves & !risky,
            moves & self.corners,
            discs & self.corners,
            discs & edges,
            discs & empties.surroundings(),
            discs & risky & !edges,
            discs & risky & edges,
        ]
    }
}
