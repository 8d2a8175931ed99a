//! The games that wait for their shard to fill, so that a slow player's work survives a kill.
//!
//! This is no stored format: the games of a journal that another version or another plan wrote are played again.

use std::ops::Range;

use flankbench_job::{Folder, Journal, Result};

use crate::{Batch, Plan};

pub(super) struct PendingJournal {
    journal: Journal,
    /// Ties the games to the program and the plan that they came from.
    origin: String,
    /// The games that the file holds, and how many entries they have.
    saved: Option<(Range<u64>, usize)>,
}

impl PendingJournal {
    pub fn open(folder: &Folder, plan: &Plan) -> Self {
        let origin =
            format!("{} {}", env!("CARGO_PKG_VERSION"), serde_json::to_string(plan).unwrap_or_default());
        Self { journal: Journal::open(folder, "pending.journal"), origin, saved: None }
    }

    /// The consecutive games of the file, if they begin with the game `first`.
    pub fn read(&mut self, first: u64) -> Batch {
        let mut all = Batch { games: first..first, ..Batch::default() };
        while let Some(batch) = self.journal.read::<Batch>(&self.origin) {
            if batch.games.start != all.games.end {
                return all;
            }
            all.append(batch);
        }
        self.saved = Some((all.games.clone(), all.entries.len()));
        all
    }

    /// Makes the file hold these games, by adding to it where that will do. With none, there is no file.
    pub fn save(&mut self, pending: &Batch) -> Result<()> {
        let saved =
            self.saved.take().filter(|(games, _)| games.start == pending.games.start && !games.is_empty());
        if saved.is_none() {
            self.journal.clear()?;
        }
        let (first, entries) =
            saved.map_or((pending.games.start, 0), |(games, entries)| (games.end, entries));
        if first < pending.games.end {
            let batch = Batch {
                games: first..pending.games.end,
                entries: pending.entries[entries..].to_vec(),
                forfeits: pending.forfeits.iter().filter(|&&(game, _)| game >= first).cloned().collect(),
                ..Batch::default()
            };
            self.journal.append([(self.origin.clone(), batch)])?;
        }
        self.saved = Some((pending.games.clone(), pending.entries.len()));
        Ok(())
    }
}
