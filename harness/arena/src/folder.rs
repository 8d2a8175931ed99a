//! Folders of results, which one process at a time may write.

use std::{
    collections::BTreeMap,
    fs::{self, File, TryLockError},
    io,
    path::{self, Path, PathBuf},
};

use flankbench_players::Entrant;
use flankbench_text::{Place, read_to_string, write_atomically};
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use sha2::{Digest, Sha256};

use crate::{Error, Result};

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
        let (found, place) = (Self::of(folder)?, Place::new(folder.display()));
        if found.format != self.format {
            return Err(place.error(format!("it holds a {}, not a {}", found.format, self.format)).into());
        }
        if found.format_version > self.format_version {
            let (format, version, program) = (found.format, found.format_version, found.program_version);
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
            "it has no manifest.json, so flankbench did not make it"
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
        let is_hidden = |entry: &fs::DirEntry| entry.file_name().to_string_lossy().starts_with('.');
        let cause = match fs::read_dir(path).map(|entries| entries.flatten().all(|entry| is_hidden(&entry))) {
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
        let lock = File::options()
            .create(true)
            .append(true)
            .open(path.join(LOCK))
            .map_err(|error| unwritable(path, &error))?;
        match lock.try_lock() {
            Err(TryLockError::WouldBlock) => {
                Err(Error::failed(format!("{}: another flankbench is writing this folder", path.display())))
            }
            // Some network file systems have no locks, and their users still want to run.
            Ok(()) | Err(TryLockError::Error(_)) => Ok(Self { path: path.to_owned(), _lock: lock }),
        }
    }

    /// Where it is.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Writes a file in it, all or nothing.
    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> Result<()> {
        Ok(write_atomically(self.path.join(name), contents)?)
    }

    /// Writes `manifest.json`, which should hold a flattened [`Stamp`].
    pub fn write_manifest(&self, manifest: &impl Serialize) -> Result<()> {
        self.write(MANIFEST, serde_json::to_string_pretty(manifest).map_err(Error::bad_input)? + "\n")
    }
}

pub(crate) fn unwritable(path: &Path, error: &io::Error) -> Error {
    Place::new(path.display()).unwritable(error).into()
}

/// The SHA-256 of some bytes, in hexadecimal.
pub fn hash(bytes: impl AsRef<[u8]>) -> String {
    format!("{:x}", Sha256::digest(bytes))
}

/// The SHA-256 of a file, in hexadecimal.
pub fn file_hash(path: &Path) -> Result<String> {
    let mut hash = Sha256::new();
    let copied = File::open(path).and_then(|mut file| io::copy(&mut file, &mut hash));
    copied.map_err(|error| Place::new(path.display()).unreadable(error))?;
    Ok(format!("{:x}", hash.finalize()))
}

/// The SHA-256 of each file on which these players depend, by its path from `folder`. The names are the
/// same however that folder is spelled.
pub fn player_file_hashes<'a>(
    entrants: impl IntoIterator<Item = &'a Entrant>,
    folder: &Path,
) -> Result<BTreeMap<String, String>> {
    let folder = path::absolute(folder.join(".")).map_err(Error::failed)?;
    let files = entrants.into_iter().flat_map(Entrant::files).map(|path| {
        let whole = path::absolute(path).map_err(Error::failed)?;
        Ok((whole.strip_prefix(&folder).unwrap_or(&whole).display().to_string(), file_hash(path)?))
    });
    files.collect()
}
