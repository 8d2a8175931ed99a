//! Matches, tournaments and sequential tests: seeded, parallel, and the same on every machine.
//!
//! A run is one straight line. An [`Experiment`] becomes a [`Schedule`] of colour-swapped pairs;
//! [`Workers`] play ranges of it; a [`Run`] commits them in index order, to a folder if it has one;
//! and its [`Summary`] holds the statistics. This crate may depend on the `engines` crates, `stats`,
//! `text` and `formats`.
//!
//! ```
//! use flankbench_arena::{Experiment, Run, Workers};
//! use flankbench_players::Registry;
//!
//! let experiment = Experiment::new(["mobility:depth=2".parse()?, "random".parse()?], 50);
//! let workers = Workers::default();
//! let mut run = Run::start(experiment, &Registry::built_in(), &workers, None)?;
//! let summary = run.play(&workers, |_| {})?;
//! assert!(summary.pairings[0].wins > 50);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod clock;
mod difference;
mod error;
mod experiment;
mod folder;
mod namesakes;
mod openings;
mod perft;
mod ranking;
mod rate;
mod referee;
mod run;
mod schedule;
mod seats;
mod sprt;
mod summary;
mod tally;
mod typed_toml;
mod workers;

pub use clock::Clock;
pub use difference::difference;
pub use error::{Error, ErrorKind, Result};
pub use experiment::{Experiment, variant_name};
pub use folder::{Folder, Stamp, file_hash, hash, player_file_hashes};
pub use openings::{Balance, OpeningRecipe, Openings};
pub use perft::{PerftCount, PerftSpeed, perft};
pub use ranking::{Ranking, RatedPlayer};
pub use rate::{RateOptions, Rated, rate};
pub use referee::{Cost, Played, Referee};
pub use run::{Replay, Run, StoredRun};
pub use schedule::Schedule;
pub use seats::{Batch, Seats};
pub use sprt::{StopReason, TestSummary};
pub use summary::{Forfeits, PairingSummary, Results, Summary};
pub use workers::Workers;

/// The seed of every command that is given none.
pub const DEFAULT_SEED: u64 = 1;
