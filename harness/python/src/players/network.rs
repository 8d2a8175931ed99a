//! A policy-and-value function under PUCT.

use flankbench::players::Kind;
use flankbench_neural::{
    Leaves,
    model::{self, Encoding, Model, Output},
};
use numpy::{AllowTypeChange, PyArray1, PyArrayLikeDyn, PyArrayMethods, PyUntypedArray};
use pyo3::{
    prelude::*,
    types::{PyMapping, PySequence, PyString, PyTuple},
};

use super::{Callback, Callbacks};
use crate::error::bad_input;

pub(super) fn kind(callbacks: Callbacks) -> Kind {
    model::kind("python-network", "A Python network under PUCT", move |options| callbacks.of(options))
}

impl Model for Callback {
    fn run(&self, leaves: &Leaves, encoding: &Encoding) -> Result<Vec<Output>, String> {
        let planes = encoding.numbers(leaves);
        Python::attach(|py| {
            let planes = PyArray1::from_vec(py, planes).reshape(encoding.shape(leaves));
            let read = |given: &Bound<PyAny>| outputs(given, leaves.boards().len());
            self.call(py, (planes.map_err(|error| error.to_string())?,), read)
        })
    }
}

/// The arrays of a tuple, a list or a dictionary, or the one that is given. `None` stands for a missing head.
fn outputs(given: &Bound<PyAny>, rows: usize) -> PyResult<Vec<Output>> {
    let mut outputs = Vec::new();
    if let Ok(tuple) = given.cast::<PyTuple>() {
        for (at, item) in tuple.iter().enumerate().filter(|(_, item)| !item.is_none()) {
            let title = ["policy", "value"].get(at).copied().unwrap_or("output");
            outputs.push(output(at.to_string(), title, &item)?);
        }
    } else if given.is_none() || given.is_instance_of::<PyString>() {
        let name = given.get_type().name()?;
        return Err(bad_input(format!("it must return (policy, value) or one of the two, not this {name}")));
    } else if let Ok(mapping) = given.cast::<PyMapping>() {
        for (key, item) in mapping.items()?.extract::<Vec<(Bound<PyAny>, Bound<PyAny>)>>()? {
            if !item.is_none() {
                outputs.push(output(key.to_string(), &format!("output `{key}`"), &item)?);
            }
        }
    } else {
        // A list holds either outputs, or the rows of one.
        let sequence = given.cast::<PySequence>().ok();
        let may_be_rows = sequence.is_none_or(|sequence| sequence.len().is_ok_and(|length| length == rows));
        match (may_be_rows.then(|| output("0".into(), "output", given)), sequence) {
            (Some(Ok(only)), _) => outputs.push(only),
            (_, Some(sequence)) => return self::outputs(sequence.to_tuple()?.as_any(), rows),
            (error, None) => drop(error.transpose()?),
        }
    }
    Ok(outputs)
}

/// Anything that numpy takes for an array, or a tensor of PyTorch on any device.
fn output(name: String, title: &str, given: &Bound<PyAny>) -> PyResult<Output> {
    let is_tensor = !given.is_instance_of::<PyUntypedArray>() && given.hasattr("detach")?;
    let plain =
        || given.call_method0("detach")?.call_method0("cpu")?.call_method0("float")?.call_method0("numpy");
    let given = if is_tensor { &plain()? } else { given };
    let array: PyArrayLikeDyn<f32, AllowTypeChange> =
        given.extract().map_err(|error| bad_input(format!("the {title} is no array of numbers: {error}")))?;
    let array = array.as_array();
    let numbers = array.as_slice().map_or_else(|| array.iter().copied().collect(), Vec::from);
    Ok(Output::new(name, numbers, array.shape().to_vec()))
}
