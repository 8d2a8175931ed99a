//! Searches of many positions, with a row of results for each.

use flankbench_analysis::Question;
use flankbench_arrays::{Evaluation, ExactScores, Positions, Searches};
use flankbench_games::Conditions;
use flankbench_job::Result;
use flankbench_players::{PlayerSpec, Unit};

use crate::Runner;

/// Solves every row. Unlike [`solve`](crate::solve) it finds no lines and keeps a few bytes for each position,
/// which suits millions of them. `half_disc` counts only for [`Question::Outcome`].
///
/// ```
/// use flankbench::{Positions, Question, Runner, board::{Board, Variant}};
///
/// let start = Positions::from_boards(Variant::Four, [Board::start(Variant::Four)])?;
/// assert_eq!(flankbench::solve_positions(&start, Question::Score, false, &Runner::default())?.scores, [-10]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn solve_positions(
    positions: &Positions,
    question: Question,
    half_disc: bool,
    runner: &Runner,
) -> Result<ExactScores> {
    _ = runner.stage("", "solved", Some(positions.len() as u64));
    flankbench_arrays::solve(positions, question, half_disc, &runner.workers, &mut runner.listener())
}

/// Has a player search every row, and gives its values in `unit`, or else in its own. The conditions give its
/// luck, its clock and the half-disc rule.
///
/// ```
/// use flankbench::{Conditions, Positions, Runner, board::{Board, Variant}};
///
/// let start = Positions::from_boards(Variant::Othello, [Board::start(Variant::Othello)])?;
/// let found = flankbench::evaluate(&"greedy".parse()?, &start, None, &Conditions::default(), &Runner::default())?;
/// assert_eq!(found.values, [3.0]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn evaluate(
    player: &PlayerSpec,
    positions: &Positions,
    unit: Option<Unit>,
    conditions: &Conditions,
    runner: &Runner,
) -> Result<Evaluation> {
    _ = runner.stage("", "positions", Some(positions.len() as u64));
    let Runner { registry, workers, .. } = runner;
    flankbench_arrays::evaluate(
        player,
        positions,
        unit,
        conditions,
        registry,
        workers,
        &mut runner.listener(),
    )
}

/// Has a player search every row, in batches if it is a network, and gives all that it found. The conditions give
/// its luck, its clock and the half-disc rule. A mover who must pass has the other side's value, negated.
///
/// ```
/// use flankbench::{Conditions, Positions, Runner, board::{Board, Variant}};
///
/// let start = Positions::from_boards(Variant::Othello, [Board::start(Variant::Othello)])?;
/// let found = flankbench::search(&"mcts:playouts=50".parse()?, &start, &Conditions::default(), &Runner::default())?;
/// assert_eq!(found.visits.iter().sum::<u32>(), 50);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn search(
    player: &PlayerSpec,
    positions: &Positions,
    conditions: &Conditions,
    runner: &Runner,
) -> Result<Searches> {
    _ = runner.stage("", "positions", Some(positions.len() as u64));
    let Runner { registry, workers, .. } = runner;
    flankbench_arrays::search(player, positions, conditions, registry, workers, &mut runner.listener())
}
