//! Three to six empty squares, where sorting moves costs more than it saves.
//!
//! Whoever moves last in a region tends to gain, so moves in the quarters with an odd number of
//! empty squares come first.

use flankbench_board::{Bits, Kernel};

use super::{Node, WORST, Worker};

impl<K: Kernel> Worker<'_, K> {
    #[inline(always)]
    pub(super) fn odd_quarters(&self, node: Node<K::Bits>) -> K::Bits {
        let mut odd = K::Bits::NONE;
        for quarter in self.geometry.quarters {
            let is_odd = (self.empties(node) & Bits::narrow(quarter)).len() % 2;
            odd |= Bits::narrow(quarter * u128::from(is_odd));
        }
        odd
    }

    #[inline(always)]
    pub(super) fn quarter_of(&self, index: u32) -> K::Bits {
        Bits::narrow(self.geometry.quarter_of[index as usize % 128])
    }

    /// A null-window search of a root with at most five empty squares.
    #[cold]
    pub(super) fn few(&mut self, node: Node<K::Bits>, alpha: i32, odd: K::Bits) -> i32 {
        enter!(self, {
            let empties = self.empties(node);
            match empties.len() {
                0 => self.final_score(node),
                1 => self.last_one(node, empties.first()),
                2 => self.last_two(node, alpha),
                3 => self.by_parity::<3>(node, alpha, odd),
                4 => self.by_parity::<4>(node, alpha, odd),
                _ => self.by_parity::<5>(node, alpha, odd),
            }
        })
    }

    /// A null-window search. Each number of empty squares has its own copy of the code, whose
    /// branches the processor learns separately.
    pub(super) fn by_parity<const EMPTIES: u32>(
        &mut self,
        node: Node<K::Bits>,
        alpha: i32,
        odd: K::Bits,
    ) -> i32 {
        enter!(self, {
            self.nodes += 1;
            if EMPTIES as i32 >= crate::knob(2, 4)
                && let Some(ceiling) = self.stability_cut(node, alpha)
            {
                return ceiling;
            }
            let mut moves = self.flanking_moves(node);
            if moves.is_empty() {
                if self.flanking_moves(node.pass()).is_empty() {
                    return self.final_score(node);
                }
                return -self.by_parity::<EMPTIES>(node.pass(), -alpha - 2, odd);
            }
            let mut best = WORST;
            loop {
                let mut choice = prefer(moves, odd);
                if EMPTIES as i32 >= crate::knob(3, 4) {
                    choice = prefer(choice, self.corners);
                }
                let index = choice.first();
                let (next, odd) = (self.play(node, index), odd ^ self.quarter_of(index));
                let score = -match EMPTIES {
                    3 => self.last_two(next, -alpha - 2),
                    4 => self.by_parity::<3>(next, -alpha - 2, odd),
                    5 => self.by_parity::<4>(next, -alpha - 2, odd),
                    _ => self.by_parity::<5>(next, -alpha - 2, odd),
                };
                best = best.max(score);
                moves ^= Bits::bit(index);
                if score > alpha || moves.is_empty() {
                    return best;
                }
            }
        })
    }
}

/// The moves that are among `liked`, or all of them if none is.
#[inline(always)]
fn prefer<B: Bits>(moves: B, liked: B) -> B {
    std::hint::select_unpredictable((moves & liked).is_empty(), moves, moves & liked)
}
