//! Errors on their way between Rust and Python.

use std::{
    fmt::Display,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use flankbench::{Error, ErrorKind};
use pyo3::{
    exceptions::{PyKeyboardInterrupt, PyRuntimeError, PyValueError},
    prelude::*,
};

/// Enough for every game of a large batch to fail in its own way.
const MOST_CAUSES: usize = 4096;

pub fn bad_input(error: impl Display) -> PyErr {
    PyValueError::new_err(error.to_string())
}

/// Exceptions of Python code, which cross the library as text and are found again by that text.
#[derive(Clone, Default)]
pub struct Causes(Arc<Mutex<Vec<(String, PyErr)>>>);

impl Causes {
    /// Keeps an exception, and gives the `words` back.
    pub fn keep(&self, words: String, exception: PyErr) -> String {
        let mut causes = self.lock();
        if causes.len() < MOST_CAUSES {
            causes.push((words.clone(), exception));
        }
        words
    }

    /// The exception for an error, with whatever Python raised as its `__cause__`.
    pub fn exception(&self, py: Python, error: &Error) -> PyErr {
        let message = error.to_string();
        let causes = std::mem::take(&mut *self.lock());
        let cause = causes.into_iter().find(|(words, _)| message.contains(words));
        let exception = match error.kind() {
            ErrorKind::BadInput => PyValueError::new_err(message),
            ErrorKind::Interrupted => PyKeyboardInterrupt::new_err(()),
            _ => PyRuntimeError::new_err(message),
        };
        exception.set_cause(py, cause.map(|(_, exception)| exception));
        exception
    }

    fn lock(&self) -> MutexGuard<'_, Vec<(String, PyErr)>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
