//! Training data: self-play and game files, as shards that numpy and pyarrow load.
//!
//! A data set is one straight line. A [`Plan`] becomes a [`Schedule`]; [`Seats`] play and label
//! ranges of its games; a [`Run`] commits them in index order and cuts them into shards; a
//! [`Dataset`] reads them back and verifies them. This crate may depend on the `engines` crates,
//! `arena`, `charts`, `formats`, `report` and `text`.
//!
//! ```
//! use flankbench_arena::Workers;
//! use flankbench_datasets::{Dataset, Plan, Run};
//! use flankbench_players::Registry;
//!
//! let (folder, workers) = (tempfile::tempdir()?, Workers::default());
//! let mut plan = Plan::selfplay(["mobility".parse()?], 20);
//! (plan.random_moves, plan.exact) = (8, 6);
//! Run::start(plan, &Registry::built_in(), &workers, folder.path())?.play(&workers, |_| {})?;
//!
//! let mut solved = 0;
//! Dataset::open(folder.path())?.read(0, workers.simd, |game| {
//!     solved += game.positions().filter(|position| position.exact.is_some()).count();
//! })?;
//! assert!(solved > 100);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod actions;
mod dataset;
mod entry;
mod files;
mod fingerprint;
mod import;
mod layout;
mod manifest;
mod plan;
mod replay;
mod rows;
mod run;
mod schedule;
mod seats;
mod shard;
mod sieve;
mod split;
mod summary;
mod survey;
mod verify;

pub use dataset::Dataset;
pub use files::Format;
pub use plan::Plan;
pub use replay::{Sample, StoredGame};
pub use run::Run;
pub use schedule::Schedule;
pub use seats::{Batch, Seats};
pub use shard::{Counts, Shard, ShardFile};
pub use split::Split;
pub use summary::Summary;
pub use verify::Verification;

/// What [`Stamp::format`](flankbench_arena::Stamp::format) says of a data set's folder.
pub const FOLDER_FORMAT: &str = "dataset";
