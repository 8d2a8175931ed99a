//! One position's answer.

use std::{cmp::Reverse, time::Instant};

use flankbench_board::{Board, Game, Square, Turn};
use flankbench_formats::{MoveScore, Record};
use flankbench_solver::{Limits, Outcome, Solver, Stopped};
use serde::Serialize;

use crate::{Question, SolveOptions};

/// What is known of one position, from the side to move.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Solved {
    /// The position, as a board string.
    pub board: String,
    /// Its line in its file.
    pub file_line: Option<u64>,
    /// Its empty squares.
    pub empties: u32,
    /// The final margin, if it is known exactly.
    pub score: Option<i32>,
    /// The score is at least this.
    pub lower: i32,
    /// The score is at most this.
    pub upper: i32,
    /// `win`, `draw` or `loss`, if that is known. It heeds the half-disc rule.
    pub outcome: Option<&'static str>,
    /// A best move, or `pass`; `None` if the game is over or the solve was given up.
    #[serde(rename = "move")]
    pub best_move: Option<String>,
    /// Perfect play to the end, as a transcript.
    pub line: Option<String>,
    /// The score of every move, best first.
    pub moves: Option<Vec<ScoredMove>>,
    /// The positions visited.
    pub nodes: u64,
    /// The time that it took.
    pub seconds: f64,
    /// Why it was given up.
    pub stopped: Option<String>,
    /// Whether the answers in its file are right, if it has any.
    pub correct: Option<bool>,
    /// What is wrong with them.
    pub disagreement: Option<String>,
    #[serde(skip)]
    pub(crate) answer: Record,
}

/// A move, and the final margin of its maker.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct ScoredMove {
    /// The square.
    #[serde(rename = "move")]
    pub square: String,
    /// The margin.
    pub score: i32,
}

impl Solved {
    pub(crate) fn find(solver: &mut Solver, record: &Record, options: &SolveOptions, limits: Limits) -> Self {
        let began = Instant::now();
        let board = record.position();
        let widest = board.variant().squares().len() as i32;
        let mut solved = Self {
            board: board.to_string(),
            file_line: record.place.line(),
            empties: board.empties().len(),
            score: None,
            lower: -widest,
            upper: widest,
            outcome: None,
            best_move: None,
            line: None,
            moves: None,
            nodes: 0,
            seconds: 0.0,
            stopped: None,
            correct: None,
            disagreement: None,
            answer: Record::new(Game::from_board(board), record.place.clone()),
        };
        let deadline = options.max_time.and_then(|time| began.checked_add(time));
        let limits = deadline.map_or(limits, |deadline| limits.deadline(deadline));
        let mut asker = Asker { solver, limits, max_nodes: options.max_nodes.unwrap_or(u64::MAX), nodes: 0 };
        if let Err(stopped) = solved.ask(&mut asker, &board, options.question, &record.move_scores) {
            solved.stopped = Some(stopped.reason.to_string());
            if solved.lower < solved.upper {
                solved.lower = stopped.progress.lower;
                solved.upper = stopped.progress.upper;
            }
        }
        let [worst, best] = [solved.lower, solved.upper].map(|score| {
            match record.rules().winner(board.to_move().sign() * score) {
                Some(winner) if winner == board.to_move() => Outcome::Win,
                Some(_) => Outcome::Loss,
                None => Outcome::Draw,
            }
        });
        Self {
            score: (solved.lower == solved.upper).then_some(solved.lower),
            outcome: (worst == best).then_some(best.name()),
            nodes: asker.nodes,
            seconds: began.elapsed().as_secs_f64(),
            ..solved
        }
    }

