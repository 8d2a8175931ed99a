//! Saving, renewing or checking the baseline in a file, as a job that can be resumed.

use std::path::{Path, PathBuf};

use flankbench_games::{ClockUse, Conditioned, Conditions};
use flankbench_job::{
    Error, Executor, Folder, Hashes, Job, Journal, Listener, Result, Resumable, absolute, hash,
};
use flankbench_players::PlayerSpec;
use serde::{Deserialize, Serialize};

use super::{Baseline, BaselineRecipe, Comparison, Replay};
use crate::pairs::PlayedPair;

/// What is to be done with the baseline in a file.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct BaselineTask {
    /// The folder from which the file and the relative paths in its specs start.
    folder: PathBuf,
    file: PathBuf,
    /// The player, unless it is the one that was saved.
    pub(super) player: Option<PlayerSpec>,
    /// The signature of the baseline that a renewal replaces.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    replaces: Option<String>,
    #[serde(flatten)]
    pub(super) action: Action,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(tag = "action", rename_all = "lowercase")]
pub(super) enum Action {
    Save {
        opponent: PlayerSpec,
        pairs: u64,
        conditions: Conditions,
    },
    #[default]
    Renew,
    Check {
        tolerance: Option<f64>,
    },
}

/// How a [`BaselineTask`] ended.
#[derive(Clone, Debug)]
pub enum BaselineOutcome {
    /// The file was written.
    Saved(SavedBaseline),
    /// The games were compared with it.
    Checked(CheckedBaseline),
}

impl BaselineOutcome {
    /// The file that was written, if one was.
    pub fn saved(self) -> Option<SavedBaseline> {
        if let Self::Saved(saved) = self { Some(saved) } else { None }
    }

    /// The comparison, if one was made.
    pub fn checked(self) -> Option<CheckedBaseline> {
        if let Self::Checked(checked) = self { Some(checked) } else { None }
    }
}

/// A baseline that has been written. It serializes as the command's JSON.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct SavedBaseline {
    /// Its file.
    pub file: String,
    /// The player.
    pub player: PlayerSpec,
    /// Whom it played.
    pub opponent: PlayerSpec,
    /// The pairs played.
    pub pairs: u64,
    /// The player's share of the points.
    pub score: f64,
    /// A hash of every game's moves and node count.
    pub signature: String,
    /// How the player used its clock, if it had one.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub clocks: Vec<ClockUse>,
    /// What will limit the worth of later checks.
    pub warnings: Vec<String>,
}

/// A baseline that has been checked. It serializes as the command's JSON.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct CheckedBaseline {
    /// Its file.
    pub file: String,
    /// What was found.
    #[serde(flatten)]
    pub comparison: Comparison,
}

impl BaselineTask {
    /// Making a new baseline. If the recipe names no opponent, a few games are played now to find one.
    pub fn save(file: &Path, recipe: &BaselineRecipe, executor: &Executor, listen: Listener) -> Result<Self> {
        let opponent = recipe.find_opponent(executor, listen)?;
        let mut conditions = recipe.conditions();
        conditions.folder = absolute(&conditions.folder)?;
        let action = Action::Save { opponent, pairs: recipe.pairs, conditions };
        Ok(Self { action, ..Self::renew(file, Some(&recipe.player)) })
    }

    /// Recording today's play, of `player` if one is given, on the same openings against the same opponent.
    pub fn renew(file: &Path, player: Option<&PlayerSpec>) -> Self {
        Self { file: file.into(), player: player.cloned(), ..Self::default() }
    }

    /// Playing the games again, and comparing. `tolerance` is the share by which a move may take longer.
    /// Without one, speed is not measured.
    pub fn check(file: &Path, player: Option<&PlayerSpec>, tolerance: Option<f64>) -> Self {
        Self { action: Action::Check { tolerance }, ..Self::renew(file, player) }
    }

    /// The baseline's file.
    pub fn file(&self) -> &Path {
        &self.file
    }

    /// How its games are played.
    pub fn conditions(&self) -> Result<Conditions> {
        match &self.action {
            Action::Save { conditions, .. } => Ok(conditions.clone()),
            _ => Ok(self.baseline()?.conditions),
        }
    }

