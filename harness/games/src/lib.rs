//! How games are played, by every job alike: conditions, openings, clocks, the referee and one driver.
//!
//! This crate is internal. Programs use what it offers them through the crate `flankbench`.
//!
//! A `Lineup` is some players, prepared under some [`Conditions`]. Each thread has a `Driver`, which starts
//! those players and has the [`Referee`] play their games. A `Ledger` adds up their time and their forfeits,
//! and a `GamesFile` keeps the games and the figures of their moves. This crate may depend on the `engines` crates, `job`, `formats` and `text`.

mod appended;
mod clock;
mod conditions;
mod cost;
mod crowd;
mod driver;
mod games_file;
mod ledger;
mod lineup;
mod openings;
mod phases;
mod referee;
mod together;

pub use clock::Clock;
#[doc(hidden)]
pub use conditions::is_zero;
pub use conditions::{Conditioned, Conditions, DEFAULT_SEED, variant_name};
pub use cost::{ClockUse, Cost};
#[doc(hidden)]
pub use driver::{Account, Driver};
#[doc(hidden)]
pub use games_file::{Fixture, GamesFile, PairMoves, RecordedPair, recorded_games, recorded_pairs};
#[doc(hidden)]
pub use ledger::{Ledger, read_costs};
#[doc(hidden)]
pub use lineup::{Lineup, PackedLineup, names};
pub use openings::{Balance, OpeningRecipe, Openings};
pub use phases::PhaseCost;
#[doc(hidden)]
pub use phases::PhaseTally;
pub use referee::{Played, Referee};
#[doc(hidden)]
pub use together::{Question, Seating};
