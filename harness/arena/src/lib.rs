//! Matches, tournaments and sequential tests: seeded, parallel, and the same on every machine.
//!
//! A run is one straight line. An [`Experiment`] becomes a [`Schedule`] of colour-swapped pairs;
//! [`Seats`] play ranges of it; a [`Run`] commits them in index order, to a folder if it has one;
//! and its [`Summary`] holds the statistics. Programs play runs through the crate `flankbench`; what is
//! hidden here is internal. This crate may depend on `games`, `perft`, `ratings` and on what they do.

mod deprecated;
mod experiment;
mod league;
mod misfit;
mod outlook;
mod plan;
mod run;
mod schedule;
mod seats;
mod sprt;
mod steering;
mod summary;
mod sweep;
mod tally;
mod typed_toml;

#[doc(hidden)]
pub use deprecated::*;
pub use experiment::Experiment;
pub use league::Member;
pub use misfit::Misfit;
#[doc(hidden)]
pub use run::Growth;
pub use run::{Replay, Run, StoredRun};
pub use schedule::Schedule;
pub use seats::{Batch, Seats};
pub use sprt::{StopReason, TestSummary};
pub use steering::Target;
pub use summary::{Forfeits, PairingSummary, Summary};
pub use sweep::{Sweep, SweptPlayer};
