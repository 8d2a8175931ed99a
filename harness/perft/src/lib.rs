//! Perft on all threads, and its speed by depth and kernel.
//!
//! This crate is internal. Programs use what it offers them through the crate `flankbench`. It may depend on
//! the `engines` crates, `job` and `text`.

mod speed;

use std::time::Instant;

use flankbench_board::{Board, Convention, Form, Perft, Simd, Square, Variant};
use flankbench_job::{Error, Result, Workers};
use flankbench_players::Luck;
use rayon::prelude::*;
pub use speed::PerftSpeed;
#[doc(hidden)]
pub use speed::{read_speeds, sweep, write_speeds};

/// More leaves than this would take weeks.
const MOST_LEAVES: f64 = 1e16;
/// No game has more plies, even with a pass before every move.
const DEEPEST: u32 = 200;

/// The result of [`perft`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct PerftCount {
    /// All the leaves.
    pub leaves: u64,
    /// The leaves below each first move; `None` is a pass.
    pub by_move: Vec<(Option<Square>, u64)>,
    /// The time that it took.
    pub seconds: f64,
}

/// Counts the leaves `depth` plies below `board`. A count that could never end is refused.
pub fn perft(
    board: &Board,
    depth: u32,
    convention: Convention,
    form: Form,
    workers: &Workers,
) -> Result<PerftCount> {
    let way = Perft::new(convention, workers.simd, form);
    let size = |depth: u32| estimate(&way, board, depth.min(DEEPEST), 64);
    let expected = size(depth);
    if depth > DEEPEST || expected > MOST_LEAVES {
        let feasible = (1..=DEEPEST).take_while(|&depth| size(depth) <= MOST_LEAVES).last().unwrap_or(0);
        return Err(Error::bad_input(format!(
            "depth {depth} is out of reach; the limit for this position is {feasible}"
        )));
    }
    let pool = workers.lend_pool()?;
    let began = Instant::now();
    let branches = if depth == 0 { Vec::new() } else { way.branches(board) };
    // Enough parts to keep the threads busy, each big enough to fill batches and quick enough to interrupt.
    let part = (expected / (16 * workers.threads) as f64).clamp(1e7, 1e8);
    let below = |&(square, child): &_| Ok((square, count(&way, &child, depth - 1, part, workers)?));
    let by_move: Vec<_> = pool.install(|| branches.par_iter().map(below).collect::<Result<_>>())?;
    let leaves = if depth == 0 { 1 } else { by_move.iter().map(|(_, leaves)| leaves).sum() };
    Ok(PerftCount { leaves, by_move, seconds: began.elapsed().as_secs_f64() })
}

/// The instruction set that counts when `simd` is asked for. The wide boards have no vector kernel for one
/// position.
#[doc(hidden)]
pub fn simd_in_use(simd: Simd, form: Form, variant: Variant) -> Simd {
    if form == Form::Single && variant.size() > 8 { Simd::SCALAR } else { simd }
}

/// Splits the tree into parts of about `part` leaves at most.
fn count(way: &Perft, board: &Board, depth: u32, part: f64, workers: &Workers) -> Result<u64> {
    workers.check()?;
    if depth <= 4 || estimate(way, board, depth, 16) <= part {
        return Ok(way.leaves(board, depth));
    }
    way.branches(board)
        .par_iter()
        .with_max_len(1)
        .map(|(_, child)| count(way, child, depth - 1, part, workers))
        .sum()
}

/// Knuth's estimate: the mean, over random paths, of the product of the choices along the path.
fn estimate(way: &Perft, board: &Board, depth: u32, paths: u32) -> f64 {
    let mut luck = Luck::new(0, "perft");
    let mut path = || {
        let mut board = *board;
        let mut product = 1.0;
        for _ in 0..depth {
            let branches = way.branches(&board);
            let Some(&(_, next)) = branches.get(luck.below(branches.len() as u32) as usize) else { break };
            board = next;
            product *= branches.len() as f64;
        }
        product
    };
    (0..paths).map(|_| path()).sum::<f64>() / f64::from(paths)
}
