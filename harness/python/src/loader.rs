//! Data sets, and their minibatches as dictionaries of arrays.

use std::{
    path::PathBuf,
    sync::{Arc, Mutex, PoisonError},
};

use flankbench::{Array, Batches, Cells, Dataset, Error, Minibatch, board::Simd};
use numpy::{Element, PyArray1, PyArrayMethods};
use pyo3::{prelude::*, types::PyDict};
use serde_json::json;

use crate::error::{Causes, bad_input};

/// A data set whose manifest has been read.
#[pyclass(frozen)]
pub struct Shards(Arc<Dataset>);

#[pymethods]
impl Shards {
    #[new]
    fn new(py: Python, folder: PathBuf) -> PyResult<Self> {
        Ok(Self(py.detach(|| Dataset::open(&folder)).map_err(raised(py))?.into()))
    }

    /// JSON of the summary, each shard's split, and the squares of the tokens.
    fn describe(&self) -> String {
        let Self(set) = self;
        let splits: Vec<_> = set.shards().iter().map(|shard| shard.split).collect();
        let vocabulary: Vec<_> = set.vocabulary().iter().map(ToString::to_string).collect();
        json!({ "summary": set.summary(), "splits": splits, "vocabulary": vocabulary }).to_string()
    }
}

#[pyclass(frozen)]
pub struct Loader(flankbench::Loader);

#[pymethods]
impl Loader {
    /// `loading` is the JSON of a [`Loading`](flankbench::Loading).
    #[new]
    fn new(py: Python, sets: Vec<PyRef<Shards>>, loading: &str) -> PyResult<Self> {
        let loading = serde_json::from_str(loading).map_err(bad_input)?;
        flankbench::Loader::new(sets.iter().map(|set| set.0.clone()), loading).map(Self).map_err(raised(py))
    }

    fn __len__(&self) -> usize {
        self.0.len() as usize
    }

    fn rows(&self) -> u64 {
        self.0.rows()
    }

    fn empty_batch<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        dictionary(py, self.0.empty_batch())
    }

    fn epoch(&self, py: Python, epoch: u64, worker: u32, workers: u32) -> PyResult<Epoch> {
        Ok(Epoch(self.0.part(worker, workers).map_err(raised(py))?.batches(epoch, Simd::best()).into()))
    }
}

#[pyclass(frozen)]
pub struct Epoch(Mutex<Batches>);

#[pymethods]
impl Epoch {
    fn __iter__(this: PyRef<Self>) -> PyRef<Self> {
        this
    }

    fn __next__<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyDict>>> {
        let batch = py.detach(|| self.0.lock().unwrap_or_else(PoisonError::into_inner).next());
        batch.map(|batch| dictionary(py, batch.map_err(raised(py))?)).transpose()
    }
}

fn raised(py: Python) -> impl FnOnce(Error) -> PyErr {
    move |error| Causes::default().exception(py, &error)
}

/// Each array takes over the memory of its cells.
fn dictionary(py: Python, batch: Minibatch) -> PyResult<Bound<PyDict>> {
    fn shaped<T: Element>(py: Python, cells: Vec<T>, shape: Vec<usize>) -> PyResult<Bound<PyAny>> {
        let flat = PyArray1::from_vec(py, cells);
        Ok(if shape.len() == 1 { flat.into_any() } else { flat.reshape(shape)?.into_any() })
    }
    let arrays = PyDict::new(py);
    for Array { name, shape, cells, .. } in batch.arrays {
        let array = match cells {
            Cells::Bool(cells) => shaped(py, cells, shape),
            Cells::U8(cells) => shaped(py, cells, shape),
            Cells::I8(cells) => shaped(py, cells, shape),
            Cells::U32(cells) => shaped(py, cells, shape),
            Cells::I64(cells) => shaped(py, cells, shape),
            Cells::F32(cells) => shaped(py, cells, shape),
        };
        arrays.set_item(name, array?)?;
    }
    Ok(arrays)
}
