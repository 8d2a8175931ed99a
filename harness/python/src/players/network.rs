//! A policy-and-value function under PUCT.

use flankbench::players::Kind;
use flankbench_neural::{Answers, Leaves, Network};
use numpy::{AllowTypeChange, PyArray1, PyArrayLikeDyn, PyArrayMethods};
use pyo3::prelude::*;

use super::{Callback, Callbacks};
use crate::error::bad_input;

pub(super) fn kind(callbacks: Callbacks) -> Kind {
    flankbench_neural::kind("python-network", "A Python network under PUCT", move |options| {
        callbacks.of(options)
    })
}

impl Network for Callback {
    fn evaluate(&self, leaves: &Leaves) -> Result<Answers, String> {
        let planes = leaves.planes();
        Python::attach(|py| {
            let planes = PyArray1::from_vec(py, planes).reshape(leaves.shape());
            self.call(py, (planes.map_err(|error| error.to_string())?,), answers)
        })
    }
}

fn answers(given: &Bound<PyAny>) -> PyResult<Answers> {
    let Ok([policy, value]) = given.extract::<[Bound<PyAny>; 2]>() else {
        return Err(bad_input(format!(
            "it must return (policy, value), not this {}",
            given.get_type().name()?
        )));
    };
    Ok(Answers::new(numbers("policy", &policy)?, numbers("value", &value)?))
}

/// The items of anything that numpy takes for an array, in row-major order, and its shape.
fn numbers(name: &str, given: &Bound<PyAny>) -> PyResult<(Vec<f32>, Vec<usize>)> {
    let array: PyArrayLikeDyn<f32, AllowTypeChange> =
        given.extract().map_err(|error| bad_input(format!("the {name} is no array of numbers: {error}")))?;
    let array = array.as_array();
    Ok((array.iter().copied().collect(), array.shape().to_vec()))
}
