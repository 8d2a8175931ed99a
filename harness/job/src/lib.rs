//! The one runner of long work: threads or a cluster, Ctrl-C, folders, resuming and progress.
//!
//! This crate is internal. Programs use what it offers them through the crate `flankbench`.
//!
//! A kind of job has two halves. Its `Work` plays a range of units as a pure function, on any thread or
//! machine. Its `Job` says which units come next, and commits their results in index order. An `Executor`
//! runs the two, and tells of it in [`Event`]s. A `Resumable` job keeps its settings in a [`Folder`], and
//! a `Journaled` one its results too. `tests/job/squares.rs` is a whole job in one file.
//!
//! This crate knows players but no games. It may depend on the `engines` crates, `stats` and `text`.

mod cluster;
mod difference;
mod error;
mod event;
mod executor;
mod folder;
mod hashes;
mod job;
mod journal;
mod progress;
mod resumable;
mod spares;
mod workers;

#[doc(hidden)]
pub use cluster::{Cluster, Share, Tasks, share};
pub use difference::difference;
pub use error::{Error, ErrorKind, Result};
#[doc(hidden)]
pub use event::Listener;
pub use event::{Event, Stage};
#[doc(hidden)]
pub use executor::Executor;
pub use folder::{Folder, Stamp};
#[doc(hidden)]
pub use hashes::{Hashes, absolute};
pub use hashes::{file_hash, hash, player_file_hashes};
#[doc(hidden)]
pub use job::{Job, Round, Work};
#[doc(hidden)]
pub use journal::{Journal, Journaled};
#[doc(hidden)]
pub use progress::{Progress, rough_time};
#[doc(hidden)]
pub use resumable::Resumable;
#[doc(hidden)]
pub use spares::Spares;
pub use workers::Workers;
