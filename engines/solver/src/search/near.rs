//! Near the end: null windows, with the move that leaves the fewest replies first.

use flankbench_board::{Bits, Kernel};

use super::{NEAR, Node, WORST, Worker, order::Ranking};
use crate::table::Entry;

impl<K: Kernel> Worker<'_, K> {
    /// Searches a window of any width by halving it with null windows.
    #[inline(always)]
    pub(super) fn bisect(&mut self, node: Node<K::Bits>, mut alpha: i32, mut beta: i32) -> i32 {
        let odd = self.odd_quarters(node);
        loop {
            let middle = (alpha + beta - 2) >> 2 << 1;
            let score = self.null_window(node, middle, odd);
            *(if score > middle { &mut alpha } else { &mut beta }) = score;
            if alpha >= beta {
                return score;
            }
        }
    }

    /// A bound on the score that tells whether it is above `alpha`. `odd` holds the quarters of the
    /// board that have an odd number of empty squares.
    #[inline(always)]
    fn null_window(&mut self, node: Node<K::Bits>, alpha: i32, odd: K::Bits) -> i32 {
        match self.empties(node).len() {
            7.. => self.fastest_first(node, alpha, odd),
            6 => self.by_parity::<6>(node, alpha, odd),
            _ => self.few(node, alpha, odd),
        }
    }

    fn fastest_first(&mut self, node: Node<K::Bits>, alpha: i32, odd: K::Bits) -> i32 {
        enter!(self, {
            self.nodes += 1;
            let key = node.key();
            self.near.prefetch(&key);
            if let Some(ceiling) = self.stability_cut(node, alpha) {
                return ceiling;
            }
            let moves = self.flanking_moves(node);
            if moves.is_empty() {
                if self.flanking_moves(node.pass()).is_empty() {
                    return self.final_score(node);
                }
                return -self.fastest_first(node.pass(), -alpha - 2, odd);
            }
            let known = self.near.get(&key);
            if let Some(score) = known.settles(alpha, alpha + 2) {
                return score;
            }

            let mut ranking = Ranking::<{ NEAR as usize }>::new();
            for index in moves.indices() {
                let promise = self.promise(self.play(node, index), index, odd);
                ranking.add(index, promise + (i32::from(index == known.best.into()) << 16));
            }
            let (mut best, mut best_move) = (WORST, 0);
            while let Some(index) = ranking.take_best() {
                let odd = odd ^ self.quarter_of(index);
                let score = -self.null_window(self.play(node, index), -alpha - 2, odd);
                (best, best_move) = (best.max(score), index);
                if score > alpha {
                    break;
                }
            }
            self.near.put(&key, Entry::found(best, alpha, alpha + 2, best_move, self.empties(node).len()));
            best
        })
    }
}
