//! The rules on a batch of boards turned on its side: a vector for each square, with a bit for each board.
//!
//! Nothing is shifted here, since the neighbour of a square is simply another vector. One operation
//! takes a run one square further on 512 boards, so loads and stores are what costs. To save them,
//! whatever is done once for each square rides along with the rows or the columns.

use super::lines::{Lines, along};
use crate::{Variant, lanes::Words};

/// One square of a batch of parents and of their current children.
#[derive(Clone, Copy)]
pub(super) struct Cell<V> {
    pub mover: V,
    pub opponent: V,
    pub untried: V,
    pub child_mover: V,
    pub child_opponent: V,
    /// The children's moves. While a child is being made, it holds the disc that was placed.
    pub marks: V,
}

/// The cells by their bit index. There is one for every byte, so that no index needs a check.
type Grid<V> = [Cell<V>; 256];

/// A batch of parents, and one child of each. A `V` in these methods is a set of boards.
pub(super) struct Cells<V> {
    pub grid: Box<Grid<V>>,
    rows: Lines,
    columns: Lines,
    diagonals: Lines,
}

/// What the children can do.
pub(super) struct Replies<V> {
    /// Those that have a move.
    pub able: V,
    /// The number of their moves, as a sum for each lane.
    pub sums: V,
}

/// One field of the cells of a line.
macro_rules! gather {
    ($grid:ident, $line:ident, $field:ident) => {{
        let mut all = [V::splat(0); N];
        for at in 0..N {
            all[at] = $grid[usize::from($line[at])].$field;
        }
        all
    }};
}

impl<V: Words> Cells<V> {
    pub fn new(variant: Variant) -> Self {
        let [mover, opponent, untried, child_mover, child_opponent, marks] = [V::splat(0); 6];
        let grid = vec![Cell { mover, opponent, untried, child_mover, child_opponent, marks }; 256];
        Self {
            grid: grid.try_into().unwrap_or_else(|_| unreachable!("the length is right")),
            rows: Lines::new(variant, &[(1, 0)]),
            columns: Lines::new(variant, &[(0, 1)]),
            diagonals: Lines::new(variant, &[(-1, 1), (1, 1)]),
        }
    }

    /// Makes each parent's child by an untried move, and returns the parents that had one. The others
    /// pass. [`replies`](Self::replies) must follow.
    pub fn play_next(&mut self) -> V {
        V::enter(
            #[inline(always)]
            || {
                let (grid, mut played) = (&mut *self.grid, V::splat(0));
                along!(straight self.rows, |row| place_and_flip(grid, row, &mut played));
                along!(any self.diagonals, |diagonal| flip(grid, diagonal));
                along!(straight self.columns, |column| flip_and_flank(grid, column));
                played
            },
        )
    }

    /// Lets these children pass, which have no move. [`replies`](Self::replies) must follow.
    #[inline(always)]
    pub fn pass(&mut self, children: V) {
        for cell in &mut self.grid[..100] {
            let change = cell.child_mover.xor(cell.child_opponent).and(children);
            cell.child_mover = cell.child_mover.xor(change);
            cell.child_opponent = cell.child_opponent.xor(change);
        }
        flank_along(&mut self.grid, &self.columns);
    }

    /// Finishes marking the moves of the `live` children.
    pub fn replies(&mut self, live: V) -> Replies<V> {
        flank_along(&mut self.grid, &self.diagonals);
        V::enter(
            #[inline(always)]
            || {
                let (grid, mut replies) = (&mut *self.grid, Replies { able: V::splat(0), sums: V::splat(0) });
                along!(straight self.rows, |row| flank_and_count(grid, row, live, &mut replies));
                replies
            },
        )
    }
}

fn flank_along<V: Words>(grid: &mut Grid<V>, lines: &Lines) {
    V::enter(
        #[inline(always)]
        || {
            along!(any lines, |line| flank(grid, line));
        },
    );
}

#[inline(always)]
fn place_and_flip<V: Words, const N: usize>(grid: &mut Grid<V>, row: &[u8; N], played: &mut V) {
    let mut placed = [V::splat(0); N];
    for (placed, &square) in placed.iter_mut().zip(row) {
        let cell = &mut grid[usize::from(square)];
        *placed = cell.untried.without(*played);
        (cell.marks, cell.untried, *played) = (*placed, cell.untried.and(*played), played.or(cell.untried));
    }
    let mover = gather!(grid, row, mover);
    let flips = flips(&mover, &gather!(grid, row, opponent), &placed);
    for at in 0..N {
        grid[usize::from(row[at])].child_opponent = mover[at].or(placed[at]).or(flips[at]);
    }
}

