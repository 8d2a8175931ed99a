//! Records of how a player played, and checks against them.

use std::path::Path;

use flankbench_job::{Error, Event, Folder, Job, Journaled, Result, Resumable};
use flankbench_players::PlayerSpec;
use flankbench_regression::{
    Baseline, BaselineOutcome, BaselineRecipe, BaselineTask, CheckedBaseline, Finding, Replay, SavedBaseline,
};
use flankbench_report::Report;
use flankbench_text::counted;
use serde::Serialize;

use crate::Runner;

/// Some baselines that have been checked. It serializes as the command's JSON.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct BaselineChecks {
    /// The worst that was found in any.
    pub verdict: Finding,
    /// What was found in each.
    pub baselines: Vec<CheckedBaseline>,
}

impl BaselineChecks {
    pub(super) fn of(baselines: Vec<CheckedBaseline>) -> Self {
        let verdict =
            baselines.iter().map(|check| check.comparison.verdict).fold(Finding::Unchanged, Finding::max);
        Self { verdict, baselines }
    }
}

/// Plays fixed-seed games, and writes their moves, node counts and speed to a new file. `name` is a path that
/// ends in `.json`, or else stands for `baselines/NAME.json`. With the new folder `out`, the work can be
/// [resumed](crate::resume) and extended, and the logs of forfeits are kept.
///
/// ```
/// use flankbench::{BaselineRecipe, Finding, Runner};
///
/// let folder = tempfile::tempdir()?;
/// let file = [folder.path().join("mine.json")];
/// let runner = Runner::default();
/// flankbench::save_baseline(&file[0], &BaselineRecipe::new("positional:depth=2".parse()?), None, &runner)?;
///
/// let greedy = "greedy".parse()?;
/// let check = |player| flankbench::check_baselines(&file, player, None, None, &runner);
/// assert_eq!(check(None)?.verdict, Finding::Unchanged);
/// assert_eq!(check(Some(&greedy))?.verdict, Finding::Weaker);
/// flankbench::renew_baselines(&file, Some(&greedy), None, &runner)?;
/// assert_eq!(check(Some(&greedy))?.verdict, Finding::Unchanged);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn save_baseline(
    name: &Path,
    recipe: &BaselineRecipe,
    out: Option<&Path>,
    runner: &Runner,
) -> Result<SavedBaseline> {
    let file = Baseline::path(name);
    if file.exists() {
        let advice = format!("`flankbench baseline renew {}` records it anew", name.display());
        return Err(Error::bad_input(format!("{} already exists; {advice}", file.display())));
    }
    out.map(Folder::check_unused).transpose()?;
    let task = BaselineTask::save(&file, recipe, &runner.executor(), &mut runner.listener())?;
    Ok(run(task, out, runner)?.saved().expect("the task was to save"))
}

/// Accepts today's play, of `player` if one is given: records it on the same openings against the same opponent.
/// Each name is that of [`save_baseline`], which has an example, or a folder of baselines.
pub fn renew_baselines(
    names: &[impl AsRef<Path>],
    player: Option<&PlayerSpec>,
    out: Option<&Path>,
    runner: &Runner,
) -> Result<Vec<SavedBaseline>> {
    let outcomes = run_each(names, |file| BaselineTask::renew(file, player), out, runner)?;
    Ok(outcomes.into_iter().filter_map(BaselineOutcome::saved).collect())
}

/// Plays the games of baselines again, with `player` if one is given, and compares them with the record.
/// `tolerance` is the share by which a move may take longer, such as 0.25; without one, speed is not measured.
/// [`save_baseline`] has an example.
pub fn check_baselines(
    names: &[impl AsRef<Path>],
    player: Option<&PlayerSpec>,
    tolerance: Option<f64>,
    out: Option<&Path>,
    runner: &Runner,
) -> Result<BaselineChecks> {
    let outcomes = run_each(names, |file| BaselineTask::check(file, player, tolerance), out, runner)?;
    Ok(BaselineChecks::of(outcomes.into_iter().filter_map(BaselineOutcome::checked).collect()))
}

fn run_each(
    names: &[impl AsRef<Path>],
    task: impl Fn(&Path) -> BaselineTask,
    out: Option<&Path>,
    runner: &Runner,
) -> Result<Vec<BaselineOutcome>> {
    let files = names.iter().map(|name| Baseline::find(name.as_ref())).collect::<Result<Vec<_>>>()?.concat();
    if out.is_some() && files.len() > 1 {
        return Err(Error::bad_input(format!(
            "a folder keeps the games of one baseline, and these are {}",
            files.len()
        )));
    }
    // A bad file should not wait for those before it to be played.
    files.iter().try_for_each(|file| Baseline::read(file).map(drop))?;
    files.iter().map(|file| run(task(file), out, runner)).collect()
}

fn run(task: BaselineTask, out: Option<&Path>, runner: &Runner) -> Result<BaselineOutcome> {
    finish(Journaled::start(task, out, &runner.executor())?, runner)
}

pub(super) fn finish(mut replay: Journaled<Replay>, runner: &Runner) -> Result<BaselineOutcome> {
    let executor = runner.executor();
    let title = replay.settings().file().display().to_string();
    let folder = replay.folder().map(|folder| folder.path().to_owned());
    let runner = &runner.watching(folder.as_deref(), &format!("Baseline {title}"));
    executor.run(&mut replay, &mut Event::titled(&title, &mut runner.listener()))?;
    let outcome = replay.job.conclude(&executor, &mut runner.listener())?;
    let mut report = Report::new(&format!("Baseline {title}"));
    report.page().lead(&match &outcome {
        BaselineOutcome::Saved(SavedBaseline { player, score, pairs, opponent, .. }) => {
            format!(
                "Saved: {player} scores {:.1}% in {} against {opponent}.",
                100.0 * score,
                counted(*pairs, "pair")
            )
        }
        BaselineOutcome::Checked(CheckedBaseline { comparison: found, .. }) => {
            format!(
                "The verdict is {}: {} of {} games have other moves.",
                found.verdict, found.games_changed, found.games
            )
        }
    });
    folder.map(|folder| runner.write(&report, &folder)).transpose()?;
    Ok(outcome)
}
