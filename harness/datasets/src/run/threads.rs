//! Playing a data set on this machine's threads.

use std::{
    ops::ControlFlow,
    sync::{Mutex, PoisonError},
    time::{Duration, Instant},
};

use flankbench_arena::{Result, Workers};

use super::Run;
use crate::{Batch, Summary, shard::ShardWriter};

/// The games for each thread that may wait to be committed.
const GAMES_AHEAD: u64 = 2048;
/// Written shards take little memory, and the threads should go on while the manifest waits for the disk.
const SHARDS_AHEAD: u64 = 128;
/// Shards that take no longer are each played and written by one thread.
const QUICK_SHARD: Duration = Duration::from_secs(1);

impl Run {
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
            SHARDS_AHEAD,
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
}
