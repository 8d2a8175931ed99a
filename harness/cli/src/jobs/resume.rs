//! Every kind of job, as a folder names it and as a cluster does.

use std::path::Path;

use flankbench_analysis::{Analysis, Analyzing, Judging, Request};
use flankbench_arena::{self as arena, Growth, Summary, Sweep};
use flankbench_board::Variant;
use flankbench_datasets as datasets;
use flankbench_games::{Conditioned, Conditions};
use flankbench_job::{Error, Executor, Journaled, Result, Resumable, Share, Stamp, Work};
use flankbench_players::PlayerSpec;
use flankbench_regression::{
    BaselineOutcome, BaselineTask, Pairs, Placement, PlacementRecipe, Placing, Replay, SavedBaseline, Tuned,
    Tuner, Tuning,
};

use super::{BaselineChecks, Trained, analysis, baselines, data, ladder, runs, train, tuning};
use crate::Runner;

/// What is asked of a folder that is resumed. The default asks only that it be finished.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Revision {
    /// Extends a run to this many pairs for each pairing; or a tuning, a placement or a new baseline to this many.
    pub pairs: Option<u64>,
    /// Extends a data set from self-play to this many games.
    pub games: Option<u64>,
    /// Extends a training to this many generations.
    pub generations: Option<u32>,
    /// Adds these players to a run. Only their games are played, and their relative paths start from the working
    /// folder. An old player that is gone, or whose files have changed, keeps its results and retires.
    pub add: Vec<PlayerSpec>,
    /// Adds values to a run's sweep, or a sweep for the players in `add`.
    pub sweep: Vec<Sweep>,
    /// The names of the players of a run who are to play no more.
    pub retire: Vec<String>,
    /// Plays a run on until its 95% intervals are within this many Elo; with `add`, until the newcomers' are.
    pub error: Option<f64>,
    /// Makes a run [adaptive](crate::Experiment::adaptive) from now on.
    pub adaptive: bool,
    /// The seed that the work must have.
    pub seed: Option<u64>,
    /// The board that it must have.
    pub variant: Option<Variant>,
    /// Whether it must have the half-disc rule.
    pub half_disc: bool,
}

impl Revision {
    pub(crate) fn apply(&self, conditions: &mut Conditions) {
        conditions.seed = self.seed.unwrap_or(conditions.seed);
        conditions.variant = self.variant.unwrap_or(conditions.variant);
        conditions.half_disc |= self.half_disc;
    }

    fn revise(&self, settings: &mut impl Conditioned) {
        settings.revise_conditions(|conditions| self.apply(conditions));
    }

    fn growth(&self) -> Growth {
        let Self { add, sweep, retire, pairs, error, adaptive, .. } = self.clone();
        Growth { add, sweep, retire, pairs, error, adaptive }
    }

    /// An error if it asks for more of anything but `unit`.
    fn allow_only(&self, unit: Option<&str>, format: &str) -> Result<()> {
        if format != "run" && self.growth() != (Growth { pairs: self.pairs, ..Growth::default() }) {
            return Err(Error::bad_input(format!(
                "it holds a {format}, and only a run takes players, a sweep, an error or adaptive pairing"
            )));
        }
        let asked = [
            ("pairs", self.pairs.is_some()),
            ("games", self.games.is_some()),
            ("generations", self.generations.is_some()),
        ];
        match (asked.iter().find(|&&(name, is_asked)| is_asked && Some(name) != unit), unit) {
            (None, _) => Ok(()),
            (Some((name, _)), Some(unit)) => {
                Err(Error::bad_input(format!("a {format} is extended by {unit}, not by {name}")))
            }
            (Some((name, _)), None) => Err(Error::bad_input(format!("this {format} takes no {name}"))),
        }
    }
}

/// The result of whichever job a folder held.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Outcome {
    /// That of [`play`](crate::play).
    Run(Box<Summary>),
    /// That of [`dataset`](crate::dataset).
    Dataset(datasets::Summary),
    /// That of [`train`].
    Training(Trained),
    /// That of [`tune`](crate::tune).
    Tuning(Box<Tuned>),
    /// That of [`ladder`](crate::ladder).
    Placement(Placement),
    /// That of [`save_baseline`](crate::save_baseline), or of renewing one.
    SavedBaseline(SavedBaseline),
    /// That of [`check_baselines`](crate::check_baselines).
    CheckedBaseline(BaselineChecks),
    /// That of [`analyze`](crate::analyze).
    Analysis(Box<Analysis>),
}

