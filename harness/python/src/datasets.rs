//! Self-play, and reading data sets.

use std::path::PathBuf;

use flankbench_arena::Result;
use flankbench_datasets::{Dataset, Plan, Run};
use numpy::PyArray1;
use pyo3::prelude::*;
use serde_json::json;

use crate::call::{Call, Context, from_json, to_json};

#[pyfunction]
pub fn selfplay(py: Python, call: Call, plan: &str, out: PathBuf) -> PyResult<String> {
    let plan: Plan = from_json(plan)?;
    call.run(py, |context| finish(Run::start(plan, &context.registry, &context.workers, &out)?, context))
}

#[pyfunction]
pub fn resume_selfplay(py: Python, call: Call, folder: PathBuf) -> PyResult<String> {
    call.run(py, |context| finish(Run::resume(&folder, &context.registry, &context.workers)?, context))
}

fn finish(mut run: Run, context: &Context) -> Result<String> {
    let mut progress = |run: &Run| context.progress(run.remaining().start, Some(run.remaining().end));
    progress(&run);
    to_json(&match &context.cluster {
        Some(cluster) => flankbench::Cluster::selfplay(cluster, &mut run, &context.workers, &mut progress),
        None => run.play(&context.workers, progress),
    }?)
}

/// A data set whose manifest has been read.
#[pyclass(frozen)]
pub struct Shards(Dataset);

#[pymethods]
impl Shards {
    #[new]
    fn new(py: Python, call: Call, folder: PathBuf) -> PyResult<Self> {
        call.run(py, |_| Dataset::open(&folder).map(Self))
    }

    /// JSON of the summary, the size of the board, the columns of a position, and each shard's split.
    fn describe(&self) -> String {
        let Self(set) = self;
        let splits: Vec<_> = set.shards().iter().map(|shard| shard.split).collect();
        let (size, columns) = (set.plan().variant.size(), set.position_columns());
        json!({ "summary": set.summary(), "size": size, "columns": columns, "splits": splits }).to_string()
    }

    /// The bytes of a shard's rows of positions.
    fn rows<'py>(&self, py: Python<'py>, call: Call, shard: usize) -> PyResult<Bound<'py, PyArray1<u8>>> {
        Ok(PyArray1::from_vec(py, call.run(py, |context| self.0.position_rows(shard, context.workers.simd))?))
    }
}
