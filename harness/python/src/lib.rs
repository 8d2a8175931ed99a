//! `flankbench._native`, which the Python package beside this folder wraps.
//!
//! It only translates: keywords come in as JSON and become the settings of a function of `flankbench`, whose
//! result goes out as the command's JSON. Frames and drawing are written in Python. No crate depends on this one.

mod arrays;
mod call;
mod chart;
mod cluster;
mod environment;
mod error;
mod jobs;
mod keywords;
mod loader;
mod players;
mod position;
mod stored;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::{
        arrays::Rows,
        chart::Chart,
        cluster::{Share, command},
        environment::Environment,
        jobs::perform,
        loader::{Epoch, Loader, Shards},
        position::Position,
        stored::{run_charts, run_games, run_markdown, run_moves},
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
    #[pymodule_export]
    const BUILD: &str = concat!(env!("CARGO_PKG_VERSION"), "+", env!("FLANKBENCH_SOURCES"));
}
