//! Starting a job in a folder, and going on with it later.

use std::path::Path;

use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::{Map, Value};

use crate::{Error, Executor, Folder, Hashes, Job, Result, Stamp};

/// A job whose manifest holds its settings, under the name of its format, and the hashes of its inputs.
pub trait Resumable: Job + Sized {
    /// The format in the stamp of its folder.
    const FORMAT: &'static str;
    /// The version of that format.
    const VERSION: u32;

    /// Everything that decides its results. Its paths must mean the same from any working folder.
    type Settings: Clone + Serialize + DeserializeOwned;

    /// The one setting that may grow, if there is one.
    fn size(settings: &mut Self::Settings) -> Option<&mut u64>;

    /// Checks all that can be checked before the first unit. `begun` is the folder of a job that is resumed.
    fn new(settings: Self::Settings, begun: Option<&Path>, executor: &Executor) -> Result<Self>;

    /// Its settings, with all that [`new`](Self::new) has settled.
    fn settings(&self) -> &Self::Settings;

    /// What else its results depend on, by names such as `the openings`.
    fn hashes(&self) -> Result<Hashes>;

    /// Keeps the folder, and counts whatever results it holds.
    fn take(&mut self, folder: Folder) -> Result<()>;

    /// Plays a little of what the folder holds again, so that the results of two builds are not mixed.
    fn check_repeats(&self, _executor: &Executor) -> Result<()> {
        Ok(())
    }

    /// Begins the job in the folder `out`, which must be new or empty. Without one, nothing is written.
    fn start(settings: Self::Settings, out: Option<&Path>, executor: &Executor) -> Result<Self> {
        out.map(Folder::check_unused).transpose()?;
        let job = Self::new(settings, None, executor)?;
        match out {
            Some(out) => settle(job, || Folder::create(out)),
            None => Ok(job),
        }
    }

    /// Begins the job in a folder that holds earlier work of its kind, in place of that.
    fn restart(settings: Self::Settings, path: &Path, executor: &Executor) -> Result<Self> {
        settle(Self::new(settings, None, executor)?, || Folder::open(path))
    }

    /// The settings of the job in a folder, which is only read.
    fn stored_settings(path: &Path) -> Result<Self::Settings> {
        Stamp::new(Self::FORMAT, Self::VERSION).read_manifest::<Manifest>(path)?.take_settings::<Self>(path)
    }

    /// Goes on with the job in a folder, however it ended. `revise` may raise its size. Any other change to
    /// its settings or its inputs is refused.
    fn resume(path: &Path, revise: impl FnOnce(&mut Self::Settings), executor: &Executor) -> Result<Self> {
        let (folder, mut stored) =
            Folder::reopen::<Manifest>(path, &Stamp::new(Self::FORMAT, Self::VERSION))?;
        let mut old = stored.take_settings::<Self>(path)?;
        let mut new = old.clone();
        revise(&mut new);
        if let Some((old, new)) = Self::size(&mut old).zip(Self::size(&mut new)) {
            *old = (*old).max(*new);
        }
        folder.refuse_other_settings(&old, &new)?;
        let mut job = Self::new(new, Some(path), executor)?;
        let manifest = Manifest::of(&job)?;
        folder.refuse_other_inputs(&stored.hashes, &manifest.hashes)?;
        job.take(folder)?;
        job.check_repeats(executor)?;
        job.folder().map(|folder| folder.write_manifest(&manifest)).transpose()?;
        Ok(job)
    }
}

fn settle<J: Resumable>(mut job: J, folder: impl FnOnce() -> Result<Folder>) -> Result<J> {
    let manifest = Manifest::of(&job)?;
    let folder = folder()?;
    // The manifest comes first, since a job that was killed after it can be resumed from it alone.
    folder.write_manifest(&manifest)?;
    job.take(folder)?;
    Ok(job)
}

#[derive(Serialize, Deserialize)]
struct Manifest {
    #[serde(flatten)]
    stamp: Stamp,
    #[serde(flatten)]
    settings: Map<String, Value>,
    hashes: Hashes,
}

impl Manifest {
    fn take_settings<J: Resumable>(&mut self, path: &Path) -> Result<J::Settings> {
        serde_json::from_value(self.settings.remove(J::FORMAT).unwrap_or_default())
            .map_err(|error| Error::bad_input(error).within(path.join("manifest.json").display()))
    }

    fn of<J: Resumable>(job: &J) -> Result<Self> {
        let settings = serde_json::to_value(job.settings()).map_err(Error::bad_input)?;
        Ok(Self {
            stamp: Stamp::new(J::FORMAT, J::VERSION),
            settings: Map::from_iter([(J::FORMAT.into(), settings)]),
            hashes: job.hashes()?,
        })
    }
}
