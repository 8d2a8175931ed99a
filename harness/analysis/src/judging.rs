//! The work of an analysis, on any thread or machine.

mod memory;
mod moves;
mod replies;

use std::{
    ops::Range,
    sync::{Arc, atomic::AtomicBool},
};

use flankbench_board::{Board, Game, Square, Variant};
use flankbench_formats::Record;
use flankbench_games::{Account, Driver, Lineup, PackedLineup, variant_name};
use flankbench_job::{Error, Executor, Result, Work, Workers};
use flankbench_solver::{Limits, Solver};
use memory::Memory;
pub(crate) use moves::Mark;
pub(crate) use replies::{Reply, Scored, is_solved};
use serde::{Deserialize, Serialize};

use crate::effort::solver_among;

/// Values the moves of games, or the move that each player of its lineup makes after them.
pub struct Judging {
    pub(crate) lineup: Arc<Lineup>,
    pub(crate) terms: Terms,
    /// The units, if they are so few that threads would be idle. Those threads help the others' solvers.
    most_busy: usize,
    workers: Workers,
    memory: Memory,
}

/// What is asked, apart from the players.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Terms {
    pub(crate) empties: u32,
    pub(crate) table_bytes: usize,
    /// Whether the lineup's players take a suite. If not, it holds the judge or no one.
    pub(crate) is_suite: bool,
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
    /// The scores that its file gives for the moves after it.
    scores: Vec<(String, i32)>,
    /// Whether the moves after it are scored, and not only found to be hits or misses.
    is_solved: bool,
    /// Where it stands, for errors.
    place: String,
}

/// The result of one unit.
#[derive(Serialize, Deserialize)]
pub struct Answer {
    /// For each game, the marks of its moves, the last first. There is none where the judge gave no value.
    pub(crate) marks: Vec<Vec<Option<Mark>>>,
    /// On a suite, what each player did.
    #[serde(default)]
    pub(crate) replies: Vec<Reply>,
    pub(crate) account: Account,
}

impl Question {
    fn game(&self) -> Result<Game> {
        let mut game = Game::from_board(Board::parse(&self.start, self.variant)?);
        game.play_transcript(&self.moves)?;
        Ok(game)
    }

    fn blame(&self, error: Error) -> Error {
        if error.is_interruption() { error } else { error.within(&self.place) }
    }
}

impl Judging {
    pub(crate) fn new(lineup: Lineup, terms: Terms, most_busy: usize, workers: &Workers) -> Self {
        Self { lineup: lineup.into(), terms, most_busy, workers: workers.clone(), memory: Memory::default() }
    }

    /// The name of the judge.
    pub(crate) fn judge(&self) -> Option<&str> {
        self.lineup.names().first().filter(|_| !self.terms.is_suite).map(String::as_str)
    }

    pub(crate) fn question(&self, record: &Record) -> Question {
        let scores = record.move_scores.iter().filter_map(|of| Some((of.square?.to_string(), of.score)));
        Question {
            variant: record.game.board().variant(),
            start: record.game.start().to_string(),
            moves: record.game.to_string(),
            opening: record.opening,
            scores: scores.collect(),
            is_solved: self.terms.is_suite && is_solved(record, self.terms.empties),
            place: record.place.to_string(),
        }
    }
}

/// One thread's solver and players.
pub struct Judge<'a> {
    work: &'a Judging,
    solver: Solver,
    driver: Driver,
}

impl Judge<'_> {
    /// The exact score of a position, for the side to move.
    fn score(&mut self, board: &Board, stop: &AtomicBool) -> Result<i32> {
        self.solver.score(board, &Limits::NONE.stop(stop)).map_err(|_| Error::interrupted())
    }
}

/// The game after a player's move, which it is not trusted to have chosen by the rules.
fn after(game: &Game, square: Square, player: &str) -> Result<Game> {
    let mut game = game.clone();
    game.play(square).map_err(|illegal| Error::failed(illegal).within(format!("player `{player}`")))?;
    Ok(game)
}

impl Work for Judging {
    const NAME: &'static str = "analysis";

    type Parcel = (PackedLineup, Terms);
    type Decision = Block;
    type Worker<'a> = Judge<'a>;
    type Batch = Vec<Answer>;

    fn pack(&self) -> Result<Self::Parcel> {
        Ok((self.lineup.pack()?, self.terms))
    }

    fn unpack((lineup, terms): Self::Parcel, executor: &Executor) -> Result<Self> {
        Ok(Self::new(lineup.unpack(executor)?, terms, usize::MAX, &executor.workers))
    }

    fn threads(&self, workers: &Workers) -> Workers {
        workers.with_threads(workers.threads.min(self.most_busy))
    }

    fn worker(&self) -> Judge<'_> {
        let solver = solver_among(self.threads(&self.workers).threads, self.terms.table_bytes, &self.workers);
        Judge { work: self, solver, driver: Driver::new(self.lineup.clone()) }
    }

    fn play(judge: &mut Judge, block: &Block, units: Range<u64>, stop: &AtomicBool) -> Result<Vec<Answer>> {
        let answer = |unit: u64| {
            let questions = &block.units[(unit - block.first) as usize];
            if judge.work.terms.is_suite {
                let replies = judge.examine(unit, &questions[0], stop);
                let replies = replies.map_err(|error| questions[0].blame(error))?;
                return Ok(Answer { marks: Vec::new(), replies, account: judge.driver.take_account() });
            }
            let mark = |game: &Question| judge.mark_game(unit, game, stop).map_err(|error| game.blame(error));
            let marks = questions.iter().map(mark).collect::<Result<_>>()?;
            let mut account = judge.driver.take_account();
            // What the judge was asked depends on what other threads had asked before.
            account.costs.retain(|_, _| judge.work.lineup.is_clocked());
            Ok(Answer { marks, replies: Vec::new(), account })
        };
        units.map(answer).collect()
    }
}
