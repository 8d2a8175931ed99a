//! The headline speeds of this machine.

use std::{
    path::{Path, PathBuf},
    time::Duration,
};

use flankbench_board::Rules;
use flankbench_charts::Chart;
use flankbench_formats::refuse_to_overwrite;
use flankbench_job::{Error, Result};
use flankbench_speed::{Bench, Figure, History};
use flankbench_text::write_atomically;
use serde::Serialize;

use crate::{Reports, Runner};

/// What [`bench()`] measures, and where it keeps the figures.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct BenchOptions {
    /// The board and the half-disc rule.
    pub rules: Rules,
    /// The names of the figures, or none for all.
    pub only: Vec<String>,
    /// How long to repeat each, up to an hour. Its fastest lap counts.
    pub seconds: f64,
    /// A CSV file to which the figures are appended. Its chart is written beside it.
    pub history: Option<PathBuf>,
    /// What to call this run in the history, such as a revision.
    pub label: String,
}

impl Default for BenchOptions {
    fn default() -> Self {
        Self { rules: Rules::default(), only: Vec::new(), seconds: 1.0, history: None, label: String::new() }
    }
}

/// What [`bench()`] measured. It serializes as the command's JSON.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Speeds {
    /// The figures.
    pub results: Vec<Figure>,
    /// The instruction set.
    pub simd: &'static str,
    /// The chart of the history, if there is one.
    #[serde(skip)]
    pub chart: Option<Chart>,
}

/// Measures the headline speeds on this machine.
///
/// ```
/// let mut options = flankbench::BenchOptions::default();
/// options.only = vec!["perft".into()];
/// options.seconds = 0.0;
/// assert_eq!(flankbench::bench(&options, &Default::default())?.results.len(), 1);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn bench(options: &BenchOptions, runner: &Runner) -> Result<Speeds> {
    if !(0.0..=3600.0).contains(&options.seconds) {
        return Err(Error::bad_input(format!("--seconds must be from 0 to 3600, not {}", options.seconds)));
    }
    let named = |path: &Path, extension: &str| PathBuf::from(format!("{}{extension}", path.display()));
    if let Some(path) = &options.history {
        // The charts of a history that exists are its own to replace, even beside some stored results.
        let files = [".svg", ".png"].map(|extension| named(path, extension));
        files.iter().filter(|_| !path.exists()).try_for_each(|file| refuse_to_overwrite(&[path], file))?;
    }
    let history = options.history.as_deref().map(History::open).transpose()?;
    if cfg!(debug_assertions) {
        runner.warn("this is no release build, so the figures are too low");
    }
    let mut bench = Bench::new(options.rules);
    bench.only.clone_from(&options.only);
    bench.time = Duration::from_secs_f64(options.seconds);
    let results =
        bench.measure(&runner.registry, &runner.workers, |name| runner.stage(name, "figures", None)(0))?;

    let mut speeds = Speeds { results, simd: runner.workers.simd.name(), chart: None };
    if let Some((mut history, path)) = history.zip(options.history.as_ref()) {
        history.append(&options.label, &speeds.results)?;
        let chart = speeds.chart.insert(history.chart());
        if runner.reports != Reports::None {
            write_atomically(named(path, ".svg"), chart.svg())?;
            runner.note(format!("the chart is {}", named(path, ".svg").display()));
        }
        if runner.reports == Reports::Png {
            write_atomically(named(path, ".png"), chart.png())?;
        }
    }
    Ok(speeds)
}
