//! The moves of one position: counting them, and asking a player for one.

use std::time::Instant;

use flankbench_board::{Board, Convention, Form, Game};
use flankbench_games::Conditions;
use flankbench_job::{Error, Result};
use flankbench_perft::PerftCount;
use flankbench_players::{Choice, Luck, Outlook, PlayerSpec, Request};
use serde::Serialize;

use crate::Runner;

/// Counts the leaves `depth` plies below `board`, on all threads. A count that could never end is refused.
///
/// ```
/// use flankbench::{Runner, board::{Board, Convention, Form, Variant}};
///
/// let start = Board::start(Variant::Othello);
/// assert_eq!(flankbench::perft(&start, 8, Convention::Standard, Form::Lanes, &Runner::default())?.leaves, 390_216);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn perft(
    board: &Board,
    depth: u32,
    convention: Convention,
    form: Form,
    runner: &Runner,
) -> Result<PerftCount> {
    flankbench_perft::perft(board, depth, convention, form, &runner.workers)
}

/// A player's move, and what it knows of it. It serializes as the command's JSON.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct ChosenMove {
    /// The square, such as `f5`.
    #[serde(rename = "move")]
    pub square: String,
    /// The positions searched, or the playouts of a tree search.
    pub nodes: u64,
    /// The visits that a tree search made from its root to a leaf.
    pub iterations: u64,
    /// How many moves it looked ahead, if its search has one depth.
    pub depth: Option<u32>,
    /// The time that it took.
    pub seconds: f64,
    /// The final margin that the mover expects, if it thinks in discs.
    pub discs: Option<f32>,
    /// Otherwise the result that it expects, from -1 to 1, if it has a value at all.
    pub result: Option<f32>,
}

/// Asks a player for its move at the end of a game. The conditions give its luck, its clock and the half-disc rule.
///
/// ```
/// use flankbench::{Conditions, Runner, board::{Game, Variant}};
///
/// let game = Game::parse("d3c3b3b2f5a3", Variant::Othello)?;
/// let chosen = flankbench::choose_move(&"positional:depth=3".parse()?, &game, &Conditions::default(), &Runner::default())?;
/// assert_eq!(chosen.square, "a1");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn choose_move(
    player: &PlayerSpec,
    game: &Game,
    conditions: &Conditions,
    runner: &Runner,
) -> Result<ChosenMove> {
    let mut setup = conditions.setup(runner.workers.simd)?;
    setup.rules.variant = game.board().variant();
    let entrant = runner.registry.prepare(player, &setup)?;
    if game.is_over() {
        return Err(Error::bad_input("the game is over, so there is no move to choose"));
    }
    let mut player = entrant.start()?;
    player.new_game()?;
    player.get_ready(game)?;
    let mut luck = Luck::new(conditions.seed, "move");
    let began = Instant::now();
    let choice = player
        .choose(Request::new(game, &mut luck).with_time(entrant.time()).with_stop(&runner.workers.stop))?;
    let seconds = began.elapsed().as_secs_f64();
    game.clone().play(choice.square).map_err(Error::failed)?;
    let (discs, result) = match choice.outlook {
        Some(Outlook::Discs(discs)) => (Some(discs), None),
        other => (None, other.map(Outlook::result)),
    };
    let square = choice.square.to_string();
    let Choice { nodes, iterations, depth, .. } = choice;
    Ok(ChosenMove { square, nodes, iterations, depth, seconds, discs, result })
}
