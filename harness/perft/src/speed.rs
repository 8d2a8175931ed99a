//! The speed of each kernel, and `perft.csv`.

use std::{
    path::Path,
    time::{Duration, Instant},
};

use flankbench_board::{Board, Convention, Form, Simd, Variant};
use flankbench_job::{Folder, Result, Workers};
use flankbench_text::{Cell, Table, Text, csv_table};

use crate::{perft, simd_in_use};

const FILE: &str = "perft.csv";
const READ: [&str; 6] = ["simd", "kernel", "threads", "depth", "leaves", "seconds"];

/// The speed of one kernel at one depth: a row of `perft.csv`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct PerftSpeed {
    /// The name of the instruction set.
    pub simd: String,
    /// The form of the kernel.
    pub form: Form,
    /// The number of threads.
    pub threads: usize,
    /// The depth.
    pub depth: u32,
    /// The leaves at that depth.
    pub leaves: u64,
    /// The time of one count.
    pub seconds: f64,
}

/// Times perft from the start at each depth up to `deepest`: both kernel forms of every instruction
/// set up to that of `workers` on one thread, and the fastest on all threads. A kernel goes no deeper
/// once a count has taken it half a second.
pub fn sweep(variant: Variant, deepest: u32, workers: &Workers) -> Result<Vec<PerftSpeed>> {
    let narrower = Simd::available().take_while(|&simd| simd != workers.simd);
    let mut kernels: Vec<_> = narrower
        .chain([workers.simd])
        .flat_map(|simd| [(simd, Form::Single, 1), (simd, Form::Lanes, 1)])
        .collect();
    kernels.retain(|&(simd, form, _)| simd_in_use(simd, form, variant) == simd);
    kernels.extend((workers.threads > 1).then_some((workers.simd, Form::Lanes, workers.threads)));

    let mut speeds = Vec::new();
    for (simd, form, threads) in kernels {
        let mut workers = workers.with_threads(threads);
        workers.simd = simd;
        for depth in deepest.min(6)..=deepest {
            let once = || perft(&Board::start(variant), depth, Convention::Standard, form, &workers);
            let began = Instant::now();
            let mut best = once()?;
            while began.elapsed() < Duration::from_millis(30) {
                best.seconds = best.seconds.min(once()?.seconds);
            }
            speeds.push(PerftSpeed {
                simd: simd.name().into(),
                form,
                threads,
                depth,
                leaves: best.leaves,
                seconds: best.seconds,
            });
            if best.seconds > 0.5 {
                break;
            }
        }
    }
    Ok(speeds)
}

/// Writes `perft.csv`.
pub fn write_speeds(folder: &Folder, speeds: &[PerftSpeed]) -> Result<()> {
    let row = |PerftSpeed { simd, form, threads, depth, leaves, seconds }: &PerftSpeed| {
        [
            Cell::text(simd),
            Cell::text(if *form == Form::Lanes { "lanes" } else { "single" }),
            Cell::number(threads),
            Cell::number(depth),
            Cell::number(leaves),
            Cell::number(format!("{seconds:.9}")),
            Cell::number(format!("{:.0}", *leaves as f64 / seconds)),
        ]
    };
    folder.write(FILE, csv_table(READ.into_iter().chain(["leaves_per_second"]), speeds.iter().map(row)))
}

/// The rows of a folder's `perft.csv`, or none if there is no such file.
pub fn read_speeds(folder: &Path) -> Result<Vec<PerftSpeed>> {
    let mut speeds = Vec::new();
    if !folder.join(FILE).exists() {
        return Ok(speeds);
    }
    let mut table = Table::new(Text::open(folder.join(FILE))?, &READ)?;
    let [simd, kernel, threads, depth, leaves, seconds] = table.require_all(READ)?;
    while let Some(row) = table.next_row()? {
        speeds.push(PerftSpeed {
            simd: row.text(simd).into(),
            form: if row.text(kernel) == "lanes" { Form::Lanes } else { Form::Single },
            threads: row.count(threads)? as usize,
            depth: row.count(depth)? as u32,
            leaves: row.count(leaves)?,
            seconds: row.number(seconds)?,
        });
    }
    Ok(speeds)
}