/// Goes on with the work in a folder, however it ended, or extends it. The folder then holds what it would if
/// the work had been that large from the start and had never stopped. A change to its settings, its openings
/// or its players' files is refused.
///
/// ```
/// use flankbench::{Outcome, Plan, Revision, Runner};
///
/// let folder = tempfile::tempdir()?;
/// flankbench::dataset(Plan::selfplay(["random".parse()?], 20), folder.path(), &Runner::default())?;
/// let mut more = Revision::default();
/// more.games = Some(50);
/// let Outcome::Dataset(set) = flankbench::resume(folder.path(), &more, &Runner::default())? else { panic!() };
/// assert_eq!(set.counts.games, 50);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn resume(folder: &Path, revision: &Revision, runner: &Runner) -> Result<Outcome> {
    let executor = &runner.executor();
    let Executor { registry, workers, .. } = executor;
    let Revision { pairs, games, generations, .. } = *revision;
    Placing::migrate(folder, executor, &mut runner.listener())?;
    let format = Stamp::of(folder)?.format;
    let allow_only =
        |unit| revision.allow_only(unit, &format).map_err(|error| error.within(folder.display()));
    match &*format {
        "run" => {
            allow_only(Some("pairs"))?;
            let revise = |experiment: &mut arena::Experiment| revision.revise(experiment);
            let run = arena::Run::grow(folder, revise, revision.growth(), registry, workers)?;
            Ok(Outcome::Run(runs::finish(run, runner)?.into()))
        }
        datasets::FOLDER_FORMAT => {
            allow_only(Some("games"))?;
            let revise = |plan: &mut datasets::Plan| {
                revision.revise(plan);
                plan.games = games.unwrap_or(plan.games);
            };
            data::finish(datasets::Run::revised(folder, revise, registry, workers)?, runner)
                .map(Outcome::Dataset)
        }
        flankbench_training::FOLDER_FORMAT => {
            allow_only(Some("generations"))?;
            let revise = |recipe: &mut flankbench_training::Recipe| {
                revision.revise(recipe);
                recipe.generations = generations.unwrap_or(recipe.generations);
            };
            train(folder, revise, runner).map(Outcome::Training)
        }
        Tuner::FORMAT => {
            allow_only(Some("pairs"))?;
            let revise = |tuning: &mut Tuning| {
                revision.revise(tuning);
                tuning.pairs = pairs.unwrap_or(tuning.pairs);
            };
            Ok(Outcome::Tuning(tuning::finish(Resumable::resume(folder, revise, executor)?, runner)?.into()))
        }
        Placing::FORMAT => {
            allow_only(Some("pairs"))?;
            let revise = |recipe: &mut PlacementRecipe| {
                revision.revise(recipe);
                recipe.pairs = pairs.unwrap_or(recipe.pairs);
            };
            ladder::finish(Placing::resume(folder, revise, executor)?, runner).map(Outcome::Placement)
        }
        Replay::FORMAT => {
            allow_only(Some("pairs"))?;
            let revise = |task: &mut BaselineTask| {
                Replay::size(task).into_iter().for_each(|size| *size = pairs.unwrap_or(*size));
            };
            // A request that is refused must leave the manifest as it is.
            let task = Replay::stored_settings(folder)?;
            if task.is_of_a_file() {
                allow_only(None)?;
            }
            revision.confirm(&task.conditions()?, folder)?;
            let replay = Journaled::<Replay>::resume(folder, revise, executor)?;
            Ok(match baselines::finish(replay, runner)? {
                BaselineOutcome::Saved(saved) => Outcome::SavedBaseline(saved),
                BaselineOutcome::Checked(check) => Outcome::CheckedBaseline(BaselineChecks::of(vec![check])),
            })
        }
        Analyzing::FORMAT if Stamp::of(folder)?.format_version == 1 => {
            Err(Error::bad_input("this analysis does not name its files, so it has to be made anew")
                .within(folder.display()))
        }
        Analyzing::FORMAT => {
            allow_only(None)?;
            let revise = |request: &mut Request| revision.apply(&mut request.conditions);
            analysis::finish(Journaled::resume(folder, revise, executor)?, runner)
                .map(Box::new)
                .map(Outcome::Analysis)
        }
        other => Err(Error::bad_input(format!("{}: a {other} cannot be resumed", folder.display()))),
    }
}

impl Revision {
    /// An error if the work in a folder has another seed or other rules.
    pub(crate) fn confirm(&self, conditions: &Conditions, folder: &Path) -> Result<()> {
        let mut asked = conditions.clone();
        self.apply(&mut asked);
        let change = flankbench_job::difference(conditions, &asked);
        change.map_or(Ok(()), |change| Err(flankbench_job::Folder::other_work(folder, change)))
    }
}

/// Sets up, on a worker of a cluster, the work that has this name.
pub fn share(name: &str, parcel: &str, runner: &Runner) -> Result<Share> {
    let share = match name {
        arena::Schedule::NAME => flankbench_job::share::<arena::Schedule>,
        datasets::Schedule::NAME => flankbench_job::share::<datasets::Schedule>,
        Pairs::NAME => flankbench_job::share::<Pairs>,
        Judging::NAME => flankbench_job::share::<Judging>,
        _ => return Err(Error::failed(format!("it knows no work called `{name}`"))),
    };
    share(parcel, &runner.executor())
}
