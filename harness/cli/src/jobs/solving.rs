//! Exhaustive searches: perfect play, helpmates and the shortest games.

use std::path::Path;

use flankbench_analysis::{Question, Solutions, SolveOptions, caution};
use flankbench_board::{Board, Square, Variant};
use flankbench_formats::Record;
use flankbench_job::{Error, Folder, Result};
use flankbench_solver::estimate_helpmate_nodes;
use serde::Serialize;

use crate::Runner;

/// A node of the search for helpmates takes about a fifth of the time of one of the solver's.
const COST_OF_A_NODE: f64 = 0.2;

/// Solves the last position of each record, and checks any answers that came with it. With the new folder
/// `out`, the answers are also written to `solved.obf` there.
///
/// ```
/// use flankbench::{Runner, SolveOptions, board::{Rules, Variant}};
///
/// let runner = Runner::default();
/// let start = flankbench::read_positions("start", Rules::new(Variant::Four, false), None, &runner)?;
/// assert_eq!(flankbench::solve(&start, &SolveOptions::default(), None, &runner)?.positions[0].score, Some(-10));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn solve(
    records: &[Record],
    options: &SolveOptions,
    out: Option<&Path>,
    runner: &Runner,
) -> Result<Solutions> {
    if options.question == Question::Outcome && out.is_some() {
        return Err(Error::bad_input("--out writes exact scores, which --wld does not find"));
    }
    out.map(Folder::check_unused).transpose()?;
    _ = runner.stage("", "solved", Some(records.len() as u64).filter(|&total| total > 1));
    let solutions = flankbench_analysis::solve(records, options, &runner.workers, runner.listener())?;
    out.map(|out| solutions.write(out)).transpose()?;
    Ok(solutions)
}

/// The ways to end a game in some number of moves. It serializes as the command's JSON.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Helpmates {
    /// How many there are.
    pub count: u64,
    /// Their transcripts, or the first 100,000.
    pub solutions: Vec<String>,
    /// Whether the search ran to its end. After an interruption there may be more.
    pub complete: bool,
    /// The positions visited.
    pub nodes: u64,
    /// What the user should know of the list.
    pub warnings: Vec<String>,
}

/// Finds the ways in which both sides together can end the game in exactly so many moves. A pass is not one.
///
/// ```
/// use flankbench::{Runner, board::{Board, Variant}};
///
/// let board = Board::parse("d3c3b3d2e1d6d7e3", Variant::Othello)?;
/// assert_eq!(flankbench::helpmate(&board, 1, &Runner::default())?.solutions, ["f4"]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn helpmate(board: &Board, moves: u32, runner: &Runner) -> Result<Helpmates> {
    if !board.is_plausible() {
        runner.warn("no game can lead to this board: the discs must cover the centre and hang together");
    }
    let work = format!("trying every sequence of {moves} moves");
    if let Some(warning) = caution(&work, COST_OF_A_NODE * estimate_helpmate_nodes(board, moves)) {
        runner.warn(warning);
    }
    let found = flankbench_solver::helpmate(board, moves, &runner.workers.stop);
    let listed = found.solutions.len() as u64;
    let cut = (found.count > listed).then(|| format!("only the first {listed} solutions are listed"));
    Ok(Helpmates {
        count: found.count,
        solutions: transcripts(&found.solutions),
        complete: found.complete,
        nodes: found.nodes,
        warnings: cut.into_iter().collect(),
    })
}

/// The shortest finished games. It serializes as the command's JSON.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct ShortestGames {
    /// The moves in each.
    pub length: u32,
    /// How many there are.
    pub count: usize,
    /// Their transcripts.
    pub games: Vec<String>,
}

/// Finds every shortest finished game on a board.
///
/// ```
/// use flankbench::{Runner, board::Variant};
///
/// assert_eq!(flankbench::shortest(Variant::Four, &Runner::default())?.length, 6);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn shortest(variant: Variant, runner: &Runner) -> Result<ShortestGames> {
    runner.workers.check()?;
    let found = flankbench_solver::shortest(variant);
    Ok(ShortestGames { length: found.length, count: found.games.len(), games: transcripts(&found.games) })
}

fn transcripts(lines: &[Vec<Square>]) -> Vec<String> {
    lines.iter().map(|line| line.iter().map(Square::to_string).collect()).collect()
}