    fn ask(
        &mut self,
        asker: &mut Asker,
        board: &Board,
        question: Question,
        given: &[MoveScore],
    ) -> Result<(), Stopped> {
        let square = if question == Question::Outcome {
            let (outcome, square) = asker.ask(|solver, limits| solver.outcome_move(board, limits))?;
            (self.lower, self.upper) = match outcome {
                Outcome::Loss => (self.lower, -2),
                Outcome::Draw => (0, 0),
                Outcome::Win => (2, self.upper),
            };
            square
        } else {
            let solution = asker.ask(|solver, limits| solver.solve(board, limits))?;
            self.lower = solution.score;
            self.upper = solution.score;
            self.line = Some(solution.line.iter().map(Square::to_string).collect());
            if board.turn() != Turn::Over {
                self.answer.move_scores =
                    vec![MoveScore { square: solution.best_move, score: solution.score }];
            }
            solution.best_move
        };
        self.best_move = (board.turn() != Turn::Over).then(|| name(square));

        if question == Question::EveryMove {
            let mut scores = asker.ask(|solver, limits| solver.move_scores(board, limits))?;
            scores.sort_by_key(|&(at, score)| Reverse((score, Some(at) == square)));
            self.moves = Some(
                scores.iter().map(|&(at, score)| ScoredMove { square: at.to_string(), score }).collect(),
            );
            self.answer
                .move_scores
                .extend(scores.iter().skip(1).map(|&(at, score)| MoveScore { square: Some(at), score }));
        }
        if !given.is_empty() {
            self.disagreement = self.disagreement(board, square, given);
            if self.disagreement.is_none() && question == Question::Score {
                self.disagreement = self.false_best(asker, board, square, given)?;
            }
            self.correct = Some(self.disagreement.is_none());
        }
        Ok(())
    }

    /// The first of the `given` scores that what is known belies. The highest is taken for the best.
    fn disagreement(&self, board: &Board, best: Option<Square>, given: &[MoveScore]) -> Option<String> {
        let highest = given.iter().map(|scored| scored.score).max()?;
        let bounds = self.lower..=self.upper;
        if !bounds.contains(&highest) {
            return Some(format!(
                "the file's best score is {highest:+}, but for {} it is {}",
                board.to_move(),
                self.score_text()
            ));
        }
        given.iter().find_map(|scored| {
            let found = self.answer.move_scores.iter().find(|found| found.square == scored.square);
            let truth = match found {
                Some(found) => (found.score != scored.score).then(|| format!("{:+}", found.score))?,
                None => {
                    (scored.square == best && !bounds.contains(&scored.score)).then(|| self.score_text())?
                }
            };
            Some(wrong_score(scored, truth))
        })
    }

    /// A file that names only some best moves, and not ours, is right if the first of them is as good.
    fn false_best(
        &self,
        asker: &mut Asker,
        board: &Board,
        best: Option<Square>,
        given: &[MoveScore],
    ) -> Result<Option<String>, Stopped> {
        let named = given.iter().find(|scored| scored.score == self.lower);
        let named = named.filter(|_| given.iter().all(|scored| scored.square != best));
        let Some((named, next)) = named.and_then(|named| Some((named, board.play(named.square?)?))) else {
            return Ok(None);
        };
        let score = -asker.ask(|solver, limits| solver.score(&next, limits))?;
        Ok((score != named.score).then(|| wrong_score(named, format!("{score:+}"))))
    }

    /// The score, or its bounds: `+4`, or `-2 to +64`.
    pub fn score_text(&self) -> String {
        if self.lower == self.upper {
            format!("{:+}", self.lower)
        } else {
            format!("{:+} to {:+}", self.lower, self.upper)
        }
    }
}

fn wrong_score(given: &MoveScore, truth: String) -> String {
    format!("the file gives {} {:+}, but it scores {truth}", name(given.square), given.score)
}

fn name(square: Option<Square>) -> String {
    square.map_or("pass".into(), |square| square.to_string())
}

/// Puts several questions to a solver within one set of limits.
struct Asker<'a> {
    solver: &'a mut Solver,
    limits: Limits<'a>,
    max_nodes: u64,
    nodes: u64,
}

impl Asker<'_> {
    fn ask<T>(&mut self, question: impl FnOnce(&mut Solver, &Limits) -> T) -> T {
        let answer = question(self.solver, &self.limits.nodes(self.max_nodes.saturating_sub(self.nodes)));
        self.nodes += self.solver.nodes();
        answer
    }
}
