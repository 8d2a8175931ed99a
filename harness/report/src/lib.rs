//! Charts, pages and summaries of runs and ratings.
//!
//! A [`Report`] is a page with the charts on it. This crate turns the figures of `flankbench-arena`
//! into the plain data that `flankbench-charts` draws, and may depend on those two and on what they do.
//!
//! ```
//! use flankbench_arena::{Experiment, Run, StoredRun, Workers};
//! use flankbench_players::Registry;
//! use flankbench_report::Report;
//!
//! let (folder, workers) = (tempfile::tempdir()?, Workers::default());
//! let experiment = Experiment::new(["greedy".parse()?, "random".parse()?], 20);
//! let summary = Run::start(experiment, &Registry::built_in(), &workers, Some(folder.path()))?.play(&workers, |_| {})?;
//! Report::of_run(&StoredRun::open(folder.path())?, &summary)?.write(folder.path(), false)?;
//! assert!(folder.path().join("elo.svg").exists());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod facts;
mod markdown;
mod plots;
mod ratings;
mod report;
mod run;
mod viewer;

pub use facts::facts;
pub use markdown::markdown;
pub use plots::elo_chart;
pub use report::Report;
pub use run::write_run;
pub use viewer::viewer_game;
