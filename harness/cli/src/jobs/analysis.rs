//! Games and players measured against perfect play.

use std::path::Path;

use flankbench_analysis::{Analysis, AnalysisOptions, Analyzing, Request};
use flankbench_arena::StoredRun;
use flankbench_job::{ErrorKind, Folder, Job, Journaled, Result, Resumable, Stamp};

use crate::Runner;

/// Counts the discs that players lose against perfect play: in the last moves of the games in some files and
/// run folders or, if the options name players, in one move of each in every position of the files. A judge
/// values the earlier moves of games too, and for two players finds the phase in which one loses more.
///
/// The figures and the report go to the new folder `out`. Without one, those of a single run go to `analysis`
/// in its folder, where moves that were solved before are not solved again.
///
/// ```
/// use flankbench::{AnalysisOptions, Experiment, Runner};
///
/// let run = tempfile::tempdir()?;
/// let experiment = Experiment::new(["random:exact=8".parse()?, "random".parse()?], 10);
/// flankbench::play(experiment, Some(run.path()), &Runner::default())?;
/// let mut options = AnalysisOptions::default();
/// options.empties = 8;
/// let analysis = flankbench::analyze(&[run.path()], &options, None, &Runner::default())?;
/// assert_eq!(analysis.players[0].accuracy.discs_lost, 0);
/// assert!(analysis.players[1].accuracy.discs_lost > 0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn analyze(
    files: &[impl AsRef<Path>],
    options: &AnalysisOptions,
    out: Option<&Path>,
    runner: &Runner,
) -> Result<Analysis> {
    let executor = &runner.executor();
    let request = Request::new(files, options);
    let holds_one = |folder: &Path| Stamp::of(folder).is_ok_and(|stamp| stamp.format == Analyzing::FORMAT);
    let start = |out: &Path| match holds_one(out) && options.players.is_empty() {
        true => Journaled::restart(request.clone(), out, executor),
        false => Journaled::start(request.clone(), Some(out), executor),
    };
    let job = match (out, files) {
        // An analysis that bad input ended has no result to lose.
        (Some(out), _) if !out.join("analysis.csv").exists() => start(out)?,
        (None, [run]) if options.players.is_empty() && StoredRun::open(run.as_ref()).is_ok() => {
            match start(&run.as_ref().join("analysis")) {
                // Nobody asked for this folder, so a run that cannot be written to is no failure.
                Err(error) if error.kind() != ErrorKind::Interrupted => {
                    let job = Journaled::start(request, None, executor)?;
                    runner.warn(format!("there is no report without --out: {error}"));
                    job
                }
                job => job?,
            }
        }
        _ => Journaled::start(request, out, executor)?,
    };
    finish(job, runner)
}

pub(super) fn finish(job: Journaled<Analyzing>, runner: &Runner) -> Result<Analysis> {
    let runner = &runner.watching(job.folder().map(Folder::path), "An analysis");
    let (analysis, folder) = Analyzing::run(job, &runner.executor(), &mut runner.listener())?;
    if let Some(folder) = folder {
        analysis.write_files(&folder)?;
        runner.write(&analysis.report(), folder.path())?;
    }
    Ok(analysis)
}
