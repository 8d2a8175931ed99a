//! The two ends of a cluster. `flankbench._cluster` carries text and bytes between them.

use std::{
    ffi::OsString,
    ops::ControlFlow,
    sync::{Arc, Mutex, PoisonError},
};

use flankbench::{Error, Result, Workers, board::Simd};
use flankbench_job::{Cluster, Tasks};
use pyo3::{exceptions::PyValueError, prelude::*, pybacked::PyBackedBytes, types::PyIterator};

use crate::{
    error::Causes,
    players::{self, Functions},
};

/// Runs the command line. `connect` takes the address of `--cluster` and the number of threads.
#[pyfunction]
pub fn command(py: Python, words: Vec<OsString>, connect: Py<PyAny>) -> u8 {
    let connect = |address: &str, workers: &Workers| {
        let causes = Causes::default();
        let cluster = attach(&causes, |py| connect.call1(py, (address, workers.threads)))?;
        Ok(Dask::shared(cluster, causes))
    };
    py.detach(|| flankbench::run_with_cluster(words, [], connect))
}

/// The driver's end: a `flankbench._cluster.Cluster`.
pub struct Dask {
    cluster: Py<PyAny>,
    causes: Causes,
    /// The name and the parcel of the work that it has been given.
    begun: Mutex<(&'static str, String)>,
}

impl Cluster for Dask {
    fn play(&self, tasks: &Tasks, hear: &mut dyn FnMut(&[u8]) -> Result<ControlFlow<()>>) -> Result<()> {
        let mut begun = self.begun.lock().unwrap_or_else(PoisonError::into_inner);
        if begun.0 != tasks.name || begun.1 != tasks.parcel {
            let work = (tasks.name, tasks.parcel, tasks.least);
            attach(&self.causes, |py| self.cluster.call_method1(py, "begin", work).map(drop))?;
            *begun = (tasks.name, tasks.parcel.into());
        }
        let results = attach(&self.causes, |py| {
            let round = (tasks.decision, tasks.units.start, tasks.units.end);
            Ok(self.cluster.bind(py).call_method1("play", round)?.try_iter()?.unbind())
        })?;
        let mut hear_all = || {
            while let Some(bytes) = self.next(&results)? {
                if hear(&bytes)?.is_break() {
                    break;
                }
            }
            Ok(())
        };
        let heard = hear_all();
        heard.and(attach(&self.causes, |py| results.call_method0(py, "close").map(drop)))
    }
}

impl Dask {
    pub fn shared(cluster: Py<PyAny>, causes: Causes) -> Arc<dyn Cluster> {
        Arc::new(Self { cluster, causes, begun: Mutex::default() })
    }

    fn next(&self, results: &Py<PyIterator>) -> Result<Option<PyBackedBytes>> {
        attach(&self.causes, |py| {
            results.bind(py).clone().next().map(|bytes| Ok(bytes?.extract()?)).transpose()
        })
    }
}

/// Runs Python code, and makes an error of what it raises.
fn attach<T>(causes: &Causes, call: impl FnOnce(Python) -> PyResult<T>) -> Result<T> {
    Python::attach(|py| {
        call(py).map_err(|raised| {
            let message = raised.value(py).to_string();
            let kind =
                if raised.is_instance_of::<PyValueError>(py) { Error::bad_input } else { Error::failed };
            kind(causes.keep(message, raised.cause(py).unwrap_or(raised)))
        })
    })
}

/// A worker's end: some work with its players loaded, which any number of tasks may play at once.
#[pyclass(frozen)]
pub struct Share {
    share: flankbench_job::Share,
    causes: Causes,
}

#[pymethods]
impl Share {
    #[new]
    fn new(py: Python, name: &str, parcel: &str, functions: Functions) -> PyResult<Self> {
        let causes = Causes::default();
        // Dask gives a task one thread.
        let runner = players::runner(functions, Workers::new(1, Simd::best()), &causes);
        let share = py.detach(|| flankbench::share(name, parcel, &runner));
        Ok(Self { share: share.map_err(|error| causes.exception(py, &error))?, causes })
    }

    /// The results of the units from `first` to `end`.
    fn play(&self, py: Python, decision: &str, first: u64, end: u64) -> PyResult<Vec<u8>> {
        py.detach(|| (self.share)(decision, first..end)).map_err(|error| self.causes.exception(py, &error))
    }
}
