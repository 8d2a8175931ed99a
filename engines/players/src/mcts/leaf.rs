//! The ways to value a new leaf.

use std::sync::Arc;

use flankbench_board::{Bits, Board, Color, Kernel, Playouts, Position, Rules, Simd};

use crate::{Evaluator, Luck, Outlook};

/// The points for a win. A draw is half, and a loss none.
pub(super) const WIN: u32 = 64;

/// The points of `side` in a game that ends with `score`, from Black's side.
#[inline(always)]
pub(super) fn points(rules: Rules, score: i32, side: Color) -> u32 {
    rules.winner(score).map_or(WIN / 2, |winner| if winner == side { WIN } else { 0 })
}

pub(super) trait Leaf: Send + 'static {
    /// Tells `give` the rank of each of `leaves`, and the points that its mover can expect.
    fn value<K: Kernel>(
        &mut self,
        leaves: &[Position<K>],
        rules: Rules,
        luck: &mut Luck,
        give: impl FnMut(usize, u32),
    );

    /// How many leaves to value together, in a tree that has had this many visits.
    fn together(&self, _visits: u32) -> u32 {
        1
    }

    /// The playouts that one leaf counts for.
    fn playouts(&self) -> u64 {
        1
    }
}

/// Random games, in vector lanes.
pub(super) struct PlayedOut {
    playouts: Playouts,
    starts: Vec<Board>,
    each: usize,
}

impl PlayedOut {
    /// With `each` games from each leaf.
    pub fn new(simd: Simd, each: usize) -> Self {
        Self { playouts: Playouts::new(simd), starts: Vec::new(), each }
    }
}

impl Leaf for PlayedOut {
    #[inline(always)]
    fn value<K: Kernel>(
        &mut self,
        leaves: &[Position<K>],
        rules: Rules,
        luck: &mut Luck,
        mut give: impl FnMut(usize, u32),
    ) {
        let (playouts, starts, each) = (&mut self.playouts, &mut self.starts, self.each);
        starts.clear();
        for leaf in leaves {
            for _ in 0..each {
                // Sixteen bits are plenty to pick a move, so each draw serves twice.
                let (fresh, reused) =
                    playouts.draws(starts.len()).split_at_mut(leaf.empties().len().div_ceil(2) as usize);
                luck.fill(fresh);
                reused.iter_mut().zip(fresh).for_each(|(reused, fresh)| *reused = *fresh << 16);
                starts.push(leaf.board());
            }
        }
        playouts.play(starts);
        for (rank, leaf) in leaves.iter().enumerate() {
            let mut total = 0;
            for game in rank * each..(rank + 1) * each {
                total += points(rules, playouts.board(game).score(), leaf.to_move());
            }
            give(rank, (total + each as u32 / 2) / each as u32);
        }
    }

    /// A young tree changes with every result, so it fills one vector at a time, and an older one four.
    /// The numbers are the same on every instruction set, as the moves must be.
    fn together(&self, visits: u32) -> u32 {
        let games = (8 * (1 + visits / 128)).min(32);
        (games / self.each as u32).max(1)
    }

    fn playouts(&self) -> u64 {
        self.each as u64
    }
}

pub(super) struct Evaluated<E>(pub Arc<E>);

impl<E: Evaluator> Leaf for Evaluated<E> {
    #[inline(always)]
    fn value<K: Kernel>(
        &mut self,
        leaves: &[Position<K>],
        _: Rules,
        _: &mut Luck,
        mut give: impl FnMut(usize, u32),
    ) {
        for (rank, leaf) in leaves.iter().enumerate() {
            let result = Outlook::Discs(self.0.evaluate(leaf) as f32 / self.0.disc()).result();
            give(rank, ((result + 1.0) * (WIN / 2) as f32 + 0.5) as u32);
        }
    }
}
