//! The way for fast players: each thread plays and writes whole shards, since writing is half of the work.
//!
//! It needs the folder, so it is for this machine alone, and it needs shards that do not depend on each other.

use std::{
    ops::{ControlFlow, Range},
    path::PathBuf,
    sync::{Arc, Mutex, PoisonError, atomic::AtomicBool},
    time::{Duration, Instant},
};

use flankbench_job::{Error, Executor, Folder, Job, Result, Round, Stage, Work, Workers};

use super::Run;
use crate::{Batch, Dataset, Schedule, Seats, Shard, shard::ShardWriter, split::Cut, survey::Survey};

/// Shards that take one thread no longer than this are each played and written by one.
const QUICK_SHARD: Duration = Duration::from_secs(1);

/// Watches how long shards take while their games are spread over the threads.
pub(super) struct ShardPace {
    threads: usize,
    shards: usize,
    since: Instant,
    is_quick: bool,
}

impl ShardPace {
    /// `None` if the set cannot be made shard by shard.
    fn of(run: &Run, executor: &Executor) -> Option<Self> {
        let plan = run.set.plan();
        (executor.cluster.is_none() && run.sieve.is_none() && run.schedule.lineup.is_repeatable()).then(
            || Self {
                threads: run.schedule.seating(&executor.workers).threads,
                shards: run.set.shards().len(),
                since: Instant::now(),
                is_quick: plan.is_random() && plan.exact == 0 && plan.teacher.is_none(),
            },
        )
    }

    pub fn is_quick(&self) -> bool {
        self.is_quick
    }

    /// Whether a shard that has just been written shows that the rest is better spread shard by shard.
    pub fn look_at(&mut self, set: &Dataset) -> bool {
        if set.shards().len() > self.shards {
            self.shards = set.shards().len();
            let are_many_left = set.cuts.len() - self.shards >= 4 * self.threads;
            self.is_quick = are_many_left && self.since.elapsed() * self.threads as u32 <= QUICK_SHARD;
            self.since = Instant::now();
        }
        self.is_quick
    }
}

/// A run whose units are shards.
pub(crate) struct WholeShards<'a> {
    pub run: &'a mut Run,
    work: Arc<Shards>,
}

pub(crate) struct Shards {
    schedule: Arc<Schedule>,
    cuts: Arc<[Cut]>,
    folder: PathBuf,
    /// An empty survey with the bounds of the whole one, which saves most of the surveying.
    empty_part: Mutex<Survey>,
}

impl Run {
    /// Lets the job end early if the rest is better made [by whole shards](Self::by_whole_shards).
    pub(crate) fn watch_pace(&mut self, executor: &Executor) {
        self.pace = ShardPace::of(self, executor);
    }

    /// The job that does the rest, if anything is left.
    pub(crate) fn by_whole_shards(&mut self) -> Option<WholeShards<'_>> {
        let work = Shards {
            schedule: self.work(),
            cuts: self.set.cuts.clone(),
            folder: self.set.path.clone(),
            empty_part: Mutex::new(self.survey_part()),
        };
        (!self.remaining().is_empty()).then(|| WholeShards { run: self, work: work.into() })
    }
}

impl Work for Shards {
    const NAME: &'static str = "shards";
    /// Written shards take little memory, and the threads should go on while the manifest waits for the disk.
    const AHEAD: u64 = 128;

    type Parcel = ();
    type Decision = ();
    type Worker<'a> = (&'a Self, Seats<'a>, Batch, ShardWriter<'a>);
    type Batch = Vec<(Shard, Survey)>;

    fn pack(&self) -> Result<()> {
        Err(Error::failed("shards are written by the machine that has the folder"))
    }

    fn unpack((): (), _: &Executor) -> Result<Self> {
        Err(Error::failed("shards are written by the machine that has the folder"))
    }

    fn threads(&self, workers: &Workers) -> Workers {
        self.schedule.seating(workers).with_grain(1)
    }

    fn worker(&self) -> Self::Worker<'_> {
        let writer = ShardWriter::new(&self.schedule.layout, &self.folder, self.schedule.lineup.simd);
        (self, self.schedule.seats(), Batch::default(), writer)
    }

    fn play(
        (work, seats, batch, writer): &mut Self::Worker<'_>,
        (): &(),
        shards: Range<u64>,
        stop: &AtomicBool,
    ) -> Result<Self::Batch> {
        let write = |cut: &Cut| {
            let mut part = work.empty_part.lock().unwrap_or_else(PoisonError::into_inner).clone();
            seats.fill(batch, cut.games.clone(), stop)?;
            Ok((writer.write(cut, &mut batch.entries, None, &mut part, stop)?, part))
        };
        work.cuts[shards.start as usize..shards.end as usize].iter().map(write).collect()
    }
}

impl Job for WholeShards<'_> {
    type Work = Shards;

    fn work(&self) -> Arc<Shards> {
        self.work.clone()
    }

    fn next_round(&mut self) -> Result<Option<Round<Shards>>> {
        Ok(Round::of(self.run.set.shards().len() as u64..self.work.cuts.len() as u64, ()))
    }

    fn commit(&mut self, shards: Vec<(Shard, Survey)>) -> Result<ControlFlow<()>> {
        shards.into_iter().for_each(|(shard, part)| self.run.list(shard, &part));
        *self.work.empty_part.lock().unwrap_or_else(PoisonError::into_inner) = self.run.survey_part();
        Ok(ControlFlow::Continue(()))
    }

    fn stage(&self) -> Stage<'static> {
        self.run.stage()
    }

    fn folder(&self) -> Option<&Folder> {
        self.run.folder()
    }

    fn save(&mut self) -> Result<()> {
        self.run.save()
    }
}
