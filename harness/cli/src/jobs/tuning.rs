//! Tuning a player's numbers.

use std::path::Path;

use flankbench_job::{Folder, Job, Result, Resumable};
use flankbench_regression::{Tuned, Tuner, Tuning};

use crate::Runner;

/// Tunes the numbers of a player by letting it play itself. The folder `out` must be new or empty; without
/// one, nothing is written.
///
/// ```
/// use flankbench::{Runner, Tuning};
///
/// let mut tuning = Tuning::new("positional".parse()?, ["temperature=2:0:4".parse()?]);
/// tuning.pairs = 400;
/// assert!(flankbench::tune(tuning, None, &Runner::default())?.parameters[0].value < 2.0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn tune(tuning: Tuning, out: Option<&Path>, runner: &Runner) -> Result<Tuned> {
    finish(Resumable::start(tuning, out, &runner.executor())?, runner)
}

pub(super) fn finish(mut tuner: Tuner, runner: &Runner) -> Result<Tuned> {
    let runner = &runner.watching(tuner.folder().map(Folder::path), "Tuning");
    runner.unless_interrupted(runner.run(&mut tuner, |tuner| Ok(tuner.tuned()?.report())))?;
    let tuned = tuner.tuned()?;
    tuner.folder().map(|folder| runner.write(&tuned.report(), folder.path())).transpose()?;
    if tuned.complete {
        runner.note("confirm the gain with `flankbench sprt` on other openings");
    }
    Ok(tuned)
}
