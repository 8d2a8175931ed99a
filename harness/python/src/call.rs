//! Long work, done on another thread while the caller's watches for Ctrl-C and shows progress.

use std::{
    panic::resume_unwind,
    sync::{
        Mutex, PoisonError,
        atomic::Ordering,
        mpsc::{self, RecvTimeoutError},
    },
    thread,
    time::Duration,
};

use flankbench_arena::{Error, Result, Workers};
use flankbench_board::Simd;
use flankbench_players::Registry;
use pyo3::prelude::*;
use serde::{Serialize, de::DeserializeOwned};

use crate::{
    cluster::Dask,
    error::{Causes, bad_input},
    players::{Functions, registry},
};

const LOOK_EVERY: Duration = Duration::from_millis(50);
/// That of a main thread, on which the command line does the same work.
const STACK_BYTES: usize = 8 << 20;

/// `flankbench._call.Call`: how to do the work, none of which changes its result.
#[derive(FromPyObject)]
pub struct Call {
    threads: Option<usize>,
    /// Takes how much is done, and of how much if that is known.
    progress: Py<PyAny>,
    functions: Functions,
    cluster: Option<Py<PyAny>>,
}

/// What the work is done with.
pub struct Context {
    pub workers: Workers,
    pub registry: Registry,
    pub cluster: Option<Dask>,
    progress: Mutex<Option<(u64, Option<u64>)>>,
}

impl Context {
    pub fn progress(&self, done: u64, total: Option<u64>) {
        *self.progress.lock().unwrap_or_else(PoisonError::into_inner) = Some((done, total));
    }
}

impl Call {
    /// Does `work` without the GIL. On Ctrl-C it stops the work and waits for it to wind up.
    pub fn run<T: Send>(self, py: Python, work: impl FnOnce(&Context) -> Result<T> + Send) -> PyResult<T> {
        let workers = self.threads.map_or_else(Workers::default, |count| Workers::new(count, Simd::best()));
        let causes = Causes::default();
        let context = &Context {
            registry: registry(self.functions, &workers, &causes),
            cluster: self.cluster.map(|cluster| Dask::new(cluster, causes.clone())),
            workers,
            progress: Mutex::default(),
        };
        let look = |py: Python| {
            let progress = *context.progress.lock().unwrap_or_else(PoisonError::into_inner);
            py.check_signals()?;
            progress.map_or(Ok(()), |progress| self.progress.call1(py, progress).map(drop))
        };
        let outcome = py.detach(|| {
            thread::scope(|scope| {
                let (working, done) = mpsc::channel::<()>();
                let worker =
                    thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, move || {
                        let _until_the_end = working;
                        work(context)
                    })?;
                let mut looked = Ok(());
                while looked.is_ok() && done.recv_timeout(LOOK_EVERY) == Err(RecvTimeoutError::Timeout) {
                    looked = Python::attach(look);
                }
                context.workers.stop.fetch_or(looked.is_err(), Ordering::Relaxed);
                let outcome = worker.join().unwrap_or_else(|panic| resume_unwind(panic));
                looked.map(|()| outcome)
            })
        })?;
        outcome.map_err(|error| causes.exception(py, &error))
    }
}

pub fn from_json<T: DeserializeOwned>(settings: &str) -> PyResult<T> {
    // By way of a value, so that an error names no line and column of a text that the user never saw.
    serde_json::from_str(settings).and_then(serde_json::from_value).map_err(bad_input)
}

pub fn to_json(value: &impl Serialize) -> Result<String> {
    serde_json::to_string(value).map_err(Error::failed)
}
