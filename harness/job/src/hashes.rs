//! Fingerprints of what a job depends on.

use std::{
    collections::BTreeMap,
    fs::File,
    io::{self, BufReader},
    path::{self, Path, PathBuf},
};

use flankbench_players::Entrant;
use flankbench_text::Place;
use sha2::{Digest, Sha256};

use crate::{Error, Result};

/// The SHA-256 of some things, by their names.
pub type Hashes = BTreeMap<String, String>;

/// The SHA-256 of some bytes, in hexadecimal.
pub fn hash(bytes: impl AsRef<[u8]>) -> String {
    format!("{:x}", Sha256::digest(bytes))
}

/// The SHA-256 of a file, in hexadecimal.
pub fn file_hash(path: &Path) -> Result<String> {
    let mut hash = Sha256::new();
    let copied =
        File::open(path).and_then(|file| io::copy(&mut BufReader::with_capacity(1 << 17, file), &mut hash));
    copied.map_err(|error| Place::new(path.display()).unreadable(error))?;
    Ok(format!("{:x}", hash.finalize()))
}

/// The SHA-256 of each file on which these players depend, by its path from `folder`. The names are the
/// same however that folder is spelled.
pub fn player_file_hashes<'a>(
    entrants: impl IntoIterator<Item = &'a Entrant>,
    folder: &Path,
) -> Result<BTreeMap<String, String>> {
    let folder = absolute(folder)?;
    let files = entrants.into_iter().flat_map(Entrant::files).map(|path| {
        let whole = absolute(path)?;
        Ok((whole.strip_prefix(&folder).unwrap_or(&whole).display().to_string(), file_hash(path)?))
    });
    files.collect()
}

/// A path that means the same from any working folder. An empty one stands for that folder.
pub fn absolute(path: &Path) -> Result<PathBuf> {
    Ok(path::absolute(path.join(".")).map_err(Error::failed)?.components().collect())
}
