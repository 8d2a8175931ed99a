//! The end of a cluster that commits the results.

use std::{
    collections::BTreeMap,
    env,
    ffi::OsString,
    ops::Range,
    path::{self, Path},
};

use flankbench::Cluster;
use flankbench_arena::{self as arena, Error, Openings, Result, Workers};
use flankbench_datasets as datasets;
use pyo3::{exceptions::PyValueError, prelude::*, pybacked::PyBackedBytes, types::PyIterator};
use serde::de::DeserializeOwned;

use super::{Job, Work};
use crate::{call::to_json, error::Causes};

/// Runs the command line. `connect` takes the address of `--cluster` and the number of threads.
#[pyfunction]
pub fn command(py: Python, words: Vec<OsString>, connect: Py<PyAny>) -> u8 {
    let connect = |address: &str, workers: &Workers| -> Result<Box<dyn Cluster>> {
        let cluster = Python::attach(|py| {
            connect
                .call1(py, (address, workers.threads))
                .map_err(|raised| error(py, raised, &Causes::default()))
        });
        Ok(Box::new(Dask::new(cluster?, Causes::default())))
    };
    py.detach(|| flankbench::run_with_cluster(words, [], connect))
}

/// A `flankbench._cluster.Cluster`.
pub struct Dask {
    cluster: Py<PyAny>,
    causes: Causes,
}

impl Cluster for Dask {
    fn play(
        &self,
        run: &mut arena::Run,
        workers: &Workers,
        progress: &mut dyn FnMut(&arena::Run),
    ) -> Result<arena::Summary> {
        let (schedule, experiment) = (run.schedule(), run.schedule().experiment());
        let job = job(
            Work::Pairs(experiment.clone()),
            &experiment.folder,
            schedule.openings(),
            schedule.hashes()?.1,
        )?;
        let least = schedule.seating(&Workers::new(1, workers.simd)).threads;
        let played = self.in_order(&job, run.remaining(), least, workers, |batch| {
            run.commit(&batch)?;
            progress(run);
            Ok(run.remaining().is_empty())
        });
        played.and(run.finish(workers))
    }

    fn selfplay(
        &self,
        run: &mut datasets::Run,
        workers: &Workers,
        progress: &mut dyn FnMut(&datasets::Run),
    ) -> Result<datasets::Summary> {
        let (schedule, plan) = (run.schedule(), run.schedule().plan());
        if !plan.files.is_empty() {
            return Err(Error::bad_input(
                "a cluster plays games; a data set from files is made on one machine",
            ));
        }
        let job = job(Work::Games(plan.clone()), &plan.folder, schedule.openings(), schedule.hashes()?.1)?;
        let least = schedule.seating(&Workers::new(1, workers.simd)).threads;
        let played = self.in_order(&job, run.remaining(), least, workers, |batch| {
            run.commit(batch)?;
            progress(run);
            Ok(run.remaining().is_empty())
        });
        played.and(run.finish())
    }
}

impl Dask {
    pub fn new(cluster: Py<PyAny>, causes: Causes) -> Self {
        Self { cluster, causes }
    }

    /// Hands the batches of `items` to `commit` in order, until that says that it has all it needs.
    /// A task has at least `least` items, so that a network's batches are full.
    fn in_order<B: DeserializeOwned>(
        &self,
        job: &str,
        items: Range<u64>,
        least: usize,
        workers: &Workers,
        mut commit: impl FnMut(B) -> Result<bool>,
    ) -> Result<()> {
        if items.is_empty() {
            return Ok(());
        }
        let results = self.attach(|py| {
            let results = self.cluster.bind(py).call_method1("play", (job, items.start, items.end, least))?;
            Ok(results.try_iter()?.unbind())
        })?;
        let mut commit_all = || {
            // While it waits, the iterator gives nothing now and then, so that Ctrl-C is heard.
            while let Some(bytes) = self.next(&results)? {
                workers.check()?;
                let mut rest = &bytes[..];
                while !rest.is_empty() {
                    let (batch, after) = postcard::take_from_bytes(rest).map_err(Error::failed)?;
                    if commit(batch)? {
                        return Ok(());
                    }
                    rest = after;
                }
            }
            Err(Error::failed("the cluster ended before the work was done"))
        };
        let committed = commit_all();
        committed.and(self.attach(|py| results.call_method0(py, "close").map(drop)))
    }

    fn next(&self, results: &Py<PyIterator>) -> Result<Option<PyBackedBytes>> {
        self.attach(|py| results.bind(py).clone().next().map(|bytes| Ok(bytes?.extract()?)).transpose())
    }

    fn attach<T>(&self, call: impl FnOnce(Python) -> PyResult<T>) -> Result<T> {
        Python::attach(|py| call(py).map_err(|raised| error(py, raised, &self.causes)))
    }
}

fn error(py: Python, raised: PyErr, causes: &Causes) -> Error {
    let message = raised.value(py).to_string();
    let kind = if raised.is_instance_of::<PyValueError>(py) { Error::bad_input } else { Error::failed };
    kind(causes.keep(message, raised.cause(py).unwrap_or(raised)))
}

fn job(work: Work, folder: &Path, openings: &Openings, hashes: BTreeMap<String, String>) -> Result<String> {
    let absolute_folder = path::absolute(folder.join(".")).map_err(Error::failed)?;
    let here = env::current_dir().map_err(Error::failed)?;
    let relative_folder = absolute_folder.strip_prefix(here).unwrap_or(&absolute_folder).to_owned();
    to_json(&Job { work, openings: openings.to_text(), relative_folder, absolute_folder, hashes })
}
