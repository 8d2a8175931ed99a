//! The rules, applied to every row on all threads.

use flankbench_board::{Actions, Bits, Board, Color, Kernel, KernelTask, Position, Symmetry, Turn};
use flankbench_job::{Result, Workers};
use rayon::prelude::*;

use super::{Positions, in_row, store};

/// A thread takes this many rows at a time. Fewer are done sooner than another thread starts.
const CHUNK_ROWS: usize = 1 << 15;
/// What the solver and a search give for a finished game.
const NO_ACTION: i64 = -1;

impl Positions {
    /// Writes `[n][row][column][2]`: the mover's discs, and then the opponent's.
    pub fn observation(&self, planes: &mut [bool], workers: &Workers) -> Result<()> {
        self.fill(Observation, planes, workers)
    }

    /// Writes `[n][actions]`. The pass is legal only when it is forced, and a finished game has no action.
    pub fn legal_action_mask(&self, flags: &mut [bool], workers: &Workers) -> Result<()> {
        self.fill(Legal, flags, workers)
    }

    /// Writes `[n]`: whether neither side can move.
    pub fn finished(&self, flags: &mut [bool], workers: &Workers) -> Result<()> {
        self.fill(Finished, flags, workers)
    }

    /// Writes `[n][row][column][2]`: the discs of the mover and of the opponent that can never be flipped. A few
    /// more may be stable for deeper reasons.
    pub fn stable(&self, planes: &mut [bool], workers: &Workers) -> Result<()> {
        self.fill(Stable, planes, workers)
    }

    /// Writes `[n][row][column]`: the discs that one legal action in each row would flip. A finished game takes -1.
    pub fn flips(&self, actions: &[i64], flags: &mut [bool], workers: &Workers) -> Result<()> {
        self.check_length("actions", actions.len())?;
        self.fill(Flips(actions), flags, workers)
    }

    /// The positions after one legal action in each row. The other side is then to move, even if it must pass.
    /// A finished game takes -1, and stays as it is.
    pub fn play(&self, actions: &[i64], workers: &Workers) -> Result<Self> {
        self.check_length("actions", actions.len())?;
        let mut words = vec![0; self.words.len()];
        self.fill(Play(actions), &mut words, workers)?;
        let next = |(&color, &action): (&Color, &i64)| if action == NO_ACTION { color } else { !color };
        Ok(Self {
            variant: self.variant,
            words,
            to_move: self.to_move.iter().zip(actions).map(next).collect(),
        })
    }

    /// The positions turned or mirrored: all in one way, or each in its own.
    pub fn transformed(&self, symmetries: &[Symmetry], workers: &Workers) -> Result<Self> {
        if symmetries.len() != 1 {
            self.check_length("symmetries", symmetries.len())?;
        }
        let mut words = vec![0; self.words.len()];
        self.fill(Transform(symmetries), &mut words, workers)?;
        Ok(Self { variant: self.variant, words, to_move: self.to_move.clone() })
    }

    fn fill<R: Rule>(&self, rule: R, array: &mut [R::Cell], workers: &Workers) -> Result<()> {
        let actions = &Actions::new(self.variant);
        let width = R::width(actions);
        assert_eq!(array.len(), self.len() * width, "the array needs {width} cells for each position");
        let fill = |(chunk, array)| {
            let rows = Rows { positions: self, actions, rule: &rule, first: chunk * CHUNK_ROWS, array };
            workers.check().and_then(|()| workers.simd.run(self.variant, rows)).err()
        };
        let length = CHUNK_ROWS * width;
        let error = if workers.threads == 1 || self.len() <= CHUNK_ROWS {
            array.chunks_mut(length).enumerate().find_map(fill)
        } else {
            workers.lend_pool()?.install(|| array.par_chunks_mut(length).enumerate().find_map_first(fill))
        };
        error.map_or(Ok(()), Err)
    }
}

/// What is written for one position.
trait Rule: Sync {
    type Cell: Send;

    fn width(actions: &Actions) -> usize;

    fn write<K: Kernel>(&self, row: Row<K>, cells: &mut [Self::Cell]) -> Result<()>;
}

#[derive(Clone, Copy)]
struct Row<'a, K: Kernel> {
    number: usize,
    position: Position<K>,
    actions: &'a Actions,
}

