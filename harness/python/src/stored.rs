//! What results read from their folders when they are asked.

use std::path::PathBuf;

use flankbench::{
    Report, StoredRun,
    board::{Board, Color},
    formats::{MoveFigures, Record},
};
use pyo3::prelude::*;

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
