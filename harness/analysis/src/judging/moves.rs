//! Valuing the moves of a game: exactly near its end, and by the judge before that.

use std::sync::atomic::AtomicBool;

use flankbench_board::{Board, Color, Game, Square};
use flankbench_formats::Record;
use flankbench_job::{Error, Result, Work};
use flankbench_players::LuckKey;
use serde::{Deserialize, Serialize};

use super::{Judge, Judging, Question, after, memory::Opinion};
use crate::judged::{Verdict, to_hundredths};

/// The judge is tried on this many of the first solved moves of a game: one of each side.
const TRIALS: u32 = 2;
/// A smaller solve is quicker than a look at the memory that all threads share.
const FEWEST_REMEMBERED: u32 = 10;

/// What a move did to its maker's final margin.
#[derive(Serialize, Deserialize)]
pub(crate) struct Mark {
    before: f64,
    after: f64,
    /// The judge's own move, where the values are the judge's.
    #[serde(default)]
    judges_move: Option<String>,
    #[serde(default)]
    judges_loss: Option<u32>,
}

impl Mark {
    /// The verdict on move `at` of a game, which was made on `board`.
    pub fn verdict(&self, at: usize, board: Board) -> Verdict {
        Verdict {
            at,
            board,
            before: self.before,
            after: self.after,
            is_exact: self.judges_move.is_none(),
            best: self.judges_move.iter().filter_map(|square| square.parse().ok()).collect(),
            judges_loss: self.judges_loss,
        }
    }
}

impl Judging {
    /// An error if the judge gives no value in the first positions of these games. A book may have some.
    pub(crate) fn try_judge<'a>(&self, games: impl Iterator<Item = &'a Record>) -> Result<()> {
        let Some(name) = self.judge() else { return Ok(()) };
        let positions = games.flat_map(|record| {
            (record.opening..record.game.moves().len()).map(|moves| record.game.first_moves(moves))
        });
        let mut judge = self.worker();
        let mut was_asked = false;
        for game in positions.filter(|game| game.legal_moves().len() > 1).take(40) {
            was_asked = true;
            if judge.opinion(0, &game, &self.workers.stop)?.discs.is_some() {
                return Ok(());
            }
        }
        match was_asked {
            true => Err(Error::bad_input(format!(
                "`{name}` gives no values with its moves, so it cannot judge; an evaluator, `mcts` or an engine \
                 that reports its evaluation can"
            ))),
            false => Ok(()),
        }
    }
}

