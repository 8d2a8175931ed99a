//! Three to five empty squares, where sorting moves costs more than it saves.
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

    /// A null-window search of a root with fewer than five empty squares.
    #[cold]
    pub(super) fn few(&mut self, node: Node<K::Bits>, alpha: i32, odd: K::Bits) -> i32 {
        self.nodes += 1;
        enter!(self, {
            let empties = self.empties(node);
            match empties.len() {
                0 => self.final_score(node),
                1 => self.last_one(node, empties.first()),
                2 => self.last_two(node, WORST, -WORST),
                3 => self.by_parity::<3>(node, self.flanking_moves(node), WORST, -WORST, odd),
                _ => self.last_four(node, alpha, odd),
            }
        })
    }

    #[inline(always)]
    pub(super) fn last_five(&mut self, node: Node<K::Bits>, moves: K::Bits, alpha: i32, odd: K::Bits) -> i32 {
        self.nodes += 1;
        self.by_parity::<5>(node, moves, alpha, alpha + 2, odd)
    }

    /// Both methods give the same number and count as one node, so that the rest of the search is the
    /// same on every instruction set.
    #[inline(always)]
    fn last_four(&mut self, node: Node<K::Bits>, alpha: i32, odd: K::Bits) -> i32 {
        self.nodes += 1;
        let (alpha, beta) = if self.is_sharp { (WORST, -WORST) } else { (alpha, alpha + 2) };
        let Some(four) = self.four.filter(|_| K::Bits::STRIDE == 8) else {
            return self
                .by_parity::<4>(node, self.flanking_moves(node), alpha, beta, odd)
                .max(alpha)
                .min(beta);
        };
        let (mover, opponent) = (node.mover.into() as u64, node.opponent.into() as u64);
        let empties = self.empties(node).into() as u64;
        let score = match four.score(mover, opponent, empties, self.area) {
            Some(score) => score,
            None => {
                four.score(opponent, mover, empties, self.area).map_or(self.final_score(node), |reply| -reply)
            }
        };
        score.max(alpha).min(beta)
    }

    /// Alpha-beta search. Each number of empty squares has its own copy of the code, whose branches
    /// the processor learns separately.
    fn by_parity<const EMPTIES: u32>(
        &mut self,
        node: Node<K::Bits>,
        mut moves: K::Bits,
        alpha: i32,
        beta: i32,
        odd: K::Bits,
    ) -> i32 {
        enter!(self, {
            if EMPTIES >= 4
                && let Some(ceiling) = self.stability_cut(node, alpha)
            {
                return ceiling;
            }
            if moves.is_empty() {
                return match self.flanking_moves(node.pass()) {
                    replies if replies.is_empty() => self.final_score(node),
                    replies => -self.by_parity::<EMPTIES>(node.pass(), replies, -beta, -alpha, odd),
                };
            }
            let mut best = WORST;
            loop {
                let mut choice = prefer(moves, odd);
                if EMPTIES >= 4 {
                    choice = prefer(choice, self.corners);
                }
                let index = choice.first();
                let (next, odd) = (self.play(node, index), odd ^ self.quarter_of(index));
                let score = -match EMPTIES {
                    3 => self.last_two(next, -beta, -alpha.max(best)),
                    4 => self.by_parity::<3>(next, self.flanking_moves(next), -beta, -alpha.max(best), odd),
                    _ => self.last_four(next, -beta, odd),
                };
                best = best.max(score);
                moves ^= Bits::bit(index);
                if score >= beta || moves.is_empty() {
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