#[inline(always)]
fn flip<V: Words, const N: usize>(grid: &mut Grid<V>, line: &[u8; N]) {
    let flips =
        flips(&gather!(grid, line, mover), &gather!(grid, line, opponent), &gather!(grid, line, marks));
    for at in 1..N - 1 {
        let cell = &mut grid[usize::from(line[at])];
        cell.child_opponent = cell.child_opponent.or(flips[at]);
    }
}

#[inline(always)]
fn flip_and_flank<V: Words, const N: usize>(grid: &mut Grid<V>, column: &[u8; N]) {
    let mut ours = gather!(grid, column, opponent);
    let mut theirs = flips(&gather!(grid, column, mover), &ours, &gather!(grid, column, marks));
    for at in 0..N {
        let cell = &mut grid[usize::from(column[at])];
        theirs[at] = theirs[at].or(cell.child_opponent);
        ours[at] = ours[at].without(theirs[at]);
        (cell.child_mover, cell.child_opponent) = (ours[at], theirs[at]);
    }
    for (beyond, &square) in beyond_runs(&ours, &theirs).iter().zip(column) {
        grid[usize::from(square)].marks = *beyond;
    }
}

#[inline(always)]
fn flank<V: Words, const N: usize>(grid: &mut Grid<V>, line: &[u8; N]) {
    let beyond = beyond_runs(&gather!(grid, line, child_mover), &gather!(grid, line, child_opponent));
    for (beyond, &square) in beyond.iter().zip(line) {
        let cell = &mut grid[usize::from(square)];
        cell.marks = cell.marks.or(*beyond);
    }
}

#[inline(always)]
fn flank_and_count<V: Words, const N: usize>(
    grid: &mut Grid<V>,
    row: &[u8; N],
    live: V,
    replies: &mut Replies<V>,
) {
    let (mover, opponent) = (gather!(grid, row, child_mover), gather!(grid, row, child_opponent));
    let beyond = beyond_runs(&mover, &opponent);
    for at in 0..N {
        let cell = &mut grid[usize::from(row[at])];
        cell.marks = cell.marks.or(beyond[at]).and(live.without(mover[at].or(opponent[at])));
        (replies.able, replies.sums) =
            (replies.able.or(cell.marks), replies.sums.add(cell.marks.count_ones()));
    }
}

/// The unbroken runs that start beside `from`: forwards over the first `discs`, and backwards over the second.
#[inline(always)]
fn runs<V: Words, const N: usize>(from: &[V; N], discs: [&[V; N]; 2]) -> [[V; N]; 2] {
    let [mut forwards, mut backwards] = [[V::splat(0); N]; 2];
    for at in 1..N - 1 {
        let back = N - 1 - at;
        forwards[at] = discs[0][at].and(from[at - 1].or(forwards[at - 1]));
        backwards[back] = discs[1][back].and(from[back + 1].or(backwards[back + 1]));
    }
    [forwards, backwards]
}

/// Goes out from the new disc, and back over the same runs from the mover's discs.
#[inline(always)]
fn flips<V: Words, const N: usize>(mover: &[V; N], opponent: &[V; N], placed: &[V; N]) -> [V; N] {
    let [forwards, backwards] = runs(placed, [opponent; 2]);
    let [mut flips, after] = runs(mover, [&backwards, &forwards]);
    for at in 0..N {
        flips[at] = flips[at].or(after[at]);
    }
    flips
}

/// The squares, empty or not, that lie just past a run of opposing discs from one of the mover's.
#[inline(always)]
fn beyond_runs<V: Words, const N: usize>(mover: &[V; N], opponent: &[V; N]) -> [V; N] {
    let ([forwards, backwards], mut beyond) = (runs(mover, [opponent; 2]), *mover);
    for at in 0..N {
        // Runs are empty at both ends of the line.
        beyond[at] = forwards[at.max(1) - 1].or(backwards[(at + 1).min(N - 1)]);
    }
    beyond
}
