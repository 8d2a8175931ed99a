//! Questions about one position.

use flankbench_arena::Error;
use flankbench_board::Form;
use flankbench_solver::{Limits, Progress};
use pyo3::prelude::*;

use crate::{call::Call, error::bad_input, position::Position};

#[pyfunction]
pub fn perft(py: Python, call: Call, position: &Position, depth: u32, convention: &str) -> PyResult<u64> {
    let convention = convention.parse().map_err(bad_input)?;
    call.run(py, |context| {
        Ok(flankbench_arena::perft(&position.0, depth, convention, Form::Lanes, &context.workers)?.leaves)
    })
}

/// The fields of `flankbench.Solution`.
type Solution = (i32, Option<String>, Vec<String>, u64);

#[pyfunction]
pub fn solve(py: Python, call: Call, position: &Position) -> PyResult<Solution> {
    call.run(py, |context| {
        let workers = &context.workers;
        let mut solver = flankbench_analysis::solver(workers);
        let report = |progress: Progress| context.progress(progress.nodes, None);
        let limits = Limits::NONE.stop(&workers.stop).progress(&report);
        let solution = solver.solve(&position.0, &limits).map_err(|_| Error::interrupted())?;
        let pass = position.must_pass().then(|| "pass".into());
        let line = solution.line.iter().map(ToString::to_string).collect();
        Ok((
            solution.score,
            solution.best_move.map(|square| square.to_string()).or(pass),
            line,
            solver.nodes(),
        ))
    })
}