impl<K: Kernel> Row<'_, K> {
    #[inline(always)]
    fn write_sides(self, squares: K::Bits, planes: &mut [bool]) {
        let mask = |side: K::Bits| self.actions.mask((side & squares).into());
        self.actions.write_planes([mask(self.position.mover()), mask(self.position.opponent())], planes);
    }

    #[inline(always)]
    fn legal(self) -> u128 {
        match self.position.turn() {
            Turn::Play(moves) => self.actions.mask(moves.into()),
            Turn::Pass => self.actions.legal(0),
            Turn::Over => 0,
        }
    }

    /// `None` for a finished game that is given no action.
    #[inline(always)]
    fn after(self, action: i64) -> Result<Option<Position<K>>> {
        let legal = self.legal();
        match u8::try_from(action) {
            Ok(action @ ..128) if legal.has(action.into()) => Ok(Some(match usize::from(action) {
                pass if pass == self.actions.cells() => self.position.pass(),
                _ => self.position.play(self.actions.bits(1 << action).first()),
            })),
            _ if legal == 0 && action == NO_ACTION => Ok(None),
            _ => Err(in_row(self.number, refusal(action, legal))),
        }
    }
}

#[cold]
fn refusal(action: i64, legal: u128) -> String {
    if legal == 0 {
        return format!("action {action} is not legal; the game is over");
    }
    let legal = Vec::from_iter(legal.indices().map(|action| action.to_string())).join(", ");
    format!("action {action} is not legal; legal actions are {legal}")
}

struct Rows<'a, R: Rule> {
    positions: &'a Positions,
    actions: &'a Actions,
    rule: &'a R,
    first: usize,
    array: &'a mut [R::Cell],
}

impl<R: Rule> KernelTask for Rows<'_, R> {
    type Output = Result<()>;

    fn run<K: Kernel>(self, kernel: K) -> Result<()> {
        let Self { positions, actions, rule, first, array } = self;
        kernel.enter(
            #[inline(always)]
            || {
                for (number, cells) in (first..).zip(array.chunks_exact_mut(R::width(actions))) {
                    let position = Position::new(kernel, &positions.board(number));
                    rule.write(Row { number, position, actions }, cells)?;
                }
                Ok(())
            },
        )
    }
}

/// Implements [`Rule`] with a width that follows from the cells of the grid.
macro_rules! rule {
    ($rule:ty: [$cell:ty; |$grid:ident| $width:expr], |$this:ident, $row:ident, $cells:ident| $body:expr) => {
        impl Rule for $rule {
            type Cell = $cell;

            fn width(actions: &Actions) -> usize {
                let $grid = actions.cells();
                $width
            }

            #[inline(always)]
            fn write<K: Kernel>(&$this, $row: Row<K>, $cells: &mut [$cell]) -> Result<()> {
                $body;
                Ok(())
            }
        }
    };
}

struct Observation;
rule!(Observation: [bool; |grid| 2 * grid], |self, row, planes| row.write_sides(!K::Bits::NONE, planes));

struct Stable;
rule!(Stable: [bool; |grid| 2 * grid], |self, row, planes| row.write_sides(row.position.stable(), planes));

struct Legal;
rule!(Legal: [bool; |grid| grid + 1], |self, row, flags| row.actions.write_flags(row.legal(), flags));

struct Finished;
rule!(Finished: [bool; |_grid| 1], |self, row, flag| flag[0] = row.legal() == 0);

struct Flips<'a>(&'a [i64]);
rule!(Flips<'_>: [bool; |grid| grid], |self, row, flags| {
    let after = row.after(self.0[row.number])?;
    let flipped = after.map_or(K::Bits::NONE, |after| row.position.opponent() ^ after.mover());
    row.actions.write_flags(row.actions.mask(flipped.into()), flags)
});

struct Play<'a>(&'a [i64]);
rule!(Play<'_>: [u64; |grid| 2 * grid.div_ceil(64)], |self, row, words| {
    store(row.after(self.0[row.number])?.unwrap_or(row.position).board().sides(), words)
});

struct Transform<'a>(&'a [Symmetry]);
rule!(Transform<'_>: [u64; |grid| 2 * grid.div_ceil(64)], |self, row, words| {
    let symmetry = *self.0.get(row.number).unwrap_or(&self.0[0]);
    store(Board::transformed(&row.position.board(), symmetry).sides(), words)
});
