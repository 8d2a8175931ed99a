//! Solving many positions, and checking the answers that came with them.

use std::{
    path::Path,
    sync::{Mutex, PoisonError},
    time::{Duration, Instant},
};

use flankbench_formats::{Record, Writer};
use flankbench_job::{Error, ErrorKind, Folder, Result, Workers};
use flankbench_solver::{Limits, Solver};
use serde::Serialize;

use crate::{
    Event, Solved, caution,
    effort::{nodes_to_solve, side_by_side},
    solver,
};

/// Smaller positions are solved side by side, and larger ones by all threads together.
const TOGETHER_FROM: u32 = 19;

/// What to find out about each position.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Question {
    /// The score, a best move and the line.
    #[default]
    Score,
    /// Only who wins, and a move that keeps it so.
    Outcome,
    /// As `Score`, and the score of every move.
    EveryMove,
}

/// How [`solve`] works.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SolveOptions {
    /// What to find out.
    pub question: Question,
    /// The most that the tables take.
    pub table_bytes: usize,
    /// The time after which a position is given up.
    pub max_time: Option<Duration>,
    /// The nodes after which a position is given up.
    pub max_nodes: Option<u64>,
}

impl Default for SolveOptions {
    fn default() -> Self {
        Self {
            question: Question::Score,
            table_bytes: Solver::DEFAULT_TABLE_BYTES,
            max_time: None,
            max_nodes: None,
        }
    }
}

/// What [`solve`] found. It serializes as the command's JSON.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Solutions {
    /// The positions in order. After an interruption, the last ones are missing.
    pub positions: Vec<Solved>,
    /// The nodes of them all.
    pub nodes: u64,
    /// The time that it took.
    pub seconds: f64,
    /// How many were checked against answers in their file.
    pub checked: u64,
    /// How many of those answers were wrong.
    pub wrong: u64,
    /// How many were given up.
    pub unsolved: u64,
    /// Whether the stop flag ended the work.
    pub interrupted: bool,
}

/// Solves the last position of each record. The scores, moves and lines are the same on any number
/// of threads.
pub fn solve(
    records: &[Record],
    options: &SolveOptions,
    workers: &Workers,
    listen: impl FnMut(Event) + Send,
) -> Result<Solutions> {
    let began = Instant::now();
    let listen = Mutex::new(listen);
    let mut solutions = Solutions::default();
    let tell = |event: Event| listen.lock().unwrap_or_else(PoisonError::into_inner)(event);
    let odd = records.iter().filter(|record| !record.position().is_plausible());
    if let Some(first) = odd.clone().next() {
        let others =
            Some(odd.count() - 1).filter(|&more| more > 0).map(|more| format!(", or to {more} more"));
        tell(Event::Warning(&format!(
            "{}: no game can lead to this board{}: the discs must cover the centre and hang together",
            first.place,
            others.unwrap_or_default()
        )));
    }

    let mut commit = |solved| {
        solutions.add(solved);
        tell(Event::Done(solutions.positions.len() as u64));
        workers.check()
    };
    let is_large = |record: &Record| record.position().empties().len() >= TOGETHER_FROM;
    let mut together = solver(workers).table_bytes(options.table_bytes);
    let ended = records.chunk_by(|a, b| is_large(a) == is_large(b)).try_for_each(|alike| {
        if is_large(&alike[0]) {
            return alike
                .iter()
                .try_for_each(|record| commit(solve_aloud(&mut together, record, options, workers, &tell)));
        }
        let work = |solver: &mut Solver, record: &Record, _: &_| {
            workers.check().map(|()| Solved::find(solver, record, options, Limits::NONE))
        };
        side_by_side(alike, options.table_bytes, workers, work, &mut commit)
    });
    match ended {
        Err(error) if error.kind() != ErrorKind::Interrupted => Err(error),
        _ => {
            Ok(Solutions { interrupted: ended.is_err(), seconds: began.elapsed().as_secs_f64(), ..solutions })
        }
    }
}

/// The warning waits for the first report of progress, since some boards are far easier than they look.
fn solve_aloud(
    solver: &mut Solver,
    record: &Record,
    options: &SolveOptions,
    workers: &Workers,
    tell: &(dyn Fn(Event) + Sync),
) -> Solved {
    let board = record.position();
    let is_limited = options.max_time.is_some() || options.max_nodes.is_some();
    let work = format!("{}: solving {} empty squares", record.place, board.empties().len());
    let warning = Mutex::new(caution(&work, nodes_to_solve(&board)).filter(|_| !is_limited));
    let report = |progress| {
        if let Some(warning) = warning.lock().ok().and_then(|mut warning| warning.take()) {
            tell(Event::Warning(&format!("{warning}, and --max-seconds or --max-nodes sets a limit")));
        }
        tell(Event::Searching(progress));
    };
    Solved::find(solver, record, options, Limits::NONE.stop(&workers.stop).progress(&report))
}

impl Solutions {
    fn add(&mut self, solved: Solved) {
        self.nodes += solved.nodes;
        self.checked += u64::from(solved.correct.is_some());
        self.wrong += u64::from(solved.correct == Some(false));
        self.unsolved += u64::from(solved.stopped.is_some());
        self.positions.push(solved);
    }

    /// Writes the positions with their scored moves to `solved.obf`, in a new or empty folder.
    pub fn write(&self, folder: &Path) -> Result<()> {
        let folder = Folder::create(folder)?;
        let mut file = Writer::create(folder.path().join("solved.obf"))?;
        self.positions.iter().try_for_each(|solved| file.write(&solved.answer))?;
        file.finish().map(drop).map_err(Error::from)
    }
}
