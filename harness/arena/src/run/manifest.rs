//! What a run folder says about how its games came to be.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
};

use flankbench_board::Simd;
use flankbench_games::{Conditioned, Openings};
use flankbench_job::{Folder, Result, Stamp, absolute, difference};
use flankbench_players::Registry;
use serde::{Deserialize, Serialize};

use crate::{Experiment, Schedule};

const EXPERIMENT: &str = "experiment.toml";

#[derive(Serialize, Deserialize)]
pub(super) struct Manifest {
    #[serde(flatten)]
    pub stamp: Stamp,
    seed: u64,
    pub experiment: Experiment,
    /// Where the experiment's relative paths start.
    folder: PathBuf,
    pub openings_count: usize,
    /// Of `openings.txt`: the whole list, in the order of the rounds.
    openings_hash: String,
    /// Of the files on which players depend.
    file_hashes: BTreeMap<String, String>,
    pub repeatable: bool,
}

fn stamp() -> Stamp {
    Stamp::new("run", 1)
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
        })
    }

    pub fn read(path: &Path) -> Result<Self> {
        stamp().read_manifest::<Self>(path)?.checked(path)
    }

    fn checked(mut self, path: &Path) -> Result<Self> {
        self.experiment.check().map_err(|error| error.within(path.join("manifest.json").display()))?;
        self.experiment.folder.clone_from(&self.folder);
        Ok(self)
    }

    /// The manifest comes first, since a run that was killed after it can be resumed from it alone.
    pub fn write(&self, folder: &Folder, openings: &Openings) -> Result<()> {
        folder.write_manifest(self)?;
        openings.keep_in(folder)?;
        // TOML has no room for a seed of 2⁶³ or more, and the copy is only a convenience.
        self.experiment.to_toml().map_or(Ok(()), |text| folder.write(EXPERIMENT, text))
    }

    /// Takes a folder, and applies a request for more pairs. The folder's `experiment.toml` may make one too.
    pub fn reopen(path: &Path, revise: impl FnOnce(&mut Experiment)) -> Result<(Folder, Self)> {
        let (folder, manifest) = Folder::reopen::<Self>(path, &stamp())?;
        let mut manifest = manifest.checked(path)?;
        let old = &mut manifest.experiment;
        let copy = path.join(EXPERIMENT);
        let mut new = if copy.exists() { Experiment::read(&copy)? } else { old.clone() };
        new.pairs = new.pairs.max(old.pairs);
        revise(&mut new);
        old.pairs = old.pairs.max(new.pairs);
        if manifest.seed != old.seed {
            return Err(Folder::other_work(
                path,
                format!("seed was {} and is now {}", manifest.seed, old.seed),
            ));
        }
        folder.refuse_other_settings(&*old, &new)?;
        Ok((folder, manifest))
    }

    /// The schedule that the run was started with.
    pub fn schedule(&self, path: &Path, registry: &Registry, simd: Simd) -> Result<Schedule> {
        let openings = self.experiment.conditions().load_openings(Some(path))?;
        let schedule = Schedule::with_openings(self.experiment.clone(), openings, registry, simd)?;
        let (openings_hash, file_hashes) = schedule.hashes()?;
        if openings_hash != self.openings_hash {
            return Err(Folder::other_work(path, "the openings differ"));
        }
        match file_hashes.iter().find(|&(file, hash)| self.file_hashes.get(file) != Some(hash)) {
            Some((file, _)) => Err(Folder::other_work(path, format!("the file {file} has changed"))),
            None => Ok(schedule),
        }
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
            new.pairs = old.experiment.pairs;
            new
        })
    };
    match Manifest::read(path).ok().and_then(other) {
        Some(change) => Err(Folder::other_work(path, change)),
        None => Folder::check_unused(path),
    }
}

/// What the user should know about how `pairs` pairs were set up.
pub(super) fn remarks(experiment: &Experiment, openings: usize, repeatable: bool, pairs: u64) -> Vec<String> {
    let rounds = pairs.div_ceil(experiment.pairings().len() as u64);
    let mut remarks = Vec::new();
    if rounds > openings as u64 && experiment.openings != "none" {
        remarks.push(format!(
            "The list ran out: its {openings} openings were used again to make {rounds} pairs a pairing."
        ));
    }
    if !repeatable {
        remarks
            .push("Clocks or outside engines take part, so another run may not give the same games.".into());
    }
    remarks
}
