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
        let templates = self.0.keys().filter(|template| is_swept_from(&name, template));
        let swept = || self.0.get(templates.max_by_key(|&template| (template.len(), template))?);
        self.0.get(&name).or_else(swept).cloned().ok_or_else(missing)
    }
}

/// Whether a sweep makes `name` of `template`, by filling in its placeholders or by adding ` NAME=VALUE`.
fn is_swept_from(name: &str, template: &str) -> bool {
    let mut fixed = template.split(['{', '}']).step_by(2);
    let rest = fixed.next().and_then(|start| name.strip_prefix(start));
    let rest = rest.and_then(|rest| fixed.try_fold(rest, |rest, piece| Some(rest.split_once(piece)?.1)));
    rest.is_some_and(|rest| {
        rest.is_empty() || template.ends_with('}') || rest.starts_with(' ') && rest.contains('=')
    })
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
