//! Going on from a folder.

use std::{fs, path::Path, time::Instant};

use flankbench_arena::{Error, Folder, Result, Workers};
use flankbench_players::Registry;

use super::Run;
use crate::{Dataset, Schedule, fingerprint::Fingerprints, split::shard_folders};

impl Run {
    /// Goes on with the data set in a folder, however it ended. The first shard that is damaged or
    /// missing is made again, with all that follow it. A change to the files of its players, to its
    /// openings or to its games is refused.
    pub fn resume(path: &Path, registry: &Registry, workers: &Workers) -> Result<Self> {
        let began = Instant::now();
        Dataset::open(path)?;
        let folder = Folder::open(path)?;
        let mut set = Dataset::open(path)?;
        let refuse =
            |cause: String| Error::bad_input(format!("{}: it cannot be resumed: {cause}", path.display()));
        if set.plan().reads_standard_input() {
            return Err(refuse("its games or openings came from standard input".into()));
        }
        let schedule = Schedule::new(set.plan().clone(), registry, workers)?;
        if let Some(change) = set.manifest.change_in(&schedule)? {
            return Err(refuse(change));
        }
        let damage = keep_sound_shards(&mut set, workers)?;
        let last =
            set.shards().len().checked_sub(1).filter(|_| !set.is_complete() && schedule.is_repeatable());
        if let Some(Err(error)) =
            last.map(|last| set.play_again(last, 1, &mut schedule.seats(), &workers.stop))
        {
            workers.check()?;
            let version = &set.manifest.stamp.program_version;
            return Err(refuse(format!("{error}; flankbench {version} began the set")));
        }
        remove_temporary_files(path);

        let mut run = Self::of(schedule, folder, set, workers, began);
        run.warnings
            .extend(damage.map(|error| format!("{error}; the shards from there on were made again.")));
        run.refill_sieve(workers)?;
        run.commit(run.journal.read(run.remaining().start))?;
        Ok(run)
    }

    fn refill_sieve(&mut self, workers: &Workers) -> Result<()> {
        let Some(sieve) = self.sieve.as_mut().filter(|_| !self.set.is_complete()) else { return Ok(()) };
        let mut fingerprints = Fingerprints::new(self.set.plan().variant);
        for (index, shard) in self.set.shards().iter().enumerate() {
            workers.check()?;
            self.set.read(index, workers.simd, |game| {
                game.positions()
                    .for_each(|sample| _ = sieve.admit(fingerprints.position(&sample.board), shard.split));
            })?;
        }
        Ok(())
    }
}

/// Takes the first damaged shard and all after it off the manifest, and says what is wrong with it.
fn keep_sound_shards(set: &mut Dataset, workers: &Workers) -> Result<Option<Error>> {
    for index in 0..set.shards().len() {
        workers.check()?;
        if let Some(damage) = set.shards()[index].files.iter().find_map(|file| set.check_file(file).err()) {
            set.manifest.truncate(index);
            return Ok(Some(damage));
        }
    }
    Ok(None)
}

/// Those that a killed process left.
fn remove_temporary_files(path: &Path) {
    for file in shard_folders(path).chain([path.to_owned()]).flat_map(fs::read_dir).flatten().flatten() {
        if file
            .file_name()
            .to_str()
            .is_some_and(|name| name.starts_with(".flankbench-") && name.ends_with(".tmp"))
        {
            _ = fs::remove_file(file.path());
        }
    }
}
