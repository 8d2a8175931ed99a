//! The two ends of a cluster. Whatever joins them carries only text and bytes.

use std::{
    marker::PhantomData,
    ops::{ControlFlow, Range},
};

use serde::{Serialize, de::DeserializeOwned};

use crate::{Error, Executor, Result, Work, Workers};

/// Other machines, each of which makes a [`Share`] of the work and plays ranges of it.
pub trait Cluster: Send + Sync {
    /// Gives `hear` what the shares return for consecutive ranges of the units, in order, until it breaks.
    /// While there is nothing to give, it gives no bytes now and then, so that Ctrl-C is heard.
    fn play(&self, tasks: &Tasks, hear: &mut dyn FnMut(&[u8]) -> Result<ControlFlow<()>>) -> Result<()>;
}

/// One round for a cluster. Both ends are of one build, so none of this has a version.
pub struct Tasks<'a> {
    /// The [`Work::NAME`].
    pub name: &'static str,
    /// The [`Work::Parcel`], which is the same in every round of a job.
    pub parcel: &'a str,
    /// The [`Work::Decision`].
    pub decision: &'a str,
    /// The units to play.
    pub units: Range<u64>,
    /// The fewest units for one task, so that a network's batches are full.
    pub least: usize,
}

/// Work that is set up on a worker. It takes a decision and a range, for any number of tasks at once.
pub type Share = Box<dyn Fn(&str, Range<u64>) -> Result<Vec<u8>> + Send + Sync>;

/// The share of a parcel of work `W`.
pub fn share<W: Work>(parcel: &str, executor: &Executor) -> Result<Share> {
    let work = W::unpack(from_json(parcel)?, executor)?;
    let threads = work.threads(&executor.workers);
    Ok(Box::new(move |decision, units| {
        let decision = from_json(decision)?;
        let mut bytes = Vec::new();
        threads.in_order(
            units.clone(),
            units.end - units.start,
            || work.worker(),
            |worker, units, stop| W::play(worker, &decision, units, stop),
            |batch| {
                bytes = postcard::to_extend(&batch, std::mem::take(&mut bytes)).map_err(Error::failed)?;
                Ok(ControlFlow::Continue(()))
            },
        )?;
        Ok(bytes)
    }))
}

/// The driver's end, for one job.
pub(crate) struct Remote<'a, W> {
    cluster: &'a dyn Cluster,
    parcel: String,
    least: usize,
    workers: &'a Workers,
    work: PhantomData<W>,
}

impl<'a, W: Work> Remote<'a, W> {
    pub fn new(cluster: &'a dyn Cluster, work: &W, Executor { workers, .. }: &'a Executor) -> Result<Self> {
        let one = work.threads(&Workers::new(1, workers.simd));
        let least = one.threads * one.grain as usize;
        Ok(Self { cluster, parcel: to_json(&work.pack()?)?, least, workers, work: PhantomData })
    }

    pub fn play(
        &self,
        decision: &W::Decision,
        units: Range<u64>,
        mut commit: impl FnMut(W::Batch) -> Result<ControlFlow<()>>,
    ) -> Result<()> {
        let decision = &to_json(decision)?;
        let tasks = Tasks { name: W::NAME, parcel: &self.parcel, decision, units, least: self.least };
        self.cluster.play(&tasks, &mut |mut bytes| {
            self.workers.check()?;
            while !bytes.is_empty() {
                let (batch, rest) = postcard::take_from_bytes(bytes).map_err(Error::failed)?;
                if commit(batch)?.is_break() {
                    return Ok(ControlFlow::Break(()));
                }
                bytes = rest;
            }
            Ok(ControlFlow::Continue(()))
        })
    }
}

fn to_json(value: &impl Serialize) -> Result<String> {
    serde_json::to_string(value).map_err(Error::failed)
}

fn from_json<T: DeserializeOwned>(text: &str) -> Result<T> {
    serde_json::from_str(text).map_err(Error::failed)
}
