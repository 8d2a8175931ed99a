//! Trains the pattern evaluator from no knowledge: self-play, a fit, a sequential test against the
//! generation before, and again.
//!
//! A [`Recipe`] decides every byte of the weights, on any number of threads. A [`Training`] follows it
//! in a folder, and can be stopped at any time. All games come through `flankbench-datasets`. This crate
//! may depend on the `engines` crates, `arena`, `charts`, `datasets`, `report` and `stats`.
//!
//! ```no_run
//! use flankbench_arena::Workers;
//! use flankbench_training::Training;
//!
//! let mut training = Training::open("my-weights".as_ref(), |recipe| recipe.generations = 3)?;
//! training.run(&Workers::default(), |_| {})?;
//! println!("pattern:weights={}", training.weights().display());
//! # Ok::<(), flankbench_arena::Error>(())
//! ```

mod centre;
mod contest;
mod examples;
mod fit;
mod generation;
mod recipe;
mod report;
mod spreads;
mod training;

pub use generation::{Errors, Generation, Progress};
pub use recipe::Recipe;
pub use training::Training;

/// What [`Stamp::format`](flankbench_arena::Stamp::format) says of a training's folder.
pub const FOLDER_FORMAT: &str = "training";
