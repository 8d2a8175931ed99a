//! Long work, done on another thread while the caller's watches for Ctrl-C and shows progress.

use std::{
    panic::resume_unwind,
    sync::{
        Arc, Mutex, PoisonError,
        atomic::Ordering,
        mpsc::{self, RecvTimeoutError},
    },
    thread,
    time::Duration,
};

use flankbench::{Event, Reports, Result, Runner, Workers};
use pyo3::prelude::*;

use crate::{
    cluster::Dask,
    error::{Causes, bad_input},
    players::{self, Functions},
};

const LOOK_EVERY: Duration = Duration::from_millis(50);
/// That of a main thread, on which the command line does the same work.
const STACK_BYTES: usize = 8 << 20;

/// `flankbench._call.Call`: how to do the work, none of which changes its result.
#[derive(FromPyObject)]
pub struct Call {
    threads: Option<usize>,
    simd: String,
    reports: bool,
    png: bool,
    /// Takes a [`Progress`] as keywords.
    progress: Py<PyAny>,
    /// Takes a list of warnings.
    warn: Py<PyAny>,
    functions: Functions,
    cluster: Option<Py<PyAny>>,
}

/// The stage that the work is in.
#[derive(Clone, IntoPyObject)]
struct Progress {
    /// How many came before it.
    stage: u64,
    title: String,
    unit: &'static str,
    done: u64,
    total: Option<u64>,
    standing: String,
}

/// What the events have said. The work only leaves it here, so that it never waits for the GIL.
#[derive(Default)]
struct News {
    progress: Option<Progress>,
    warnings: Vec<String>,
}

impl News {
    fn hear(&mut self, event: Event) {
        match (event, &mut self.progress) {
            (Event::Began(stage), progress) => {
                *progress = Some(Progress {
                    stage: progress.as_ref().map_or(0, |before| before.stage + 1),
                    title: stage.title.into(),
                    unit: stage.unit,
                    done: stage.done,
                    total: stage.total,
                    standing: String::new(),
                });
            }
            (Event::Done(done), Some(progress)) => progress.done = done,
            (Event::Expected(units), Some(progress)) => progress.total = progress.total.and(Some(units)),
            (Event::Standing(standing), Some(progress)) => progress.standing = standing.into(),
            (Event::Searching(search), Some(progress)) => {
                let millions = search.nodes as f64 / 1e6;
                progress.standing =
                    format!("{millions:.0} M nodes, score {:+} to {:+}", search.lower, search.upper);
            }
            (Event::Warning(warning), _) => self.warnings.push(warning.into()),
            _ => {}
        }
    }
}

impl Call {
    /// Does `work` without the GIL. On Ctrl-C it stops the work and waits for it to wind up.
    pub fn run<T: Send>(self, py: Python, work: impl FnOnce(&Runner) -> Result<T> + Send) -> PyResult<T> {
        self.run_keeping(py, &Causes::default(), work)
    }

    /// The same for players that outlast the call, and leave their exceptions among these `causes`.
    pub fn run_keeping<T: Send>(
        self,
        py: Python,
        causes: &Causes,
        work: impl FnOnce(&Runner) -> Result<T> + Send,
    ) -> PyResult<T> {
        let threads = self.threads.unwrap_or_else(|| Workers::default().threads);
        let workers = Workers::new(threads, self.simd.parse().map_err(bad_input)?);
        let news = Arc::new(Mutex::new(News::default()));
        let heard = news.clone();
        let mut runner = players::runner(self.functions, workers, causes)
            .listening(move |event| heard.lock().unwrap_or_else(PoisonError::into_inner).hear(event));
        runner.cluster = self.cluster.map(|cluster| Dask::shared(cluster, causes.clone()));
        runner.reports = match (self.reports, self.png) {
            (false, _) => Reports::None,
            (true, false) => Reports::Svg,
            (true, true) => Reports::Png,
        };
        let runner = &runner;

        let lock = || news.lock().unwrap_or_else(PoisonError::into_inner);
        let warn = |py: Python| {
            let warnings = std::mem::take(&mut lock().warnings);
            if warnings.is_empty() { Ok(()) } else { self.warn.call1(py, (warnings,)).map(drop) }
        };
        let look = |py: Python| -> PyResult<()> {
            py.check_signals()?;
            warn(py)?;
            let Some(progress) = lock().progress.clone() else { return Ok(()) };
            self.progress.call(py, (), Some(&progress.into_pyobject(py)?)).map(drop)
        };
        let outcome = py.detach(|| {
            thread::scope(|scope| {
                let (working, done) = mpsc::channel::<()>();
                let worker =
                    thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, move || {
                        let _until_the_end = working;
                        work(runner)
                    })?;
                let mut looked = Ok(());
                while looked.is_ok() && done.recv_timeout(LOOK_EVERY) == Err(RecvTimeoutError::Timeout) {
                    looked = Python::attach(look);
                }
                runner.workers.stop.fetch_or(looked.is_err(), Ordering::Relaxed);
                let outcome = worker.join().unwrap_or_else(|panic| resume_unwind(panic));
                looked.map(|()| outcome)
            })
        })?;
        warn(py)?;
        outcome.map_err(|error| causes.exception(py, &error))
    }
}
