//! A board as plain cells, checked once.

/// Why cells or squares do not describe a board.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BoardError {
    /// The side is too short or too long.
    #[error("a board has 4 to 10 squares a side, not {0}")]
    Side(usize),
    /// There are too few or too many cells.
    #[error("the board needs {expected} cells, not {found}")]
    Length {
        /// The square of the side.
        expected: usize,
        /// The number given.
        found: usize,
    },
    /// A cell is not one of the four letters.
    #[error("{0:?} is not a cell; use X (black), O (white), - (empty) or # (no square)")]
    Cell(char),
    /// An index is past the last cell or names a `#`.
    #[error("the board has no square with the index {0}")]
    Square(usize),
}

#[derive(Clone, Debug)]
pub(crate) struct Board {
    pub side: usize,
    pub cells: String,
}

impl Board {
    pub fn new(side: usize, cells: &str) -> Result<Self, BoardError> {
        if !(4..=10).contains(&side) {
            return Err(BoardError::Side(side));
        }
        let cells: String = cells.split_whitespace().collect();
        if let Some(cell) = cells.chars().find(|&cell| !"XO-#".contains(cell)) {
            return Err(BoardError::Cell(cell));
        }
        if cells.len() != side * side {
            return Err(BoardError::Length { expected: side * side, found: cells.len() });
        }
        Ok(Self { side, cells })
    }

    pub fn check(&self, square: usize) -> Result<(), BoardError> {
        match self.cells.as_bytes().get(square) {
            None | Some(b'#') => Err(BoardError::Square(square)),
            Some(_) => Ok(()),
        }
    }
}
