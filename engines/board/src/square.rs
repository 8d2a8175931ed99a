use std::{fmt, str::FromStr};

use crate::{NotationError, Variant};

/// A square by column and row, the same on every board. `a1` is the top left.
///
/// ```
/// use flankbench_board::Square;
///
/// let square: Square = "F5".parse()?;
/// assert_eq!((square.column(), square.row()), (5, 4));
/// assert_eq!(square.to_string(), "f5");
/// # Ok::<(), flankbench_board::NotationError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square(u8);

impl Square {
    /// The square at a column and a row, both from 0, if the largest board has it.
    pub const fn new(column: u32, row: u32) -> Option<Self> {
        if column < 10 && row < 10 { Some(Self::at(column, row)) } else { None }
    }

    #[inline]
    pub(crate) const fn at(column: u32, row: u32) -> Self {
        Self((row << 4 | column) as u8)
    }

    /// The column, from 0 for `a`.
    #[inline]
    pub const fn column(self) -> u32 {
        (self.0 & 15) as u32
    }

    /// The row, from 0 for `1`.
    #[inline]
    pub const fn row(self) -> u32 {
        (self.0 >> 4) as u32
    }

    /// Appends the name in lower case, without the cost of formatting.
    #[inline]
    pub fn write_to(self, text: &mut Vec<u8>) {
        let letter = b'a' + self.column() as u8;
        match self.row() {
            9 => text.extend_from_slice(&[letter, b'1', b'0']),
            row => text.extend_from_slice(&[letter, b'1' + row as u8]),
        }
    }

    /// Appends the names of many squares, with nothing between them.
    #[doc(hidden)]
    #[inline]
    pub fn write_all(squares: &[Self], text: &mut Vec<u8>) {
        // Names that are all of one length are written whole vectors at a time.
        if squares.iter().fold(false, |any, square| any | (square.row() == 9)) {
            return squares.iter().for_each(|square| square.write_to(text));
        }
        let start = text.len();
        text.resize(start + 2 * squares.len(), 0);
        for (name, square) in text[start..].as_chunks_mut().0.iter_mut().zip(squares) {
            *name = [b'a' + square.column() as u8, b'1' + square.row() as u8];
        }
    }
}

impl FromStr for Square {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<Self, NotationError> {
        let column = |letter: &u8| u32::from(letter.to_ascii_lowercase().wrapping_sub(b'a'));
        match text.as_bytes() {
            [letter, digit @ b'1'..=b'9'] => Self::new(column(letter), u32::from(digit - b'1')),
            [letter, b'1', b'0'] => Self::new(column(letter), 9),
            _ => None,
        }
        .ok_or_else(|| NotationError::not_a_square(text))
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{}{}", char::from(b'a' + self.column() as u8), self.row() + 1))
    }
}

impl fmt::Debug for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// A set of squares of one variant. It iterates row by row, and prints as `d3, c4`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Squares {
    pub(crate) bits: u128,
    pub(crate) variant: Variant,
}

impl Squares {
    /// The set as bits, numbered as by [`Variant::index`].
    #[inline]
    pub const fn bits(self) -> u128 {
        self.bits
    }

    /// How many squares there are.
    #[inline]
    pub const fn len(self) -> u32 {
        self.bits.count_ones()
    }

    /// Whether there are none.
    #[inline]
    pub const fn is_empty(self) -> bool {
        self.bits == 0
    }

    /// Whether `square` is one of them.
    #[inline]
    pub fn contains(self, square: Square) -> bool {
        self.variant.index(square).is_some_and(|index| self.bits >> index & 1 == 1)
    }

    /// The squares, row by row.
    #[inline]
    pub fn iter(self) -> impl Iterator<Item = Square> {
        crate::Bits::indices(self.bits).map(move |index| self.variant.square(index))
    }
}

impl fmt::Display for Squares {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names: Vec<_> = self.iter().map(|square| square.to_string()).collect();
        f.pad(&names.join(", "))
    }
}

impl fmt::Debug for Squares {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}
