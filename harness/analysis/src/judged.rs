//! Moves beside perfect play.

use flankbench_board::{Board, Square};
use flankbench_formats::Record;
use flankbench_job::{Error, Result};
use flankbench_solver::{Limits, Solver};

/// A game with its players' names, and the verdicts on some of its moves.
#[derive(Clone, Debug)]
pub(crate) struct Judged {
    pub record: Record,
    pub verdicts: Vec<Verdict>,
}

/// What one move did to its maker's score under perfect play.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Verdict {
    /// The index of the move in its game.
    pub at: usize,
    /// The board before it.
    pub board: Board,
    pub before: i32,
    pub after: i32,
    /// A move that would have kept the score. It is looked for only in games that will be shown.
    pub best: Option<Square>,
}

impl Verdict {
    pub fn loss(&self) -> u32 {
        self.before.abs_diff(self.after)
    }
}

impl Judged {
    /// The name of the player who made a move.
    pub fn player(&self, verdict: &Verdict) -> &str {
        [&self.record.black, &self.record.white][verdict.board.to_move() as usize]
    }

    /// Whether the maker of a move stood to win before it, and after it.
    pub fn wins(&self, verdict: &Verdict) -> [bool; 2] {
        let mover = verdict.board.to_move();
        [verdict.before, verdict.after]
            .map(|score| self.record.rules().winner(mover.sign() * score) == Some(mover))
    }

    /// Finds what each mistake should have been.
    pub fn with_best_moves(mut self, solver: &mut Solver, limits: &Limits) -> Result<Self> {
        for verdict in self.verdicts.iter_mut().filter(|verdict| verdict.loss() > 0 && verdict.best.is_none())
        {
            verdict.best = solver.best_move(&verdict.board, limits).map_err(|_| Error::interrupted())?.1;
        }
        Ok(self)
    }
}
