//! The arrays of a minibatch.

use flankbench_job::{Error, Result};

use crate::layout::Cell;

/// Some rows of a data set, as an array for each column.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Minibatch {
    /// In the order in which they were asked for.
    pub arrays: Vec<Array>,
}

impl Minibatch {
    /// The array of this name.
    pub fn array(&self, name: &str) -> Option<&Array> {
        self.arrays.iter().find(|array| array.name == name)
    }
}

/// One column of a [`Minibatch`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Array {
    /// Its name, as in Python.
    pub name: String,
    /// The rows, and then the shape of one.
    pub shape: Vec<usize>,
    /// Its numbers in row-major order.
    pub cells: Cells,
}

/// The numbers of an [`Array`].
#[derive(Clone, Debug, PartialEq)]
#[allow(missing_docs, reason = "the names are those of the types")]
pub enum Cells {
    Bool(Vec<bool>),
    U8(Vec<u8>),
    I8(Vec<i8>),
    U32(Vec<u32>),
    I64(Vec<i64>),
    F32(Vec<f32>),
}

impl Cells {
    /// None yet, of the type of a stored column.
    pub(super) fn of(cell: Cell) -> Self {
        match cell {
            Cell::Bits | Cell::Bool => Self::Bool(Vec::new()),
            Cell::Uint8 => Self::U8(Vec::new()),
            Cell::Int8 => Self::I8(Vec::new()),
            Cell::Uint32 => Self::U32(Vec::new()),
            Cell::Float32 => Self::F32(Vec::new()),
        }
    }
}

impl Array {
    /// No rows yet of this shape.
    pub(super) fn new(name: &str, row: &[usize], cells: Cells) -> Self {
        Self { name: name.into(), shape: [&[0], row].concat(), cells }
    }

    /// The cells in a row.
    pub(super) fn width(&self) -> usize {
        self.shape[1..].iter().product()
    }

    pub(super) fn reserve(&mut self, rows: usize) -> Result<()> {
        let count = rows.saturating_mul(self.width());
        let reserved = match &mut self.cells {
            Cells::Bool(cells) => cells.try_reserve_exact(count),
            Cells::U8(cells) => cells.try_reserve_exact(count),
            Cells::I8(cells) => cells.try_reserve_exact(count),
            Cells::U32(cells) => cells.try_reserve_exact(count),
            Cells::I64(cells) => cells.try_reserve_exact(count),
            Cells::F32(cells) => cells.try_reserve_exact(count),
        };
        reserved.map_err(|_| Error::failed(format!("there is no memory for {rows} rows of `{}`", self.name)))
    }
}

/// Appends `count` cells that hold `blank`, and gives them.
#[inline]
pub(super) fn grown<T: Copy>(cells: &mut Vec<T>, count: usize, blank: T) -> &mut [T] {
    let from = cells.len();
    cells.resize(from + count, blank);
    &mut cells[from..]
}
