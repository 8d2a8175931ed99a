//! Players written in Python. Each is a spec of one of these kinds, whose `name` finds its function.

mod evaluator;
mod function;
mod network;

use std::{collections::HashMap, sync::Arc};

use flankbench::{
    Runner, Workers,
    players::{Options, SpecError},
};
use pyo3::{call::PyCallArgs, prelude::*};

use crate::error::Causes;

/// By the names of their players.
pub type Functions = HashMap<String, Py<PyAny>>;

/// A runner with the kinds of the command line, and those of Python.
pub fn runner(functions: Functions, workers: Workers, causes: &Causes) -> Runner {
    let callback =
        |(name, function)| (name, Callback { function: Arc::new(function), causes: causes.clone() });
    let callbacks = Callbacks(Arc::new(functions.into_iter().map(callback).collect()));
    let kinds = [function::kind(callbacks.clone()), network::kind(callbacks.clone())];
    let kinds = kinds.into_iter().chain(evaluator::kinds(callbacks, &workers.stop));
    Runner::new(workers).with(kinds)
}

#[derive(Clone)]
struct Callbacks(Arc<HashMap<String, Callback>>);

impl Callbacks {
    fn of(&self, options: &Options) -> Result<Callback, SpecError> {
        let name = options.spec().name();
        let missing = || {
            options.error(format!(
                "it is written in Python, so a function or Player called `{name}` has to be given again in \
                 `players`, or in place of this spec"
            ))
        };
        self.0.get(&name).cloned().ok_or_else(missing)
    }
}

#[derive(Clone)]
struct Callback {
    function: Arc<Py<PyAny>>,
    causes: Causes,
}

impl Callback {
    /// Calls the function, and lets `read` check and convert what it returns.
    fn call<'py, T>(
        &self,
        py: Python<'py>,
        arguments: impl PyCallArgs<'py>,
        read: impl FnOnce(&Bound<'py, PyAny>) -> PyResult<T>,
    ) -> Result<T, String> {
        let returned = self.function.bind(py).call1(arguments);
        let returned = returned.map_err(|raised| self.causes.keep(format!("it raised {raised}"), raised))?;
        read(&returned).map_err(|wrong| wrong.value(py).to_string())
    }
}
