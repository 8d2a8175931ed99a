//! The games that wait for their shard to fill, so that a slow player's work survives a kill.
//!
//! Each line is a seal and a batch. This is no stored format: a line that was cut off, or that
//! another version or another plan wrote, is ignored, and its games are played again.

use std::{
    fs::{self, File},
    io::{BufRead, BufReader, ErrorKind, Write},
    ops::Range,
    path::{Path, PathBuf},
};

use flankbench_arena::{Error, Result, hash};
use flankbench_text::{AtomicFile, Place};

use crate::{Batch, Plan};

pub(super) struct Journal {
    path: PathBuf,
    /// Ties the games to the program and the plan that they came from.
    origin: String,
    /// The games that this process has put in the file, and how many entries they have.
    saved: Option<(Range<u64>, usize)>,
}

impl Journal {
    pub fn new(folder: &Path, plan: &Plan) -> Self {
        let origin =
            format!("{} {}", env!("CARGO_PKG_VERSION"), serde_json::to_string(plan).unwrap_or_default());
        Self { path: folder.join("pending.journal"), origin, saved: None }
    }

    fn seal(&self, batch: &str) -> String {
        hash(format!("{} {}", self.origin, hash(batch)))
    }

    /// Makes the file hold these games, by adding to it where that will do. With none, there is no file.
    pub fn save(&mut self, pending: &Batch) -> Result<()> {
        let place = Place::new(self.path.display());
        let saved = self.saved.take().filter(|(games, _)| games.start == pending.games.start);
        if pending.games.is_empty() {
            let removed = fs::remove_file(&self.path)
                .or_else(|error| if error.kind() == ErrorKind::NotFound { Ok(()) } else { Err(error) });
            return Ok(removed.map_err(|error| place.unwritable(error))?);
        }
        let (first, entries) =
            saved.as_ref().map_or((pending.games.start, 0), |(games, entries)| (games.end, *entries));
        let batch = Batch {
            games: first..pending.games.end,
            entries: pending.entries[entries..].to_vec(),
            forfeits: pending.forfeits.iter().filter(|&&(game, _)| game >= first).cloned().collect(),
        };
        let batch = serde_json::to_string(&batch).map_err(Error::failed)?;
        let write = |file: &mut dyn Write| writeln!(file, "{} {batch}", self.seal(&batch));
        if saved.is_some() {
            let file = File::options().create(true).append(true).open(&self.path);
            file.and_then(|mut file| write(&mut file)).map_err(|error| place.unwritable(error))?;
        } else {
            let mut file = AtomicFile::create(&self.path)?;
            write(&mut file).map_err(|error| place.unwritable(error))?;
            file.commit_without_waiting()?;
        }
        self.saved = Some((pending.games.clone(), pending.entries.len()));
        Ok(())
    }

    /// The consecutive games of the file, if they begin with the game `first`.
    pub fn read(&self, first: u64) -> Batch {
        let mut all = Batch { games: first..first, ..Batch::default() };
        let lines = File::open(&self.path)
            .into_iter()
            .flat_map(|file| BufReader::new(file).lines().map_while(|line| line.ok()));
        for line in lines {
            let sealed = line.split_once(' ').filter(|&(seal, batch)| seal == self.seal(batch));
            match sealed.and_then(|(_, batch)| serde_json::from_str::<Batch>(batch).ok()) {
                Some(batch) if batch.games.start == all.games.end => all.append(batch),
                _ => break,
            }
        }
        all
    }
}
