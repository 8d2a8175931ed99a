//! A data set under way.

mod journal;
mod resume;
mod threads;

use std::{
    collections::HashSet,
    ops::Range,
    path::Path,
    sync::{Arc, atomic::AtomicBool},
    time::{Duration, Instant},
};

use flankbench_arena::{Error, Folder, Result, Workers};
use flankbench_players::Registry;
use journal::Journal;

use crate::{
    Batch, Dataset, Plan, Schedule, Shard, Summary, fingerprint::Fingerprints, manifest::Manifest,
    shard::ShardWriter, sieve::Sieve, summary::repeats, survey::Survey,
};

/// A killed run loses about this much work.
const SAVE_EVERY: Duration = Duration::from_secs(1);
/// Enough to see that a set-up repeats itself, long before it has finished.
const FIRST_GAMES: usize = 100;

/// A data set that is being written, with the games that are committed so far.
pub struct Run {
    schedule: Arc<Schedule>,
    folder: Folder,
    set: Dataset,
    /// The committed games that are in no shard yet.
    pending: Batch,
    journal: Journal,
    /// How many shards the manifest on the disk lists, if that is known.
    saved_shards: Option<usize>,
    sieve: Option<Sieve>,
    /// Set while a shard is being cut: after a failure there, the sieve knows games that no shard has.
    is_spoilt: bool,
    first_games: Vec<u64>,
    warnings: Vec<String>,
    stop: Arc<AtomicBool>,
    began: Instant,
    next_save: Instant,
}

impl Run {
    /// Checks everything that can be checked before the first game, and then takes the folder `out`,
    /// which must be new or empty.
    pub fn start(plan: Plan, registry: &Registry, workers: &Workers, out: &Path) -> Result<Self> {
        let began = Instant::now();
        Folder::check_unused(out)?;
        let schedule = Schedule::new(plan, registry, workers)?;
        let manifest = Manifest::new(&schedule)?;
        let folder = Folder::create(out)?;
        folder.write_manifest(&manifest)?;
        Ok(Self::of(schedule, folder, Dataset::new(out, manifest), workers, began))
    }

    fn of(schedule: Schedule, folder: Folder, set: Dataset, workers: &Workers, began: Instant) -> Self {
        let next = set.cuts.get(set.shards().len()).map_or(set.plan().games, |cut| cut.games.start);
        Self {
            schedule: Arc::new(schedule),
            folder,
            pending: Batch { games: next..next, ..Batch::default() },
            journal: Journal::new(&set.path, set.plan()),
            saved_shards: None,
            sieve: Sieve::of(set.plan()),
            set,
            is_spoilt: false,
            first_games: Vec::new(),
            warnings: Vec::new(),
            stop: workers.stop.clone(),
            began,
            next_save: Instant::now() + SAVE_EVERY,
        }
    }

    /// What is to be played.
    pub fn schedule(&self) -> &Schedule {
        &self.schedule
    }

    /// The games that are still to be committed.
    pub fn remaining(&self) -> Range<u64> {
        self.pending.games.end..self.set.plan().games
    }

    /// A warning, as soon as the first games show that they repeat each other.
    pub fn early_warning(&self) -> Option<String> {
        let games = self.first_games.first_chunk::<FIRST_GAMES>()?;
        repeats(HashSet::from(*games).len() as u64, FIRST_GAMES as u64, self.set.plan().files.is_empty())
    }

    fn survey_part(&self) -> Survey {
        self.set.manifest.survey.as_ref().map(Survey::part).unwrap_or_default()
    }

    /// Adds the games that come next, and writes every shard that they complete.
    pub fn commit(&mut self, batch: Batch) -> Result<()> {
        let (Batch { games, entries, forfeits }, remaining) = (&batch, self.remaining());
        if self.is_spoilt {
            return Err(Error::failed("a shard could not be written; resume the data set from its folder"));
        }
        let is_whole = games.end.checked_sub(games.start) == Some((entries.len() + forfeits.len()) as u64);
        if games.start != remaining.start || games.end > remaining.end || !is_whole {
            return Err(Error::bad_input(format!(
                "games {remaining:?} remain, so games {games:?} cannot come next"
            )));
        }
        if self.first_games.len() < FIRST_GAMES {
            let mut fingerprints = Fingerprints::new(self.set.plan().variant);
            let first = entries.iter().take(FIRST_GAMES);
            self.first_games.extend(first.map(|entry| fingerprints.game(entry, &self.set.layout.actions)));
        }
        if let Some((game, log)) = forfeits
            .first()
            .filter(|_| self.set.manifest.counts.forfeits == 0 && self.pending.forfeits.is_empty())
        {
            self.warnings.push(format!("The first forfeit was in game {game}: {log}"));
        }
        self.pending.append(batch);
        self.cut_shards()?;
        self.save_if_due()
    }

    fn cut_shards(&mut self) -> Result<()> {
        let (schedule, cuts, committed) =
            (self.schedule.clone(), self.set.cuts.clone(), self.pending.games.end);
        for cut in cuts[self.set.shards().len()..].iter().take_while(|cut| cut.games.end <= committed) {
            let forfeits = self.pending.forfeits.iter().filter(|(game, _)| cut.games.contains(game)).count();
            let mut part = self.survey_part();
            let entries = &mut self.pending.entries[..cut.games.clone().count() - forfeits];
            self.is_spoilt = true;
            let mut writer = ShardWriter::new(&schedule.layout, self.folder.path(), schedule.simd);
            let shard = writer.write(cut, entries, self.sieve.as_mut(), &mut part, &self.stop)?;
            self.is_spoilt = false;
            self.list(shard, &part);
        }
        Ok(())
    }

    /// Puts the next shard in the manifest, and forgets its games.
    fn list(&mut self, shard: Shard, part: &Survey) {
        let (index, pending) = (self.set.shards().len(), &mut self.pending);
        let end = self.set.cuts[index].games.end;
        pending.entries.drain(..pending.entries.len().min(shard.counts.games as usize));
        pending.forfeits.retain(|&(game, _)| game >= end);
        pending.games = end..end.max(pending.games.end);
        self.set.manifest.push(shard, part, index + 1 == self.set.cuts.len());
    }

    fn save_if_due(&mut self) -> Result<()> {
        if Instant::now() >= self.next_save { self.save() } else { Ok(()) }
    }

    fn save(&mut self) -> Result<()> {
        let began = Instant::now();
        // The manifest comes first, since the journal forgets the games of the shards that it lists.
        if self.saved_shards != Some(self.set.shards().len()) {
            self.folder.write_manifest(&self.set.manifest)?;
            self.saved_shards = Some(self.set.shards().len());
        }
        self.journal.save(&self.pending)?;
        // However long the manifest is, saving takes no more than a twentieth of the time.
        self.next_save = Instant::now() + SAVE_EVERY.max(20 * began.elapsed());
        Ok(())
    }

    /// Saves what is committed, whether or not that is all.
    pub fn finish(&mut self) -> Result<Summary> {
        self.save()?;
        let mut summary = Summary::of(&self.set);
        summary.seconds = self.began.elapsed().as_secs_f64();
        summary.warnings.extend_from_slice(&self.warnings);
        if let Some(import) = &self.schedule.import {
            summary.skipped = import.skipped;
            summary.warnings.extend_from_slice(&import.warnings);
        }
        Ok(summary)
    }
}
