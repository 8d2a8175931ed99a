//! Runs, ratings and the ladder.

use std::path::{Path, PathBuf};

use flankbench_arena::{Error, Experiment, RateOptions, Result, Run, Stamp, StoredRun, Summary};
use flankbench_board::{Board, Color, Rules, Variant};
use flankbench_formats::Record;
use flankbench_regression::{Climb, Ladder};
use flankbench_report::{Report, facts};
use pyo3::prelude::*;

use crate::{
    call::{Call, Context, from_json, to_json},
    chart::{Chart, Charts, charts_of},
    error::bad_input,
};

/// A summary as JSON, and its main figures in words.
type Told = (String, Vec<(String, String)>);

fn told(summary: &Summary) -> Told {
    let facts = facts(summary).into_iter().map(|(name, value)| (name.to_string(), value));
    (summary.to_json().to_string(), facts.collect())
}

#[pyfunction]
pub fn play(py: Python, call: Call, experiment: &str, out: PathBuf, report: bool) -> PyResult<Told> {
    let experiment: Experiment = from_json(experiment)?;
    call.run(py, |context| {
        let run = Run::start(experiment, &context.registry, &context.workers, Some(&out))?;
        finish(run, report.then_some(&out), context)
    })
}

#[pyfunction]
pub fn resume(py: Python, call: Call, folder: PathBuf, pairs: Option<u64>) -> PyResult<Told> {
    call.run(py, |context| {
        let revise = |experiment: &mut Experiment| experiment.pairs = pairs.unwrap_or(experiment.pairs);
        finish(Run::resume(&folder, revise, &context.registry, &context.workers)?, Some(&folder), context)
    })
}

fn finish(mut run: Run, report_in: Option<&Path>, context: &Context) -> Result<Told> {
    let total = run.schedule().experiment().sprt.is_none().then_some(2 * run.remaining().end);
    let mut progress = |run: &Run| context.progress(2 * run.remaining().start, total);
    progress(&run);
    let summary = match &context.cluster {
        Some(cluster) => flankbench::Cluster::play(cluster, &mut run, &context.workers, &mut progress),
        None => run.play(&context.workers, progress),
    }?;
    report_in.map(|folder| flankbench_report::write_run(folder, folder, &summary, false)).transpose()?;
    Ok(told(&summary))
}

/// What a folder holds, such as `run`.
#[pyfunction]
pub fn format_of(folder: PathBuf) -> PyResult<String> {
    Stamp::of(&folder).map(|stamp| stamp.format).map_err(bad_input)
}

#[pyfunction]
pub fn run_summary(py: Python, call: Call, folder: PathBuf) -> PyResult<Told> {
    call.run(py, |_| Ok(told(&StoredRun::open(&folder)?.summary()?)))
}

#[pyfunction]
pub fn run_charts(py: Python, call: Call, folder: PathBuf) -> PyResult<Charts> {
    call.run(py, |_| {
        let run = StoredRun::open(&folder)?;
        Ok(charts_of(&Report::of_run(&run, &run.summary()?)?))
    })
}

/// The cells of a row of `games.csv`.
type Row = (Option<u64>, Option<u64>, String, String, String, String, u32, u32, Option<i32>, &'static str);

#[pyfunction]
pub fn run_games(py: Python, call: Call, folder: PathBuf) -> PyResult<Vec<Row>> {
    call.run(py, |context| {
        StoredRun::open(&folder)?
            .games()?
            .map(|record| context.workers.check().and(record).map(row))
            .collect()
    })
}

fn row(record: Record) -> Row {
    let score = record.outcome().and_then(|outcome| outcome.margin);
    let Record { number, pair, black, white, game, opening, end, .. } = record;
    let (start, opening) = (game.start(), game.first_moves(opening).to_string());
    let opening =
        if *start == Board::start(start.variant()) { opening } else { format!("{start} {opening}") };
    let [black_discs, white_discs] =
        [Color::Black, Color::White].map(|color| game.board().discs(color).len());
    let opening = opening.trim_end().to_owned();
    (number, pair, black, white, opening, game.to_string(), black_discs, white_discs, score, end.name())
}

#[pyfunction]
pub fn rate(
    py: Python,
    call: Call,
    files: Vec<PathBuf>,
    anchor: Option<String>,
    min_games: u64,
    skip_bad: bool,
    rules: (String, bool),
) -> PyResult<(String, Charts)> {
    let mut options = RateOptions::default();
    options.read = Rules::new(rules.0.parse::<Variant>().map_err(bad_input)?, rules.1).into();
    (options.anchor, options.min_games, options.skip_bad) = (anchor, min_games, skip_bad);
    call.run(py, |context| {
        let rated = flankbench_arena::rate(&files, &options, &context.workers)?;
        Ok((to_json(&rated)?, charts_of(&Report::of_ratings(&rated))))
    })
}

#[pyfunction]
pub fn ladder(
    py: Python,
    call: Call,
    name: &str,
    player: &str,
    pairs: u64,
    seed: u64,
) -> PyResult<(String, String, Chart)> {
    call.run(py, |context| {
        let mut climb = Climb::new(player.parse().map_err(Error::bad_input)?);
        (climb.pairs, climb.seed) = (pairs, seed);
        let placement =
            Ladder::named(name)?.place(&climb, &context.registry, &context.workers, |so_far| {
                context.progress(2 * so_far.pairs, Some(2 * pairs));
            })?;
        Ok((to_json(&placement)?, placement.estimate.to_string(), Chart(placement.chart())))
    })
}
