//! The work of an analysis: setting moves beside perfect play, on any thread or machine.

use std::{
    ops::Range,
    sync::{Arc, atomic::AtomicBool},
};

use flankbench_board::{Board, Game, Square, Variant};
use flankbench_formats::Record;
use flankbench_games::{Account, Driver, Lineup, PackedLineup, variant_name};
use flankbench_job::{Error, Executor, Result, Work, Workers};
use flankbench_players::LuckKey;
use flankbench_solver::{Limits, Solver};
use serde::{Deserialize, Serialize};

use crate::{effort::solver_among, judged::Verdict};

/// Judges the last moves of games or, if its lineup has players, the move that each makes after them.
pub struct Judging {
    pub(crate) lineup: Arc<Lineup>,
    pub(crate) empties: u32,
    pub(crate) table_bytes: usize,
    /// The units, if they are so few that threads would be idle. Those threads help the others' solvers.
    pub(crate) most_busy: usize,
    pub(crate) workers: Workers,
}

/// Consecutive units: pairs, lone games or positions.
#[derive(Serialize, Deserialize)]
pub struct Block {
    pub(crate) first: u64,
    pub(crate) units: Vec<Vec<Question>>,
}

/// All that the work needs of a record.
#[derive(Serialize, Deserialize)]
pub(crate) struct Question {
    #[serde(with = "variant_name")]
    variant: Variant,
    start: String,
    moves: String,
    opening: usize,
    /// The scores that its file gives for the moves after it. A pass has no square.
    scores: Vec<(Option<String>, i32)>,
    /// Where it stands, for errors in a suite.
    place: String,
}

/// The result of one unit.
#[derive(Serialize, Deserialize)]
pub struct Answer {
    /// For each game, the marks of its last moves, the last first. On a suite, each player's one mark.
    pub(crate) marks: Vec<Vec<Mark>>,
    pub(crate) account: Account,
}

/// What a move did to its maker's score under perfect play.
#[derive(Serialize, Deserialize)]
pub(crate) struct Mark {
    before: i32,
    after: i32,
    /// On a suite: the move, and the best one.
    pub squares: Option<[String; 2]>,
}

impl Mark {
    /// The verdict on move `at` of a game, which was made on `board`.
    pub fn verdict(&self, at: usize, board: Board) -> Verdict {
        let best = self.squares.as_ref().and_then(|[_, best]| best.parse().ok());
        Verdict { at, board, before: self.before, after: self.after, best }
    }
}

impl Question {
    pub fn of(record: &Record, is_of_suite: bool) -> Self {
        let scores =
            record.move_scores.iter().map(|scored| (scored.square.map(|at| at.to_string()), scored.score));
        Self {
            variant: record.game.board().variant(),
            start: record.game.start().to_string(),
            moves: record.game.to_string(),
            opening: record.opening,
            scores: scores.collect(),
            place: if is_of_suite { record.place.to_string() } else { String::new() },
        }
    }

    fn game(&self) -> Result<Game> {
        let mut game = Game::from_board(Board::parse(&self.start, self.variant)?);
        game.play_transcript(&self.moves)?;
        Ok(game)
    }
}

/// One thread's solver and players.
pub struct Judge<'a> {
    work: &'a Judging,
    solver: Solver,
    driver: Driver,
}

impl Work for Judging {
    const NAME: &'static str = "analysis";

    type Parcel = (PackedLineup, u32, usize);
    type Decision = Block;
    type Worker<'a> = Judge<'a>;
    type Batch = Vec<Answer>;

    fn pack(&self) -> Result<Self::Parcel> {
        Ok((self.lineup.pack()?, self.empties, self.table_bytes))
    }

    fn unpack((lineup, empties, table_bytes): Self::Parcel, executor: &Executor) -> Result<Self> {
        let lineup = lineup.unpack(executor)?.into();
        Ok(Self { lineup, empties, table_bytes, most_busy: usize::MAX, workers: executor.workers.clone() })
    }

    fn threads(&self, workers: &Workers) -> Workers {
        workers.with_threads(workers.threads.min(self.most_busy))
    }

