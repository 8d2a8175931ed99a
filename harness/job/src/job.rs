//! The two halves of a kind of job.

use std::{
    ops::{ControlFlow, Range},
    sync::{Arc, atomic::AtomicBool},
};

use serde::{Serialize, de::DeserializeOwned};

use crate::{Executor, Folder, Result, Stage, Workers};

/// The half of a job that threads and clusters do: playing numbered units, as a pure function.
pub trait Work: Sized + Send + Sync + 'static {
    /// The name by which a worker of a cluster finds this kind of work.
    const NAME: &'static str;
    /// The units for each thread that may wait to be committed.
    const AHEAD: u64 = 1024;

    /// All that another machine needs to do the work, apart from the players' files. It travels as JSON.
    type Parcel: Serialize + DeserializeOwned;
    /// What a job has decided for one round, such as who meets whom. It travels as JSON, with each task.
    type Decision: Serialize + DeserializeOwned + Sync;
    /// What one thread keeps from range to range, such as its players.
    type Worker<'a>: Send;
    /// The results of a range. It travels as `postcard`, so it may not skip or flatten fields.
    type Batch: Serialize + DeserializeOwned + Send;

    /// Describes the work for another machine.
    fn pack(&self) -> Result<Self::Parcel>;

    /// Sets the work up on that machine.
    fn unpack(parcel: Self::Parcel, executor: &Executor) -> Result<Self>;

    /// The threads that suit the work, given those that the user allows.
    fn threads(&self, workers: &Workers) -> Workers {
        workers.clone()
    }

    /// The state of one more thread.
    fn worker(&self) -> Self::Worker<'_>;

    /// Plays these units. The results depend on nothing that the worker played before.
    fn play(
        worker: &mut Self::Worker<'_>,
        decision: &Self::Decision,
        units: Range<u64>,
        stop: &AtomicBool,
    ) -> Result<Self::Batch>;
}

/// Units that can all be played at once. A job that decides nothing as it goes has only one round.
pub struct Round<W: Work> {
    /// The numbers of the units.
    pub units: Range<u64>,
    /// What was decided for them.
    pub decision: W::Decision,
}

impl<W: Work> Round<W> {
    /// A round, unless there are no units.
    pub fn of(units: Range<u64>, decision: W::Decision) -> Option<Self> {
        (!units.is_empty()).then_some(Self { units, decision })
    }
}

/// The half of a job that stays on the calling thread. It decides from committed results alone, so
/// nothing depends on which thread or machine was faster.
pub trait Job {
    /// The other half.
    type Work: Work;

    /// What is to be played.
    fn work(&self) -> Arc<Self::Work>;

    /// What comes after all that is committed, or `None` at the end.
    fn next_round(&mut self) -> Result<Option<Round<Self::Work>>>;

    /// Adds the results that come next. It may end the round early.
    fn commit(&mut self, batch: <Self::Work as Work>::Batch) -> Result<ControlFlow<()>>;

    /// How far it is.
    fn stage(&self) -> Stage<'static>;

    /// The result so far, in a few words. It is asked for a few times a second at most.
    fn standing(&self) -> String {
        String::new()
    }

    /// How many units it is likely to have in the end. It is asked for as often as the standing.
    fn expected(&self) -> Option<u64> {
        self.stage().total
    }

    /// How long it will take, once its results can tell. Only the first answer is told.
    fn forecast(&self) -> Option<String> {
        None
    }

    /// What the user of a long job should not have to wait for. Each is told once.
    fn early_warnings(&self) -> Vec<String> {
        Vec::new()
    }

    /// What the result of a unit of this round follows from, beside the settings. A journal's entry counts
    /// only while this stays the same.
    fn origin(&self, unit: u64) -> String {
        unit.to_string()
    }

    /// Its folder, if it has one.
    fn folder(&self) -> Option<&Folder>;

    /// Puts what is committed in the folder. It is called about once a second, and at any end.
    fn save(&mut self) -> Result<()> {
        Ok(())
    }
}
