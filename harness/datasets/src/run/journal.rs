//! The games that wait for their shard to fill, so that a slow player's work survives a kill.
//!
//! This is no stored format. A journal that another build or another plan wrote is ignored, and its
//! games are played again.

use std::{fs, io::ErrorKind};

use flankbench_arena::{Error, Folder, Result, hash};
use flankbench_text::Place;

use crate::{Batch, manifest::Manifest};

const NAME: &str = "pending.journal";

/// Ties the games to the program and the plan that they came from.
fn seal(manifest: &Manifest, games: &str) -> String {
    let plan = serde_json::to_string(&manifest.plan).unwrap_or_default();
    hash(format!("{} {plan} {}", env!("CARGO_PKG_VERSION"), hash(games)))
}

/// With no games waiting, there is no journal.
pub(super) fn write(folder: &Folder, manifest: &Manifest, pending: &Batch) -> Result<()> {
    if pending.games.is_empty() {
        let path = folder.path().join(NAME);
        return match fs::remove_file(&path) {
            Err(error) if error.kind() != ErrorKind::NotFound => {
                Err(Place::new(path.display()).unwritable(error).into())
            }
            _ => Ok(()),
        };
    }
    let games = serde_json::to_string(pending).map_err(Error::failed)?;
    folder.write(NAME, seal(manifest, &games) + "\n" + &games)
}

pub(super) fn read(folder: &Folder, manifest: &Manifest) -> Option<Batch> {
    let text = fs::read_to_string(folder.path().join(NAME)).ok()?;
    let (_, games) = text.split_once('\n').filter(|&(found, games)| found == seal(manifest, games))?;
    serde_json::from_str(games).ok()
}
