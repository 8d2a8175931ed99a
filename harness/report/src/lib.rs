//! Charts, pages and summaries of runs and ratings.
//!
//! A [`Report`] is a page with the charts on it. This crate turns the figures of `flankbench-arena`
//! into the plain data that `flankbench-charts` draws, and may depend on those two and on what they do.
//! Programs get reports through the crate `flankbench`.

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
