//! Matches, tournaments and sequential tests: seeded, parallel, and the same on every machine.
//!
//! A run is one straight line. An [`Experiment`] becomes a [`Schedule`] of colour-swapped pairs;
//! [`Seats`] play ranges of it; a [`Run`] commits them in index order, to a folder if it has one;
//! and its [`Summary`] holds the statistics. Programs play runs through the crate `flankbench`; what is
//! hidden here is internal. This crate may depend on `games`, `perft`, `ratings` and on what they do.

mod deprecated;
mod experiment;
mod run;
mod schedule;
mod seats;
mod sprt;
mod summary;
mod tally;
mod typed_toml;

#[doc(hidden)]
pub use deprecated::*;
pub use experiment::Experiment;
pub use run::{Replay, Run, StoredRun};
pub use schedule::Schedule;
pub use seats::{Batch, Seats};
pub use sprt::{StopReason, TestSummary};
pub use summary::{Forfeits, PairingSummary, Summary};
