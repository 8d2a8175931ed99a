//! The end of a cluster that plays.

use std::{
    collections::HashMap,
    env,
    ops::{ControlFlow, Range},
    sync::atomic::AtomicBool,
};

use flankbench_arena::{self as arena, Error, Openings, Result, Workers};
use flankbench_board::Simd;
use flankbench_datasets as datasets;
use flankbench_formats::Input;
use flankbench_players::Registry;
use pyo3::prelude::*;
use serde::Serialize;

use super::{Job, Work};
use crate::{
    call::from_json,
    error::Causes,
    players::{Functions, registry},
};

/// A job with its players loaded, which any number of tasks may play at once.
#[pyclass(frozen)]
pub struct Share {
    schedule: Schedule,
    /// The one thread that Dask gives a task.
    workers: Workers,
    causes: Causes,
}

enum Schedule {
    Pairs(Box<arena::Schedule>),
    Games(Box<datasets::Schedule>),
}

#[pymethods]
impl Share {
    #[new]
    fn new(py: Python, job: &str, functions: Functions) -> PyResult<Self> {
        let (job, workers, causes) = (from_json(job)?, Workers::new(1, Simd::best()), Causes::default());
        let registry = registry(functions, &workers, &causes);
        let schedule =
            py.detach(|| load(job, &registry, &workers)).map_err(|error| causes.exception(py, &error))?;
        Ok(Self { schedule, workers, causes })
    }

    /// The batches of some pairs of a run, or of some games of self-play, one after another.
    fn play(&self, py: Python, first: u64, end: u64) -> PyResult<Vec<u8>> {
        let played = py.detach(|| match &self.schedule {
            Schedule::Pairs(schedule) => batches(
                &schedule.seating(&self.workers),
                first..end,
                || schedule.seats(),
                arena::Seats::play_pairs,
            ),
            Schedule::Games(schedule) => batches(
                &schedule.seating(&self.workers),
                first..end,
                || schedule.seats(),
                datasets::Seats::play_games,
            ),
        });
        played.map_err(|error| self.causes.exception(py, &error))
    }
}

fn batches<S, B: Serialize + Send>(
    workers: &Workers,
    items: Range<u64>,
    seats: impl Fn() -> S + Sync,
    play: impl Fn(&mut S, Range<u64>, &AtomicBool) -> Result<B> + Sync,
) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    workers.in_order(items.clone(), items.end - items.start, seats, play, |batch| {
        bytes = postcard::to_extend(&batch, std::mem::take(&mut bytes)).map_err(Error::failed)?;
        Ok(ControlFlow::Continue(()))
    })?;
    Ok(bytes)
}

fn load(job: Job, registry: &Registry, workers: &Workers) -> Result<Schedule> {
    let Job { work, openings, relative_folder, absolute_folder, hashes } = job;
    let own_folder = env::current_dir().map_err(Error::failed)?.join(relative_folder);
    let has_own_copies = hashes.keys().all(|file| own_folder.join(file).exists());
    let folder = if has_own_copies { own_folder } else { absolute_folder.clone() };
    let openings = |variant| Openings::read(Input::from_bytes("the openings", openings), variant);
    let (found, schedule) = match work {
        Work::Pairs(mut experiment) => {
            let openings = openings(experiment.variant)?;
            experiment.folder.clone_from(&folder);
            let schedule = arena::Schedule::with_openings(experiment, openings, registry, workers.simd)?;
            (schedule.hashes()?.1, Schedule::Pairs(schedule.into()))
        }
        Work::Games(mut plan) => {
            let openings = openings(plan.variant)?;
            plan.folder.clone_from(&folder);
            let schedule = datasets::Schedule::with_openings(plan, openings, registry, workers)?;
            (schedule.hashes()?.1, Schedule::Games(schedule.into()))
        }
    };
    // A file is named from the folder if it lies in it, which a whole path may do at one end alone.
    let found: HashMap<_, _> = found.iter().map(|(file, hash)| (folder.join(file), hash)).collect();
    let is_same = |file, hash| {
        [&folder, &absolute_folder].iter().any(|from| found.get(&from.join(file)) == Some(&hash))
    };
    match hashes.iter().find(|&(file, hash)| !is_same(file, hash)) {
        Some((file, _)) => Err(Error::failed(format!("its {file} differs from the driver's"))),
        None => Ok(schedule),
    }
}
