//! Putting the positions of a suite to players.

use std::sync::atomic::AtomicBool;

use flankbench_board::{Board, Square};
use flankbench_formats::Record;
use flankbench_job::{Error, Result};
use flankbench_players::LuckKey;
use flankbench_solver::Limits;
use serde::{Deserialize, Serialize};

use super::{Judge, Question, after};
use crate::judged::to_hundredths;

/// Up to here, finding the score of a move that its file leaves out takes seconds at most.
const MOST_EMPTIES_SOLVED_UNASKED: u32 = 26;

/// What one player did in one position.
#[derive(Serialize, Deserialize)]
pub(crate) struct Reply {
    /// A player that ran out of time has none.
    pub square: Option<String>,
    /// The margin that it expected.
    pub value: Option<f64>,
    pub seconds: f64,
    /// Nothing, in a position that is only a hit or a miss.
    pub scored: Option<Scored>,
}

/// A best move and the player's, each with its exact score.
#[derive(Serialize, Deserialize)]
pub(crate) struct Scored {
    pub best: (String, i32),
    /// A player that ran out of time is taken to have made the worst move.
    pub made: (String, i32),
}

/// Whether any move in a position of a suite gets an exact score. If not, it is a hit or a miss.
pub(crate) fn is_solved(record: &Record, empties: u32) -> bool {
    let board = record.position();
    let is_listed = |square| record.move_scores.iter().any(|scored| scored.square == Some(square));
    let is_small = board.empties().len() <= empties.max(MOST_EMPTIES_SOLVED_UNASKED);
    match record.move_scores.is_empty() {
        true => record.best_moves.is_empty() || board.empties().len() <= empties,
        false => is_small || board.moves().iter().all(is_listed),
    }
}

impl Judge<'_> {
    /// Asks each player for a move.
    pub(super) fn examine(
        &mut self,
        unit: u64,
        question: &Question,
        stop: &AtomicBool,
    ) -> Result<Vec<Reply>> {
        let game = question.game()?;
        let lineup = &self.work.lineup;
        let known = question.scores.iter().filter_map(|(square, score)| Some((square.parse().ok()?, *score)));
        let mut scores = Vec::from_iter(known);
        let reply = |(player, name): (usize, &String)| {
            let mut luck = LuckKey::new(lineup.conditions.seed, "suite", &[]).stream(unit);
            let choice = self.driver.ask(unit, player, &game, &mut luck, stop)?;
            let seconds = self.driver.account().costs[&player].time.as_secs_f64();
            let chosen = choice.as_ref().map(|choice| choice.square);
            chosen.map(|square| after(&game, square, name)).transpose()?;
            let value = choice.and_then(|choice| choice.outlook).map(|outlook| f64::from(outlook.discs()));
            let scored = question.is_solved.then(|| self.score_move(game.board(), chosen, &mut scores, stop));
            Ok(Reply {
                square: chosen.map(|square| square.to_string()),
                value: value.filter(|discs| discs.is_finite()).map(to_hundredths),
                seconds,
                scored: scored.transpose()?,
            })
        };
        lineup.names().iter().enumerate().map(reply).collect()
    }

    /// The `scores` that are known are trusted, and those that have to be found are added.
    fn score_move(
        &mut self,
        board: &Board,
        chosen: Option<Square>,
        scores: &mut Vec<(Square, i32)>,
        stop: &AtomicBool,
    ) -> Result<Scored> {
        if scores.is_empty() {
            let best = self.solver.best_move(board, &Limits::NONE.stop(stop));
            let (score, square) = best.map_err(|_| Error::interrupted())?;
            scores.extend(square.map(|square| (square, score)));
        }
        // The first of the moves with the highest score.
        let (best, before) =
            scores.iter().copied().rev().max_by_key(|&(_, score)| score).expect("the position has a move");
        let mut made = Vec::new();
        for square in board.moves().iter().filter(|&square| chosen.is_none_or(|chosen| chosen == square)) {
            let score = match scores.iter().find(|scored| scored.0 == square) {
                Some(&(_, score)) => score,
                None => -self.score(&board.play(square).expect("it is one of the legal moves"), stop)?,
            };
            made.push((square, score));
        }
        let (square, after) =
            made.into_iter().min_by_key(|&(_, score)| score).expect("the position has a move");
        if after > before {
            return Err(Error::bad_input(format!(
                "the best score is given as {before:+}, but {square} scores {after:+}"
            )));
        }
        scores.push((square, after));
        Ok(Scored { best: (best.to_string(), before), made: (square.to_string(), after) })
    }
}