impl Judge<'_> {
    /// Marks the moves after the opening, the last first. Without a judge it ends where the solver does.
    pub(super) fn mark_game(
        &mut self,
        unit: u64,
        question: &Question,
        stop: &AtomicBool,
    ) -> Result<Vec<Option<Mark>>> {
        let whole = question.game()?;
        let mut marks = Vec::new();
        // Working backwards, the exact score before one move is the score after the one before it.
        let mut for_black = None;
        let steps = Vec::from_iter(whole.steps().enumerate().skip(question.opening));
        for (at, step) in steps.into_iter().rev() {
            let empties = step.board.empties().len();
            if empties > self.work.terms.empties {
                if self.work.judge().is_none() {
                    break;
                }
                marks.push(self.mark_by_judge(unit, &whole.first_moves(at), step.square, stop)?);
                continue;
            }
            let sign = step.board.to_move().sign();
            let after = sign * for_black.map_or_else(|| self.solve_for_black(whole.board(), stop), Ok)?;
            let is_forced = step.board.moves().len() == 1;
            let before = if is_forced { after } else { sign * self.solve_for_black(&step.board, stop)? };
            for_black = Some(sign * before);
            let is_trial = self.work.judge().is_some() && empties + TRIALS > self.work.terms.empties;
            let judges_score =
                if is_trial { self.score_of_judges_move(unit, &whole.first_moves(at), stop)? } else { None };
            marks.push(Some(Mark {
                before: before.into(),
                after: after.into(),
                judges_move: None,
                judges_loss: judges_score.map(|score| before.abs_diff(score as i32)),
            }));
        }
        Ok(marks)
    }

    /// Values the positions after the move that was played and after the judge's own. The two searches are then
    /// alike, so a judge that favours whoever moved last, as most do, favours neither move.
    fn mark_by_judge(
        &mut self,
        unit: u64,
        game: &Game,
        played: Square,
        stop: &AtomicBool,
    ) -> Result<Option<Mark>> {
        let Some(judges_move) = self.judges_move(unit, game, stop)? else { return Ok(None) };
        let Some(after) = self.value_of_move(unit, game, played, stop)? else { return Ok(None) };
        let other = if judges_move == played {
            Some(after)
        } else {
            self.value_of_move(unit, game, judges_move, stop)?
        };
        Ok(other.map(|other| Mark {
            before: other.max(after),
            after,
            judges_move: Some(judges_move.to_string()),
            judges_loss: None,
        }))
    }

    fn score_of_judges_move(&mut self, unit: u64, game: &Game, stop: &AtomicBool) -> Result<Option<f64>> {
        let Some(square) = self.judges_move(unit, game, stop)? else { return Ok(None) };
        self.value_of_move(unit, game, square, stop)
    }

    fn judges_move(&mut self, unit: u64, game: &Game, stop: &AtomicBool) -> Result<Option<Square>> {
        only_move(game).map_or_else(|| Ok(self.opinion(unit, game, stop)?.square), |only| Ok(Some(only)))
    }

    /// The margin that the mover can expect after a move.
    fn value_of_move(
        &mut self,
        unit: u64,
        game: &Game,
        square: Square,
        stop: &AtomicBool,
    ) -> Result<Option<f64>> {
        let judge = self.work.judge().unwrap_or_default();
        let sign = game.board().to_move().sign();
        let mut game = after(game, square, judge)?;
        // An engine need not search a forced move, and then has no value for it.
        while let Some(only) = only_move(&game) {
            game = after(&game, only, judge)?;
        }
        let board = game.board();
        if game.is_over() {
            return Ok(Some((sign * board.score()).into()));
        }
        if board.empties().len() <= self.work.terms.empties {
            return Ok(Some((sign * self.solve_for_black(board, stop)?).into()));
        }
        let most = f64::from(board.variant().squares().len());
        let for_mover =
            |discs: f32| f64::from(sign * board.to_move().sign()) * f64::from(discs).clamp(-most, most);
        Ok(self.opinion(unit, &game, stop)?.discs.map(for_mover).map(to_hundredths))
    }

    fn solve_for_black(&mut self, board: &Board, stop: &AtomicBool) -> Result<i32> {
        let score = match board.empties().len() {
            ..FEWEST_REMEMBERED => self.score(board, stop)?,
            _ => self.work.memory.scores.recall(board, || self.score(board, stop))?,
        };
        Ok(board.to_move().sign() * score)
    }

    fn opinion(&mut self, unit: u64, game: &Game, stop: &AtomicBool) -> Result<Opinion> {
        self.work.memory.opinions.recall(game.board(), || {
            // The luck goes with the position, so that the opinion is the same in whichever game it is met first.
            let discs = [Color::Black, Color::White].map(|color| game.board().discs(color).bits());
            let parts = discs.map(|bits| [bits as u64, (bits >> 64) as u64]).concat();
            let mut luck = LuckKey::new(self.work.lineup.conditions.seed, "judge", &parts).stream(0);
            let choice = self.driver.ask(unit, 0, game, &mut luck, stop)?;
            Ok(choice.map_or_else(Opinion::default, |choice| Opinion {
                square: Some(choice.square),
                discs: choice.outlook.map(|outlook| outlook.discs()).filter(|discs| discs.is_finite()),
            }))
        })
    }
}

fn only_move(game: &Game) -> Option<Square> {
    game.legal_moves().iter().next().filter(|_| game.legal_moves().len() == 1)
}
