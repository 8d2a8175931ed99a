//! What a run folder says about how its games came to be.

use std::{
    collections::BTreeMap,
    path::{self, Path, PathBuf},
};

use flankbench_board::Simd;
use flankbench_formats::Input;
use flankbench_players::Registry;
use serde::{Deserialize, Serialize};

use crate::{Error, Experiment, Folder, Openings, Result, Schedule, Stamp, difference};

const OPENINGS: &str = "openings.txt";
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
        let (experiment, (openings_hash, file_hashes)) = (schedule.experiment.clone(), schedule.hashes()?);
        Ok(Self {
            stamp: stamp(),
            seed: experiment.seed,
            folder: path::absolute(experiment.folder.join("."))
                .map_err(Error::failed)?
                .components()
                .collect(),
            experiment,
            openings_count: schedule.openings.games().len(),
            openings_hash,
            file_hashes,
            repeatable: schedule.is_repeatable(),
        })
    }

    pub fn read(path: &Path) -> Result<Self> {
        let mut manifest: Self = stamp().read_manifest(path)?;
        manifest.experiment.check().map_err(|error| error.within(path.join("manifest.json").display()))?;
        manifest.experiment.folder.clone_from(&manifest.folder);
        Ok(manifest)
    }

    /// The manifest comes first, since a run that was killed after it can be resumed from it alone.
    pub fn write(&self, folder: &Folder, openings: &Openings) -> Result<()> {
        folder.write_manifest(self)?;
        folder.write(OPENINGS, openings.to_text())?;
        // TOML has no room for a seed of 2⁶³ or more, and the copy is only a convenience.
        self.experiment.to_toml().map_or(Ok(()), |text| folder.write(EXPERIMENT, text))
    }

    /// Applies a request for more pairs. The folder's `experiment.toml` may make one too.
    pub fn revised(mut self, path: &Path, revise: impl FnOnce(&mut Experiment)) -> Result<Self> {
        let (old, copy) = (&self.experiment, path.join(EXPERIMENT));
        let mut new = if copy.exists() { Experiment::read(&copy)? } else { old.clone() };
        new.pairs = new.pairs.max(old.pairs);
        revise(&mut new);
        let pairs = new.pairs;
        new.pairs = pairs.min(old.pairs);
        let seed_changed =
            || (self.seed != old.seed).then(|| format!("seed was {} and is now {}", self.seed, old.seed));
        if let Some(change) = seed_changed().or_else(|| difference(old, &new)) {
            return Err(changed(path, &change));
        }
        self.experiment.pairs = pairs;
        Ok(self)
    }

    /// The schedule that the run was started with.
    pub fn schedule(&self, path: &Path, registry: &Registry, simd: Simd) -> Result<Schedule> {
        let (experiment, copy) = (self.experiment.clone(), path.join(OPENINGS));
        let schedule = if copy.exists() {
            let openings = Openings::read(Input::open(copy)?, experiment.variant)?;
            Schedule::with_openings(experiment, openings, registry, simd)?
        } else {
            Schedule::new(experiment, registry, simd)?
        };
        let (openings_hash, file_hashes) = schedule.hashes()?;
        if openings_hash != self.openings_hash {
            return Err(changed(path, "the openings differ"));
        }
        match file_hashes.iter().find(|&(file, hash)| self.file_hashes.get(file) != Some(hash)) {
            Some((file, _)) => Err(changed(path, &format!("the file {file} has changed"))),
            None => Ok(schedule),
        }
    }
}

fn changed(path: &Path, change: &str) -> Error {
    Error::bad_input(format!(
        "{}: it holds a run of another experiment: {change}; start the new one in a folder of its own",
        path.display()
    ))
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
        Some(change) => Err(changed(path, &change)),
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
