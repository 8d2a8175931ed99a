//! Training data.

use std::path::Path;

use flankbench_datasets::{Dataset, Plan, Run, Summary, Verification};
use flankbench_job::{Folder, Job, Result};
use flankbench_report::Report;

use crate::Runner;

const TITLE: &str = "A data set";

/// Makes a data set, by self-play or from files of games, in a folder that is new or empty.
///
/// ```
/// use flankbench::{Dataset, Plan, Runner};
///
/// let folder = tempfile::tempdir()?;
/// let runner = Runner::default();
/// let mut plan = Plan::selfplay(["mobility".parse()?], 20);
/// plan.random_moves = 8;
/// plan.exact = 6;
/// flankbench::dataset(plan, folder.path(), &runner)?;
///
/// let mut solved = 0;
/// Dataset::open(folder.path())?.read(0, runner.workers.simd, |game| {
///     solved += game.positions().filter(|position| position.exact.is_some()).count();
/// })?;
/// assert!(solved > 100);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn dataset(plan: Plan, out: &Path, runner: &Runner) -> Result<Summary> {
    finish(Run::start(plan, &runner.registry, &runner.workers, out)?, runner)
}

pub(super) fn finish(mut run: Run, runner: &Runner) -> Result<Summary> {
    let folder = run.folder().map(|folder| folder.path().to_owned());
    let runner = &runner.watching(folder.as_deref(), TITLE);
    runner.unless_interrupted(run.play_on(&runner.executor(), &mut runner.listener()))?;
    let summary = run.finish()?;
    if summary.complete {
        runner.note(format!("wrote {} in {:.2} s", summary.out, summary.seconds));
    }
    let mut report = Report::new(TITLE);
    report.page().lead(&format!(
        "{} games{}.",
        summary.counts.games,
        if summary.complete { "" } else { " so far" }
    ));
    report.page().facts(summary.facts());
    report
        .page()
        .paragraph("flankbench verify checks the set, and puts up-to-date charts of it on this page.");
    folder.map(|folder| runner.write(report.warnings(&summary.warnings), &folder)).transpose()?;
    Ok(summary)
}

/// Checks a data set's checksums, games, labels and splits. Its players make the first `play_again` games of
/// each shard once more, which confirms their values. The report goes in the set's folder, or in the new
/// folder `out`.
///
/// ```
/// use flankbench::{Plan, Runner};
///
/// let folder = tempfile::tempdir()?;
/// flankbench::dataset(Plan::selfplay(["random".parse()?], 20), folder.path(), &Runner::default())?;
/// assert!(flankbench::verify(folder.path(), 1, None, &Runner::default())?.ok);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn verify(folder: &Path, play_again: u64, out: Option<&Path>, runner: &Runner) -> Result<Verification> {
    let set = Dataset::open(folder)?;
    let out = out.filter(|&out| out != folder).map(Folder::create).transpose()?;
    let progress = runner.stage("", "shards", Some(set.shards().len() as u64));
    let found = set.verify(play_again, &runner.registry, &runner.workers, progress)?;
    match runner.write(&found.report(), out.as_ref().map_or(folder, Folder::path)) {
        // A set that may only be read can still be sound.
        Err(error) if out.is_none() => {
            runner.warn(format!("there is no report, for which --out names a folder: {error}"))
        }
        written => written?,
    }
    Ok(found)
}
