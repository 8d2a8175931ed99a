//! `flankbench._native`, which the Python package beside this folder wraps.
//!
//! Settings come in and summaries go out as the JSON of the library crates, so defaults for Python,
//! frames and drawing are all written in Python. This crate may depend on every other, and none on it.

mod call;
mod chart;
mod cluster;
mod datasets;
mod environment;
mod error;
mod players;
mod position;
mod runs;
mod search;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::{
        chart::Chart,
        cluster::{Share, command},
        datasets::{Shards, resume_selfplay, selfplay},
        environment::Environment,
        position::Position,
        runs::{format_of, ladder, play, rate, resume, run_charts, run_games, run_summary},
        search::{perft, solve},
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
    #[pymodule_export]
    const BUILD: &str = concat!(env!("CARGO_PKG_VERSION"), "+", env!("FLANKBENCH_SOURCES"));
}
