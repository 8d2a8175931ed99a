//! Charts, pages and summaries of runs and ratings.
//!
//! A [`Report`] is a page with the charts on it. This crate turns the figures of `flankbench-arena`
//! into the plain data that `flankbench-charts` draws, and may depend on those two and on what they do.
//! A run's page leads with its [`answer`], and ends with what was [`Tested`].
//! Programs get reports through the crate `flankbench`.

mod answer;
mod chosen;
mod facts;
mod games;
mod league;
mod live;
mod markdown;
mod phases;
mod plots;
mod ratings;
mod report;
mod rows;
mod run;
mod run_files;
mod sweep;
mod swings;
mod tested;
mod viewer;

pub use answer::answer;
pub use facts::facts;
#[doc(hidden)]
pub use live::LivePage;
pub use markdown::markdown;
#[doc(hidden)]
pub use phases::{COLUMNS as PHASE_COLUMNS, cells as phase_cells};
pub use plots::elo_chart;
pub use report::Report;
pub use run_files::write_run;
#[doc(hidden)]
pub use run_files::write_run_in_use;
pub use tested::{Build, Tested};
pub use viewer::viewer_game;
