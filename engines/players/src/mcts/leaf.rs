//! The ways to value a new leaf.

use std::sync::Arc;

use flankbench_board::{Bits, Color, Kernel, Playouts, Position, Rules, Simd, Turn};

use crate::{Evaluator, Luck, Outlook};

/// The points for a win. A draw is half, and a loss none.
pub(super) const WIN: u32 = 64;

/// The points of `side` in a game that ends with `score`, from Black's side.
#[inline(always)]
pub(super) fn points(rules: Rules, score: i32, side: Color) -> u32 {
    rules.winner(score).map_or(WIN / 2, |winner| if winner == side { WIN } else { 0 })
}

pub(super) trait Leaf: Send + 'static {
    /// The points that the mover can expect.
    fn points<K: Kernel>(&mut self, position: &Position<K>, rules: Rules, luck: &mut Luck) -> u32;

    /// The playouts that one leaf counts for.
    fn playouts(&self) -> u64 {
        1
    }
}

pub(super) struct OnePlayout;

impl Leaf for OnePlayout {
    #[inline(always)]
    fn points<K: Kernel>(&mut self, start: &Position<K>, rules: Rules, luck: &mut Luck) -> u32 {
        let mut position = *start;
        loop {
            position = match position.turn() {
                Turn::Play(moves) => position.play(position.kernel().nth(moves, luck.below(moves.len()))),
                Turn::Pass => position.pass(),
                Turn::Over => {
                    return points(rules, position.to_move().sign() * position.score(), start.to_move());
                }
            }
        }
    }
}

pub(super) struct ManyPlayouts {
    playouts: Playouts,
    games: usize,
}

impl ManyPlayouts {
    pub fn new(simd: Simd, games: usize) -> Self {
        Self { playouts: Playouts::new(simd), games }
    }
}

impl Leaf for ManyPlayouts {
    #[inline(always)]
    fn points<K: Kernel>(&mut self, position: &Position<K>, rules: Rules, luck: &mut Luck) -> u32 {
        let Self { playouts, games } = self;
        for game in 0..*games {
            luck.fill(&mut playouts.draws(game)[..position.empties().len() as usize]);
        }
        playouts.play(&[position.board(); Playouts::GAMES][..*games]);
        let mut total = 0;
        for game in 0..*games {
            total += points(rules, playouts.board(game).score(), position.to_move());
        }
        (total + *games as u32 / 2) / *games as u32
    }

    fn playouts(&self) -> u64 {
        self.games as u64
    }
}

pub(super) struct Evaluated<E>(pub Arc<E>);

impl<E: Evaluator> Leaf for Evaluated<E> {
    #[inline(always)]
    fn points<K: Kernel>(&mut self, position: &Position<K>, _: Rules, _: &mut Luck) -> u32 {
        let result = Outlook::Discs(self.0.evaluate(position) as f32 / self.0.disc()).result();
        ((result + 1.0) * (WIN / 2) as f32 + 0.5) as u32
    }
}
