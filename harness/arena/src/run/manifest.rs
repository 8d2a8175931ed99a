//! What a run folder says about how its games came to be.

use std::{
    collections::HashSet,
    path::{Path, PathBuf},
};

use flankbench_board::Simd;
use flankbench_games::{Conditioned, Openings};
use flankbench_job::{Error, Folder, Hashes, Result, Stamp, absolute, difference, hash, player_file_hashes};
use flankbench_players::Registry;
use serde::{Deserialize, Serialize};

use super::growth::changed_file;
use crate::{Experiment, Schedule, league::League, plan::Plan};

const EXPERIMENT: &str = "experiment.toml";

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Manifest {
    #[serde(flatten)]
    pub stamp: Stamp,
    seed: u64,
    pub experiment: Experiment,
    /// Where the experiment's relative paths start.
    folder: PathBuf,
    openings_count: usize,
    /// Of `openings.txt`: the whole list, in the order of the rounds.
    openings_hash: String,
    /// Of the files on which players depend.
    pub file_hashes: Hashes,
    pub repeatable: bool,
    #[serde(default, skip_serializing_if = "League::is_empty")]
    pub league: League,
}

fn stamp() -> Stamp {
    Stamp::new("run", 2)
}

impl Manifest {
    pub fn new(schedule: &Schedule) -> Result<Self> {
        let experiment = schedule.experiment.clone();
        let (openings_hash, file_hashes) = schedule.hashes()?;
        Ok(Self {
            stamp: stamp(),
            seed: experiment.seed,
            folder: absolute(&experiment.folder)?,
            experiment,
            openings_count: schedule.openings().games().len(),
            openings_hash,
            file_hashes,
            repeatable: schedule.is_repeatable(),
            league: League::default(),
        })
    }

    pub fn read(path: &Path) -> Result<Self> {
        stamp().read_manifest::<Self>(path)?.checked(path)
    }

    fn checked(mut self, path: &Path) -> Result<Self> {
        let within = |error: Error| error.within(path.join("manifest.json").display());
        self.experiment.check().map_err(within)?;
        if !self.league.fits(&self.experiment) {
            return Err(within(Error::bad_input(
                "its league names players or pairings that its experiment lacks",
            )));
        }
        self.experiment.folder.clone_from(&self.folder);
        Ok(self)
    }

    /// The manifest comes first, since a run that was killed after it can be resumed from it alone.
    pub fn write(&mut self, folder: &Folder, openings: &Openings) -> Result<()> {
        // Version 1 has no sweep, no league and no end but a number of pairs. Older programs can go on with it.
        let is_plain =
            self.league.is_empty() && self.experiment.has_fixed_size() && self.experiment.sweep.is_empty();
        self.stamp.format_version = if is_plain { 1 } else { 2 };
        // After a kill, an old copy would look like a request to undo a change.
        _ = std::fs::remove_file(folder.path().join(EXPERIMENT));
        folder.write_manifest(self)?;
        openings.keep_in(folder)?;
        // TOML has no room for a seed of 2⁶³ or more, and the copy is only a convenience.
        self.experiment.to_toml().map_or(Ok(()), |text| folder.write(EXPERIMENT, text))
    }

    /// Takes a folder. It gives the larger number of pairs that `revise` or the folder's `experiment.toml` asks for.
    pub fn reopen(path: &Path, revise: impl FnOnce(&mut Experiment)) -> Result<(Folder, Self, Option<u64>)> {
        let (folder, manifest) = Folder::reopen::<Self>(path, &stamp())?;
        let manifest = manifest.checked(path)?;
        let mut old = manifest.experiment.clone();
        let copy = path.join(EXPERIMENT);
        let mut new = if copy.exists() { Experiment::read(&copy)? } else { old.clone() };
        new.pairs = new.pairs.max(old.pairs);
        revise(&mut new);
        let larger = Some(new.pairs).filter(|&pairs| pairs > old.pairs);
        old.pairs = larger.unwrap_or(old.pairs);
        if manifest.seed != old.seed {
            return Err(Folder::other_work(
                path,
                format!("seed was {} and is now {}", manifest.seed, old.seed),
            ));
        }
        folder.refuse_other_settings(&old, &new)?;
        Ok((folder, manifest, larger))
    }

    pub fn plan(&self) -> Plan {
        Plan::new(&self.experiment, self.league.clone(), self.openings_count)
    }

    /// The hashes among which those of a player's files are.
    pub fn hashes_of(&self, player: usize) -> &Hashes {
        self.league.retirement(player).map_or(&self.file_hashes, |retired| &retired.file_hashes)
    }

    /// The run's schedule, with the players who are `present` as they were when they joined. `refuse` gives the
    /// error for a player whose file has changed.
    pub fn schedule(
        &self,
        path: &Path,
        present: impl Fn(usize) -> bool,
        refuse: impl Fn(usize, String) -> Error,
        registry: &Registry,
        simd: Simd,
    ) -> Result<Schedule> {
        let Self { experiment, league, .. } = self.clone();
        let openings = experiment.conditions().load_openings(Some(path))?;
        if hash(openings.to_text()) != self.openings_hash {
            return Err(Folder::other_work(path, "the openings differ"));
        }
        let schedule = Schedule::of_league(experiment, league, openings, present, registry, simd)?;
        // Players often share a file, and a large one is slow to hash.
        let mut checked = HashSet::new();
        for (player, entrant) in schedule.lineup.entrants().iter().enumerate() {
            let known = self.hashes_of(player);
            if checked.insert((entrant.files(), known))
                && let Some(change) = changed_file(known, &player_file_hashes([entrant], &self.folder)?)
            {
                return Err(refuse(player, change));
            }
        }
        Ok(schedule)
    }
}

/// Where the relative paths of an experiment in `folder` start. That is the folder itself, unless it is a
/// run's: the copy there names its files as the run did. A file that only the run's folder has was put
/// there for the copy, and then all paths start there.
pub(crate) fn start_of_paths(folder: &Path, experiment: &Experiment) -> PathBuf {
    let Ok(Manifest { folder: origin, .. }) = stamp().read_manifest(folder) else { return folder.into() };
    let values = experiment.players.iter().flat_map(|spec| spec.options()).map(|(_, value)| value);
    let mut words = values.flat_map(|value| value.split(' ').chain([value])).chain([&*experiment.openings]);
    let is_only_here = |name: &str| folder.join(name).exists() && !origin.join(name).exists();
    if !origin.is_dir() || words.any(is_only_here) { folder.into() } else { origin }
}

/// An error if `path` holds anything. If that is a run of another experiment, it names the difference.
pub(super) fn check_unused(path: &Path, experiment: &Experiment) -> Result<()> {
    let other = |old: Manifest| {
        difference(&old.experiment, &{
            let mut new = experiment.clone();
            _ = new.fill_in_sweeps();
            new.pairs = old.experiment.pairs;
            new
        })
    };
    match Manifest::read(path).ok().and_then(other) {
        Some(change) => Err(Folder::other_work(path, change)),
        None => Folder::check_unused(path),
    }
}
