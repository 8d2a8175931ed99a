//! Exact scores of many positions.

use std::{
    ops::{ControlFlow, Range},
    sync::atomic::AtomicBool,
};

use flankbench_analysis::{Question, caution, solver_among};
use flankbench_board::{Actions, Board, Color, Rules, Square, Turn};
use flankbench_job::{Error, Event, Listener, Result, Workers};
use flankbench_solver::{Limits, Solver, Stopped, estimate_nodes};

use crate::Positions;

/// The results of perfect play, from the side of each row's mover.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct ExactScores {
    /// The final margins. For [`Question::Outcome`] they are 1, 0 or -1, and heed the half-disc rule.
    pub scores: Vec<i32>,
    /// An action that reaches each score, or -1 where the game is over.
    pub actions: Vec<i32>,
    /// For [`Question::EveryMove`], `[n][actions]`: the margin after each action, or [`ILLEGAL`](Self::ILLEGAL).
    pub action_scores: Vec<i8>,
}

impl ExactScores {
    /// The score of an action that is not legal.
    pub const ILLEGAL: i8 = i8::MIN;
}

/// Solves the rows side by side. The answers are the same on any number of threads.
pub fn solve(
    positions: &Positions,
    question: Question,
    half_disc: bool,
    workers: &Workers,
    listen: Listener,
) -> Result<ExactScores> {
    if let Some(warning) = caution(&format!("solving {} positions", positions.len()), nodes(positions)) {
        listen(Event::Warning(&warning));
    }
    let rules = Rules::new(positions.variant(), half_disc);
    let asked = Asked { question, rules, actions: Actions::new(rules.variant) };
    let busy = positions.len().clamp(1, workers.threads);
    let solve = |solver: &mut Solver, rows: Range<u64>, stop: &AtomicBool| {
        let limits = Limits::NONE.stop(stop);
        let mut found = ExactScores::default();
        for row in rows {
            let board = positions.board(row as usize);
            asked.answer(solver, &board, &limits, &mut found).map_err(|_| Error::interrupted())?;
        }
        Ok(found)
    };
    let mut all = ExactScores::default();
    let commit = |found: ExactScores| {
        all.scores.extend(found.scores);
        all.actions.extend(found.actions);
        all.action_scores.extend(found.action_scores);
        listen(Event::Done(all.scores.len() as u64));
        Ok(ControlFlow::Continue(()))
    };
    let solver = || solver_among(busy, Solver::DEFAULT_TABLE_BYTES, workers);
    workers.with_threads(busy).in_order(0..positions.len() as u64, 1 << 16, solver, solve, commit)?;
    Ok(all)
}

fn nodes(positions: &Positions) -> f64 {
    let mut rows = [0_u64; Actions::MOST_SQUARES + 1];
    for board in positions.iter() {
        let empties = board.empties().len() as usize;
        // Only a game that ended very early would be mistaken for hard work.
        rows[if empties > 20 && board.turn() == Turn::Over { 0 } else { empties }] += 1;
    }
    (0..).zip(rows).map(|(empties, rows)| rows as f64 * estimate_nodes(positions.variant(), empties)).sum()
}

struct Asked {
    question: Question,
    rules: Rules,
    actions: Actions,
}

impl Asked {
    fn answer(
        &self,
        solver: &mut Solver,
        board: &Board,
        limits: &Limits,
        found: &mut ExactScores,
    ) -> std::result::Result<(), Stopped> {
        let (score, square) = match self.question {
            Question::Outcome => {
                let (outcome, square) = solver.outcome_move(board, limits)?;
                let side = board.to_move().sign();
                let winner = self.rules.winner(side * (outcome as i32 - 1));
                (side * winner.map_or(0, Color::sign), square)
            }
            Question::EveryMove => self.every_move(solver, board, limits, &mut found.action_scores)?,
            _ => solver.best_move(board, limits)?,
        };
        found.scores.push(score);
        found.actions.push(match square {
            Some(square) => self.actions.of(square).into(),
            None if board.turn() == Turn::Pass => self.actions.cells() as i32,
            None => -1,
        });
        Ok(())
    }

    /// Appends a row of scores, and gives the best with the first move that has it.
    fn every_move(
        &self,
        solver: &mut Solver,
        board: &Board,
        limits: &Limits,
        scores: &mut Vec<i8>,
    ) -> std::result::Result<(i32, Option<Square>), Stopped> {
        let from = scores.len();
        let pass = self.actions.cells();
        scores.resize(from + pass + 1, ExactScores::ILLEGAL);
        let moves = solver.move_scores(board, limits)?;
        for &(square, score) in &moves {
            scores[from + usize::from(self.actions.of(square))] = score as i8;
        }
        if let Some(&(square, score)) = moves.iter().rev().max_by_key(|&&(_, score)| score) {
            return Ok((score, Some(square)));
        }
        let score = solver.score(board, limits)?;
        if board.turn() == Turn::Pass {
            scores[from + pass] = score as i8;
        }
        Ok((score, None))
    }
}
