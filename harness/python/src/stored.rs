//! What results read from their folders when they are asked.

use std::path::PathBuf;

use flankbench::{
    Dataset, Report, StoredRun,
    board::{Board, Color},
    formats::{MoveFigures, Record},
};
use numpy::PyArray1;
use pyo3::prelude::*;
use serde_json::json;

use crate::{
    call::Call,
    chart::{Charts, charts_of},
};

#[pyfunction]
pub fn run_charts(py: Python, call: Call, folder: PathBuf) -> PyResult<Charts> {
    call.run(py, |_| {
        let run = StoredRun::open(&folder)?;
        Ok(charts_of(&Report::of_run(&run, &run.summary()?)?))
    })
}

#[pyfunction]
pub fn run_markdown(py: Python, call: Call, folder: PathBuf) -> PyResult<String> {
    call.run(py, |_| {
        let run = StoredRun::open(&folder)?;
        Ok(flankbench_report::markdown(run.experiment(), &run.summary()?))
    })
}

/// The cells of a row of `games.csv`.
type Row = (Option<u64>, Option<u64>, String, String, String, String, u32, u32, Option<i32>, &'static str);

#[pyfunction]
pub fn run_games(py: Python, call: Call, folder: PathBuf) -> PyResult<Vec<Row>> {
    call.run(py, |runner| {
        StoredRun::open(&folder)?.games()?.map(|record| runner.workers.check().and(record).map(row)).collect()
    })
}

fn row(record: Record) -> Row {
    let score = record.outcome().and_then(|outcome| outcome.margin);
    let Record { number, pair, black, white, game, opening, end, .. } = record;
    let start = game.start();
    let opening = game.first_moves(opening).to_string();
    let opening =
        if *start == Board::start(start.variant()) { opening } else { format!("{start} {opening}") };
    let [black_discs, white_discs] =
        [Color::Black, Color::White].map(|color| game.board().discs(color).len());
    let opening = opening.trim_end().to_owned();
    (number, pair, black, white, opening, game.to_string(), black_discs, white_discs, score, end.name())
}

/// The cells of a row of `moves.csv`.
type MoveRow = (u64, usize, String, String, Option<f64>, Option<u32>, Option<u64>, Option<f64>, Option<f64>);

/// The recorded moves of the first `games` games.
#[pyfunction]
pub fn run_moves(py: Python, call: Call, folder: PathBuf, games: usize) -> PyResult<Vec<MoveRow>> {
    call.run(py, |runner| {
        let mut rows = Vec::new();
        for (number, record) in (0..).zip(StoredRun::open(&folder)?.games()?.take(games)) {
            let record = runner.workers.check().and(record)?;
            let moves = record.figures.iter().zip(record.game.steps()).enumerate();
            for (ply, (figures, step)) in moves.filter(|(_, (figures, _))| !figures.is_empty()) {
                let player = [&record.black, &record.white][step.board.to_move() as usize].clone();
                let MoveFigures { eval, depth, nodes, seconds, time_left, .. } = *figures;
                rows.push((
                    number,
                    ply,
                    player,
                    step.square.to_string(),
                    eval,
                    depth,
                    nodes,
                    seconds,
                    time_left,
                ));
            }
        }
        Ok(rows)
    })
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
        let size = set.plan().variant.size();
        json!({ "summary": set.summary(), "size": size, "columns": set.position_columns(), "splits": splits })
            .to_string()
    }

    /// The bytes of a shard's rows of positions.
    fn rows<'py>(&self, py: Python<'py>, call: Call, shard: usize) -> PyResult<Bound<'py, PyArray1<u8>>> {
        Ok(PyArray1::from_vec(py, call.run(py, |runner| self.0.position_rows(shard, runner.workers.simd))?))
    }
}
