//! A data set under way.

mod journal;
mod resume;

use std::{
    collections::HashSet,
    ops::{ControlFlow, Range},
    path::Path,
    sync::{Arc, Mutex, PoisonError, atomic::AtomicBool},
    time::{Duration, Instant},
};

use flankbench_arena::{Error, Folder, Result, Workers};
use flankbench_players::Registry;

use crate::{
    Batch, Dataset, Plan, Schedule, Shard, Summary, fingerprint::Fingerprints, manifest::Manifest,
    shard::ShardWriter, sieve::Sieve, summary::repeats, survey::Survey,
};

/// The games for each thread that may wait to be committed.
const GAMES_AHEAD: u64 = 2048;
/// A killed run loses about this much work.
const SAVE_EVERY: Duration = Duration::from_secs(1);
/// Shards that take no longer are each played and written by one thread.
const QUICK_SHARD: Duration = Duration::from_secs(1);
/// Enough to see that a set-up repeats itself, long before it has finished.
const FIRST_GAMES: usize = 100;

/// A data set that is being written, with the games that are committed so far.
pub struct Run {
    schedule: Arc<Schedule>,
    folder: Folder,
    set: Dataset,
    /// The committed games that are in no shard yet.
    pending: Batch,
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

    /// Plays the remaining games, calling `progress` after every commit, and then finishes.
    /// After an error, and after an interruption, what was committed stays.
    pub fn play(&mut self, workers: &Workers, mut progress: impl FnMut(&Self)) -> Result<Summary> {
        let workers = &self.schedule.seating(workers);
        let played = self
            .play_by_game(workers, &mut progress)
            .and_then(|()| self.play_by_shard(workers, &mut progress));
        let finished = self.finish();
        played.and(finished)
    }

    /// Spreads games over the threads, until the rest is better spread shard by shard.
    fn play_by_game(&mut self, workers: &Workers, progress: &mut impl FnMut(&Self)) -> Result<()> {
        let (schedule, plan) = (self.schedule.clone(), self.set.plan());
        let is_free = self.sieve.is_none() && schedule.is_repeatable();
        if is_free && plan.is_random() && plan.exact == 0 && plan.teacher.is_none() {
            return Ok(());
        }
        let (mut shards, mut began) = (self.set.shards().len(), Instant::now());
        workers.in_order(
            self.remaining(),
            GAMES_AHEAD,
            || schedule.seats(),
            |seats, games, stop| seats.play_games(games, stop),
            |batch| {
                self.commit(batch)?;
                progress(self);
                if self.set.shards().len() > shards {
                    let is_quick = began.elapsed() * workers.threads as u32 <= QUICK_SHARD;
                    (shards, began) = (self.set.shards().len(), Instant::now());
                    if is_free && is_quick && self.set.cuts.len() - shards >= 4 * workers.threads {
                        return Ok(ControlFlow::Break(()));
                    }
                }
                Ok(ControlFlow::Continue(()))
            },
        )
    }

    /// Lets the threads write too, which for fast players is half of the work.
    fn play_by_shard(&mut self, workers: &Workers, progress: &mut impl FnMut(&Self)) -> Result<()> {
        let (schedule, cuts, folder) = (self.schedule.clone(), self.set.cuts.clone(), self.set.path.clone());
        let empty_part = Mutex::new(self.survey_part());
        let empty_part = || empty_part.lock().unwrap_or_else(PoisonError::into_inner);
        workers.in_order(
            self.set.shards().len() as u64..cuts.len() as u64,
            4,
            || {
                (
                    schedule.seats(),
                    Batch::default(),
                    ShardWriter::new(&schedule.layout, &folder, schedule.simd),
                )
            },
            |(seats, batch, writer), shards, stop| {
                let write = |shard| {
                    let (cut, mut part) = (&cuts[shard as usize], empty_part().clone());
                    seats.fill(batch, cut.games.clone(), stop)?;
                    Ok((writer.write(cut, &mut batch.entries, None, &mut part, stop)?, part))
                };
                shards.map(write).collect::<Result<Vec<_>>>()
            },
            |shards| {
                shards.into_iter().for_each(|(shard, part)| self.list(shard, &part));
                *empty_part() = self.survey_part();
                self.save_if_due()?;
                progress(self);
                Ok(ControlFlow::Continue(()))
            },
        )
    }

    fn survey_part(&self) -> Survey {
        self.set.manifest.survey.as_ref().map(Survey::part).unwrap_or_default()
    }

    /// Adds the games that come next, and writes every shard that they complete.
    pub fn commit(&mut self, batch: Batch) -> Result<()> {
        let (Batch { games, entries, forfeits }, remaining) = (batch, self.remaining());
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
        self.pending.games.end = games.end;
        self.pending.entries.extend(entries);
        self.pending.forfeits.extend(forfeits);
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
        journal::write(&self.folder, &self.set.manifest, &self.pending)?;
        self.folder.write_manifest(&self.set.manifest)?;
        // However long the manifest is, saving takes no more than a fiftieth of the time.
        self.next_save = Instant::now() + SAVE_EVERY.max(50 * began.elapsed());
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