    /// Whether a baseline that exists decides its pairs.
    pub fn is_of_a_file(&self) -> bool {
        !matches!(self.action, Action::Save { .. })
    }

    /// The baseline, which has no games yet if it is new.
    fn baseline(&self) -> Result<Baseline> {
        match (&self.action, &self.player) {
            (Action::Save { opponent, pairs, conditions }, Some(player)) => {
                Baseline::blank([player.clone(), opponent.clone()], *pairs, conditions.clone())
            }
            _ => {
                let mut baseline = Baseline::read(&self.folder.join(&self.file))?;
                baseline.conditions.folder.clone_from(&self.folder);
                Ok(baseline)
            }
        }
    }
}

impl Replay {
    /// Does what the finished games were for: writes them to the file, or compares them with it.
    pub fn conclude(&self, executor: &Executor, listen: Listener) -> Result<BaselineOutcome> {
        let file = self.task.file.display().to_string();
        if let Action::Check { .. } = self.task.action {
            return Ok(BaselineOutcome::Checked(CheckedBaseline {
                file,
                comparison: self.compare(executor, listen)?,
            }));
        }
        let baseline = self.record(executor)?;
        let path = self.task.folder.join(&self.task.file);
        let is_ours = |old: Baseline| {
            self.task.replaces == Some(old.signature())
                || old.player == baseline.player && baseline.play.pairs.starts_with(&old.play.pairs)
        };
        if path.exists() && !is_ours(Baseline::read(&path)?) {
            return Err(Error::bad_input(
                "it has been saved or renewed since this work began, so it is left as it is",
            )
            .within(file));
        }
        baseline.write(&path)?;
        Ok(BaselineOutcome::Saved(SavedBaseline {
            file,
            pairs: baseline.pairs(),
            score: baseline.score(),
            signature: baseline.signature(),
            clocks: baseline.play.ledger.clocks(),
            warnings: baseline.warnings().into_iter().chain(baseline.play.ledger.warnings()).collect(),
            player: baseline.player,
            opponent: baseline.opponent,
        }))
    }
}

impl Resumable for Replay {
    const FORMAT: &'static str = "baseline-games";
    const VERSION: u32 = 1;

    type Settings = BaselineTask;

    fn size(task: &mut BaselineTask) -> Option<&mut u64> {
        if let Action::Save { pairs, .. } = &mut task.action { Some(pairs) } else { None }
    }

    fn new(mut task: BaselineTask, begun: Option<&Path>, executor: &Executor) -> Result<Self> {
        task.folder = absolute(&task.folder)?;
        let baseline = task.baseline()?;
        if begun.is_none() && matches!(task.action, Action::Renew) {
            task.replaces = Some(baseline.signature());
        }
        Self::of(task, baseline, executor)
    }

    fn settings(&self) -> &BaselineTask {
        &self.task
    }

    fn hashes(&self) -> Result<Hashes> {
        // The openings are the origins of the journal's entries, so that there can be more of them later.
        let lineup = self.work.lineup();
        let mut hashes = lineup.hashes()?;
        hashes.remove("the openings");
        let mut conditions = lineup.conditions.clone();
        conditions.folder.clear();
        let game = serde_json::to_string(&(Vec::from_iter(lineup.specs()), conditions));
        hashes.insert("the baseline".into(), hash(game.map_err(Error::bad_input)?));
        Ok(hashes)
    }

    fn take(&mut self, folder: Folder) -> Result<()> {
        self.folder = Some(folder);
        Ok(())
    }

    fn check_repeats(&self, executor: &Executor) -> Result<()> {
        if let Some(folder) = &self.folder
            && let Some(held) = Journal::open(folder, Journal::RESULTS).read::<PlayedPair>(&self.origin(0))
            && let Some(again) = self.work.repeat(0, &[1], &executor.workers)?
            && again.games != held.games
        {
            let cause =
                "its first pair is not what this program plays, so a player has changed since it was written";
            return Err(Error::bad_input(cause).within(folder.path().join(Journal::RESULTS).display()));
        }
        Ok(())
    }
}