    fn worker(&self) -> Judge<'_> {
        let solver = solver_among(self.threads(&self.workers).threads, self.table_bytes, &self.workers);
        Judge { work: self, solver, driver: Driver::new(self.lineup.clone()) }
    }

    fn play(judge: &mut Judge, block: &Block, units: Range<u64>, stop: &AtomicBool) -> Result<Vec<Answer>> {
        let answer = |unit: u64| {
            let questions = &block.units[(unit - block.first) as usize];
            let marks = match judge.work.lineup.entrants() {
                [] => questions.iter().map(|game| judge.mark_game(game, stop)).collect::<Result<_>>()?,
                _ => judge
                    .examine(unit, &questions[0], stop)
                    .map_err(|error| within(error, &questions[0].place))?,
            };
            Ok(Answer { marks, account: judge.driver.take_account() })
        };
        units.map(answer).collect()
    }
}

fn within(error: Error, place: &str) -> Error {
    if error.is_interruption() { error } else { error.within(place) }
}

impl Judge<'_> {
    fn score(&mut self, board: &Board, stop: &AtomicBool) -> Result<i32> {
        self.solver.score(board, &Limits::NONE.stop(stop)).map_err(|_| Error::interrupted())
    }

    /// Marks the moves after the opening that were made with few enough empty squares.
    fn mark_game(&mut self, question: &Question, stop: &AtomicBool) -> Result<Vec<Mark>> {
        let game = question.game()?;
        let boards = game.steps().skip(question.opening).map(|step| step.board);
        let boards: Vec<_> = boards.filter(|board| board.empties().len() <= self.work.empties).collect();
        if boards.is_empty() {
            return Ok(Vec::new());
        }
        // Working backwards, the score before one move is the score after the one before it.
        let mut for_black = game.board().to_move().sign() * self.score(game.board(), stop)?;
        let mark = |board: &Board| {
            let sign = board.to_move().sign();
            let after = sign * for_black;
            let before = if board.moves().len() == 1 { after } else { self.score(board, stop)? };
            for_black = sign * before;
            Ok(Mark { before, after, squares: None })
        };
        boards.iter().rev().map(mark).collect()
    }

    /// Asks each player for a move. The file's scores are trusted, and any that are missing are found.
    fn examine(&mut self, unit: u64, question: &Question, stop: &AtomicBool) -> Result<Vec<Vec<Mark>>> {
        let game = question.game()?;
        let board = game.board();
        let lineup = &self.work.lineup;
        let known = question
            .scores
            .iter()
            .map(|(square, score)| (square.as_ref().and_then(|at| at.parse().ok()), *score));
        let mut scores: Vec<(Option<Square>, i32)> = known.collect();
        let mut marks = Vec::new();
        for (player, name) in lineup.names().iter().enumerate() {
            let mut luck = LuckKey::new(lineup.conditions.seed, "suite", &[]).stream(unit);
            let chosen = self.driver.ask(unit, player, &game, &mut luck, stop)?.map(|choice| choice.square);
            chosen
                .map(|square| game.clone().play(square))
                .transpose()
                .map_err(|illegal| Error::failed(illegal).within(name))?;
            if scores.is_empty() {
                let best = self.solver.best_move(board, &Limits::NONE.stop(stop));
                scores.push(best.map(|(score, square)| (square, score)).map_err(|_| Error::interrupted())?);
            }
            // The first of the moves with the highest score.
            let (best, before) =
                scores.iter().copied().rev().max_by_key(|&(_, score)| score).unwrap_or_default();
            // A player that ran out of time is taken to have made the worst move.
            let mut made = Vec::new();
            for square in board.moves().iter().filter(|&square| chosen.is_none_or(|chosen| chosen == square))
            {
                let score = match scores.iter().find(|scored| scored.0 == Some(square)) {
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
            scores.push((Some(square), after));
            let squares =
                [Some(square), best].map(|square| square.map(|at| at.to_string()).unwrap_or_default());
            marks.push(vec![Mark { before, after, squares: Some(squares) }]);
        }
        Ok(marks)
    }
}
