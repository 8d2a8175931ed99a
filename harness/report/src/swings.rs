//! Falls in a player's own evaluation. They show where it was surprised, which need not be where it erred.

use flankbench_board::Color;
use flankbench_formats::Record;

/// A smaller fall, in discs, is the noise of a search.
const LEAST_FALL: f64 = 4.0;
const MOST_IN_A_GAME: usize = 3;

/// A player's evaluations at two of its moves running.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Swing {
    /// The index of the later move.
    pub ply: usize,
    pub mover: Color,
    pub before: f64,
    pub after: f64,
}

impl Swing {
    pub fn fall(&self) -> f64 {
        self.before - self.after
    }
}

/// The index of each move that has an evaluation, its mover, and the margin that the mover expects.
pub(crate) fn evaluations(record: &Record) -> impl Iterator<Item = (usize, Color, f64)> {
    let moves = record.figures.iter().zip(record.game.steps()).enumerate();
    moves.filter_map(|(ply, (figures, step))| Some((ply, step.board.to_move(), figures.eval?)))
}

/// The largest few of a game, the largest first.
pub(crate) fn swings(record: &Record) -> Vec<Swing> {
    let mut last = [None; 2];
    let swings = evaluations(record).filter_map(|(ply, mover, after)| {
        Some(Swing { ply, mover, before: last[mover as usize].replace(after)?, after })
    });
    let mut swings: Vec<_> = swings.filter(|swing| swing.fall() >= LEAST_FALL).collect();
    swings.sort_by(|a, b| b.fall().total_cmp(&a.fall()));
    swings.truncate(MOST_IN_A_GAME);
    swings
}
