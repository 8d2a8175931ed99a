//! Players: evaluators, the searches that they run under, and the specs that name them.
//!
//! A [`PlayerSpec`] is text such as `mobility:depth=4`. A [`Registry`] checks it and gives an
//! [`Entrant`], from which every thread starts a [`Player`] of its own. This crate may depend on the
//! other `engines` crates, and on `flankbench-text` to read weights.
//!
//! ```
//! use flankbench_board::{Game, Variant};
//! use flankbench_players::{Luck, Registry, Request, Setup};
//!
//! let entrant = Registry::built_in().prepare(&"positional:depth=3".parse()?, &Setup::default())?;
//! let game = Game::parse("d3c3b3b2f5a3", Variant::Othello)?;
//! let choice = entrant.start()?.choose(Request::new(&game, &mut Luck::new(1, "example")))?;
//! assert_eq!(choice.square.to_string(), "a1");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod alphabeta;
mod batch;
mod budget;
mod clock;
mod entrant;
mod evaluator;
mod exact;
mod kind;
mod luck;
mod mcts;
mod options;
mod player;
mod random;
mod registry;
mod root;
mod spec;
mod subtree;
mod temperature;
mod unit;

#[doc(hidden)]
pub use alphabeta::SearchOptions;
#[doc(hidden)]
pub use batch::BatchPlayer;
pub use budget::TimeLeft;
#[doc(hidden)]
pub use budget::{Budget, Halt};
pub use entrant::{Entrant, Factory};
pub use evaluator::{Evaluator, Greedy, Mobility, Positional, Probe, Stability, Value};
pub use exact::endgame_solver;
pub use kind::{Kind, OptionInfo};
pub use luck::{Luck, LuckKey};
pub use mcts::Variety;
pub use options::{Options, Setup};
pub use player::{Choice, Fault, Forfeit, Outlook, Player, Request};
pub use registry::Registry;
#[doc(hidden)]
pub use root::{Root, RootMove};
pub use spec::{PlayerSpec, SpecError};
#[doc(hidden)]
pub use subtree::subtree;
pub use unit::Unit;
