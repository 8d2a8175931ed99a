//! The files of a run that depend on the clock: `timings.csv` and `perft.csv`.

use std::{path::Path, time::Duration};

use flankbench_board::Form;
use flankbench_text::{Row, Table, Text, csv_cell};

use crate::{Cost, Folder, PerftSpeed, Result};

const TIMINGS: &str = "timings.csv";
const PERFT: &str = "perft.csv";

pub(super) fn write_costs(folder: &Folder, names: &[String], costs: &[Cost]) -> Result<()> {
    let row = |(name, cost): (&String, &Cost)| {
        let per_move = cost.seconds_per_move().map(|seconds| format!("{seconds:.9}")).unwrap_or_default();
        format!(
            "{},{},{},{},{:.9},{per_move}\n",
            csv_cell(name),
            cost.moves,
            cost.nodes,
            cost.timed_moves,
            cost.time.as_secs_f64()
        )
    };
    let rows: String = names.iter().zip(costs).map(row).collect();
    folder.write(TIMINGS, format!("player,moves,nodes,timed_moves,seconds,seconds_per_move\n{rows}"))
}

/// The cost of each player, which is nothing where the folder has no record.
pub(super) fn read_costs(folder: &Path, names: &[String]) -> Result<Vec<Cost>> {
    let mut costs = vec![Cost::default(); names.len()];
    for_each_row(
        &folder.join(TIMINGS),
        ["player", "moves", "nodes", "timed_moves", "seconds"],
        |row, [player, moves, nodes, timed, seconds]| {
            let time = Duration::try_from_secs_f64(row.number(seconds)?)
                .map_err(|_| row.not_a(seconds, "a time"))?;
            if let Some(at) = names.iter().position(|name| name == row.text(player)) {
                costs[at] = Cost {
                    moves: row.count(moves)?,
                    nodes: row.count(nodes)?,
                    timed_moves: row.count(timed)?,
                    time,
                };
            }
            Ok(())
        },
    )?;
    Ok(costs)
}

pub(super) fn write_perft(folder: &Folder, speeds: &[PerftSpeed]) -> Result<()> {
    let row = |PerftSpeed { simd, form, threads, depth, leaves, seconds }: &PerftSpeed| {
        let kernel = if *form == Form::Lanes { "lanes" } else { "single" };
        format!("{simd},{kernel},{threads},{depth},{leaves},{seconds:.9},{:.0}\n", *leaves as f64 / seconds)
    };
    let rows: String = speeds.iter().map(row).collect();
    folder.write(PERFT, format!("simd,kernel,threads,depth,leaves,seconds,leaves_per_second\n{rows}"))
}

pub(super) fn read_perft(folder: &Path) -> Result<Vec<PerftSpeed>> {
    let mut speeds = Vec::new();
    let columns = ["simd", "kernel", "threads", "depth", "leaves", "seconds"];
    for_each_row(&folder.join(PERFT), columns, |row, [simd, kernel, threads, depth, leaves, seconds]| {
        speeds.push(PerftSpeed {
            simd: row.text(simd).into(),
            form: if row.text(kernel) == "lanes" { Form::Lanes } else { Form::Single },
            threads: row.count(threads)? as usize,
            depth: row.count(depth)? as u32,
            leaves: row.count(leaves)?,
            seconds: row.number(seconds)?,
        });
        Ok(())
    })?;
    Ok(speeds)
}

/// Visits the rows of a table, if the file exists.
fn for_each_row<const N: usize>(
    path: &Path,
    names: [&str; N],
    mut visit: impl FnMut(Row, [flankbench_text::Column; N]) -> Result<()>,
) -> Result<()> {
    if !path.exists() {
        return Ok(());
    }
    let mut table = Table::new(Text::open(path)?, &names)?;
    let found = names.iter().map(|name| table.require(name)).collect::<flankbench_text::Result<Vec<_>>>()?;
    while let Some(row) = table.next_row()? {
        visit(row, std::array::from_fn(|at| found[at]))?;
    }
    Ok(())
}
