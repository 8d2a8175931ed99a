//! Folders of results, which one process at a time may write.

use std::{
    fmt::Display,
    fs::{self, File, TryLockError},
    io,
    path::{Path, PathBuf},
};

use flankbench_text::{Place, is_hidden, read_to_string, write_atomically};
use serde::{Deserialize, Serialize, de::DeserializeOwned};

use crate::{Error, Hashes, Result, difference};

const MANIFEST: &str = "manifest.json";
const LOCK: &str = ".lock";
const MOST_MANIFEST_BYTES: usize = 64 << 20;

/// A folder that this process alone may write, until it drops this or dies.
#[derive(Debug)]
pub struct Folder {
    path: PathBuf,
    _lock: File,
}

/// The first fields of every `manifest.json`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Stamp {
    /// What the folder holds, such as `run`.
    pub format: String,
    /// The version of that format.
    pub format_version: u32,
    /// The version of flankbench that made it.
    pub program_version: String,
}

impl Stamp {
    /// The stamp of this program.
    pub fn new(format: &str, format_version: u32) -> Self {
        Self { format: format.into(), format_version, program_version: env!("CARGO_PKG_VERSION").into() }
    }

    /// Reads the stamp of a folder.
    pub fn of(folder: &Path) -> Result<Self> {
        read_json(folder)
    }

    /// Reads the manifest of a folder that has this format, in this version or an earlier one.
    pub fn read_manifest<T: DeserializeOwned>(&self, folder: &Path) -> Result<T> {
        let found = Self::of(folder)?;
        let place = Place::new(folder.display());
        if found.format != self.format {
            return Err(place.error(format!("it holds a {}, not a {}", found.format, self.format)).into());
        }
        if found.format_version > self.format_version {
            let Self { format, format_version: version, program_version: program } = found;
            return Err(place
                .error(format!(
                    "{format} format {version}, from flankbench {program}, needs a newer flankbench"
                ))
                .into());
        }
        read_json(folder)
    }
}

fn read_json<T: DeserializeOwned>(folder: &Path) -> Result<T> {
    let path = folder.join(MANIFEST);
    if !path.is_file() {
        let cause = if folder.exists() {
            "it has no manifest.json, so it holds no run, data set or other stored job"
        } else {
            "there is no such folder"
        };
        return Err(Place::new(folder.display()).error(cause).into());
    }
    serde_json::from_str(&read_to_string(&path, MOST_MANIFEST_BYTES)?)
        .map_err(|error| Place::new(path.display()).error(error).into())
}

impl Folder {
    /// Takes a folder that is new or empty. Hidden files do not count.
    pub fn create(path: &Path) -> Result<Self> {
        Self::check_unused(path)?;
        fs::create_dir_all(path).map_err(|error| unwritable(path, &error))?;
        let folder = Self::open(path)?;
        // Another process may have come and gone since the first look.
        Self::check_unused(path)?;
        Ok(folder)
    }

    /// An error if `path` holds anything, without touching it.
    pub fn check_unused(path: &Path) -> Result<()> {
        let cause = match fs::read_dir(path)
            .map(|entries| entries.flatten().all(|entry| is_hidden(&entry.file_name())))
        {
            Err(_) if path.is_file() => "it is a file; name a new or empty folder".into(),
            Ok(true) | Err(_) => return Ok(()),
            Ok(false) if path.join(MANIFEST).exists() => {
                format!(
                    "it already holds results; name a new folder, or go on with `flankbench resume {}`",
                    path.display()
                )
            }
            Ok(false) => "it holds other files; name a new or empty folder".into(),
        };
        Err(Place::new(path.display()).error(cause).into())
    }

    /// Takes a folder that exists.
    pub fn open(path: &Path) -> Result<Self> {
        let in_use =
            || Error::failed(format!("{}: another flankbench is writing this folder", path.display()));
        Self::open_unless_in_use(path)?.ok_or_else(in_use)
    }

    /// The same, or `None` if another process has it.
    #[doc(hidden)]
    pub fn open_unless_in_use(path: &Path) -> Result<Option<Self>> {
        // Windows refuses to lock a file that is open only for appending.
        let lock = File::options().create(true).read(true).write(true).truncate(false).open(path.join(LOCK));
        let lock = lock.map_err(|error| unwritable(path, &error))?;
        match lock.try_lock() {
            Err(TryLockError::WouldBlock) => Ok(None),
            // Some network file systems have no locks, and their users still want to run.
            Ok(()) | Err(TryLockError::Error(_)) => Ok(Some(Self { path: path.to_owned(), _lock: lock })),
        }
    }

    /// Takes a folder of this format to go on with its work, and reads its manifest.
    #[doc(hidden)]
    pub fn reopen<M: DeserializeOwned>(path: &Path, stamp: &Stamp) -> Result<(Self, M)> {
        // The first look keeps a lock file out of a folder that is not ours.
        stamp.read_manifest::<Stamp>(path)?;
        let folder = Self::open(path)?;
        let manifest = stamp.read_manifest(path)?;
        remove_temporary_files(path);
        Ok((folder, manifest))
    }

    /// An error that names the first difference, if the work in the folder was begun with other settings.
    #[doc(hidden)]
    pub fn refuse_other_settings<S: Serialize>(&self, old: &S, new: &S) -> Result<()> {
        difference(old, new).map_or(Ok(()), |change| Err(Self::other_work(&self.path, change)))
    }

    /// The same if an input, such as a player's file, is not what it was.
    #[doc(hidden)]
    pub fn refuse_other_inputs(&self, old: &Hashes, new: &Hashes) -> Result<()> {
        match new.iter().find(|&(name, hash)| old.get(name) != Some(hash)) {
            Some((name, _)) => Err(Self::other_work(&self.path, format!("{name} changed since it began"))),
            None => Ok(()),
        }
    }

    /// The error for a request that differs from the work in a folder.
    #[doc(hidden)]
    pub fn other_work(path: &Path, change: impl Display) -> Error {
        Error::bad_input(format!("it holds other work: {change}; start the new work in a folder of its own"))
            .within(path.display())
    }

    /// The error that ended the work in it, with the command that goes on.
    #[doc(hidden)]
    pub fn with_way_on(&self, error: Error) -> Error {
        error.resumable_in(&self.path)
    }

    /// Where it is.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Writes a file in it, or in a folder within it, all or nothing.
    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> Result<()> {
        let path = self.path.join(name);
        if let Some(folder) = path.parent().filter(|&folder| folder != self.path) {
            fs::create_dir_all(folder).map_err(|error| unwritable(folder, &error))?;
        }
        Ok(write_atomically(path, contents)?)
    }

    /// Writes `manifest.json`, which should hold a flattened [`Stamp`].
    pub fn write_manifest(&self, manifest: &impl Serialize) -> Result<()> {
        self.write(MANIFEST, serde_json::to_string_pretty(manifest).map_err(Error::bad_input)? + "\n")
    }
}

/// Removes the half-written files of a process that was killed. A folder within that has a lock of its own
/// may be in use.
fn remove_temporary_files(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let path = entry.path();
        let name = entry.file_name();
        if name.to_str().is_some_and(|name| name.starts_with(".flankbench-") && name.ends_with(".tmp")) {
            _ = fs::remove_file(path);
        } else if entry.file_type().is_ok_and(|kind| kind.is_dir()) && !path.join(LOCK).exists() {
            remove_temporary_files(&path);
        }
    }
}

pub(crate) fn unwritable(path: &Path, error: &io::Error) -> Error {
    Place::new(path.display()).unwritable(error).into()
}
