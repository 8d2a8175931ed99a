//! Games with a verdict on their moves.

use std::sync::Arc;

use flankbench_board::{Board, Phase, Square};
use flankbench_formats::Record;
use flankbench_job::{Error, Result};
use flankbench_solver::{Limits, Solver};

/// The two games of a pair, a lone game, or each player's move in a position of a suite.
pub(crate) type Sample = Arc<[Judged]>;

/// A game with its players' names, and the verdicts on some of its moves.
#[derive(Clone, Debug)]
pub(crate) struct Judged {
    /// Its number in the analysis.
    pub id: u64,
    pub record: Record,
    /// In the order of play.
    pub verdicts: Vec<Verdict>,
}

/// What one move did to its maker's final margin.
#[derive(Clone, Debug)]
pub(crate) struct Verdict {
    /// The index of the move in its game.
    pub at: usize,
    /// The board before it.
    pub board: Board,
    pub before: f64,
    pub after: f64,
    /// Whether the two values are those of perfect play, and not the judge's.
    pub is_exact: bool,
    /// The judge's own move; or all that keep an exact score, which are looked for only in games that are shown.
    pub best: Vec<Square>,
    /// What the judge's own move loses here, in the few solved positions in which it is tried.
    pub judges_loss: Option<u32>,
}

impl Verdict {
    pub fn loss(&self) -> f64 {
        to_hundredths(self.before - self.after)
    }

    pub fn empties(&self) -> u32 {
        self.board.empties().len()
    }

    pub fn phase(&self) -> Phase {
        Phase::of(&self.board)
    }

    /// The value of the position after the move, for Black.
    pub fn for_black(&self) -> f64 {
        f64::from(self.board.to_move().sign()) * self.after
    }
}

pub(crate) fn to_hundredths(discs: f64) -> f64 {
    // Adding zero turns -0 into 0.
    (100.0 * discs).round() / 100.0 + 0.0
}

impl Judged {
    /// The name of the player who made a move.
    pub fn player(&self, verdict: &Verdict) -> &str {
        [&self.record.black, &self.record.white][verdict.board.to_move() as usize]
    }

    pub fn played(&self, verdict: &Verdict) -> Square {
        self.record.game.moves()[verdict.at]
    }

    /// The margin that the maker of a move expected, if it said so.
    pub fn own_value(&self, verdict: &Verdict) -> Option<f64> {
        self.record.figures_of(verdict.at).eval
    }

    /// The verdict on the move of this index.
    pub fn verdict(&self, at: usize) -> Option<&Verdict> {
        self.verdicts.iter().find(|verdict| verdict.at == at)
    }

    /// Whether the maker of a move stood to win before it, and after it.
    pub fn wins(&self, verdict: &Verdict) -> [bool; 2] {
        let mover = verdict.board.to_move();
        [verdict.before, verdict.after]
            .map(|score| self.record.rules().winner(mover.sign() * score as i32) == Some(mover))
    }

    /// Where a reader finds it: its number in a run, or else its file and line.
    pub fn place(&self) -> String {
        self.record.number.map_or(self.record.place.to_string(), |number| format!("game {number}"))
    }

    /// Finds what each exact mistake should have been.
    pub fn with_best_moves(mut self, solver: &mut Solver, limits: &Limits) -> Result<Self> {
        let is_wanted = |verdict: &&mut Verdict| verdict.loss() > 0.0 && verdict.best.is_empty();
        for verdict in self.verdicts.iter_mut().filter(is_wanted) {
            verdict.best = solver.best_moves(&verdict.board, limits).map_err(|_| Error::interrupted())?.1;
        }
        Ok(self)
    }
}
