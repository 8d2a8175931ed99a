use std::{cmp::Ordering, fmt, str::FromStr};

use crate::{Color, NotationError, Square, Squares};

/// A board and the way a game on it starts.
///
/// ```
/// use flankbench_board::Variant;
///
/// let octagon: Variant = "88".parse()?;
/// assert_eq!((octagon.size(), octagon.squares().len()), (10, 88));
/// assert_eq!(octagon.corners().to_string(), "c1, h1, a3, j3, a8, j8, c10, h10");
/// # Ok::<(), flankbench_board::NotationError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Variant {
    /// `othello`: 8×8, with four discs in the centre.
    #[default]
    Othello,
    /// `reversi`: 8×8 and empty. The first four moves fill the centre and flip nothing.
    Reversi,
    /// `4x4`.
    Four,
    /// `6x6`.
    Six,
    /// `10x10`, or Grand Othello.
    Ten,
    /// `88`: 10×10 without three squares at each corner.
    Octagon,
}

/// For each variant, in the order of [`Variant::ALL`]: its squares, its edges and its corners. They
/// are the squares that lie inside at most four lines, at most one, and none.
const MASKS: [[u128; 3]; Variant::ALL.len()] = {
    let mut masks = [[0; 3]; Variant::ALL.len()];
    let mut cell = 0;
    while cell < masks.len() * 100 {
        let (variant, masks) = (Variant::ALL[cell / 100], &mut masks[cell / 100]);
        let (column, row) = (cell as u32 % 10, cell as u32 / 10 % 10);
        if variant.has(column, row) {
            let (index, lines) = (row * variant.stride() + column, variant.lines_through(column, row));
            masks[0] |= 1 << index;
            masks[1] |= ((lines <= 1) as u128) << index;
            masks[2] |= ((lines == 0) as u128) << index;
        }
        cell += 1;
    }
    masks
};

impl Variant {
    /// Every variant.
    pub const ALL: &'static [Self] =
        &[Self::Othello, Self::Reversi, Self::Four, Self::Six, Self::Ten, Self::Octagon];

    /// The name on the command line and in files.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Othello => "othello",
            Self::Reversi => "reversi",
            Self::Four => "4x4",
            Self::Six => "6x6",
            Self::Ten => "10x10",
            Self::Octagon => "88",
        }
    }

    /// The number of rows, and of columns.
    #[inline]
    pub const fn size(self) -> u32 {
        match self {
            Self::Four => 4,
            Self::Six => 6,
            Self::Othello | Self::Reversi => 8,
            Self::Ten | Self::Octagon => 10,
        }
    }

    /// Every square of the board.
    #[inline]
    pub const fn squares(self) -> Squares {
        self.set(MASKS[self as usize][0])
    }

    /// The squares whose discs can be flipped along one line at most. The corners are among them.
    #[inline]
    pub const fn edges(self) -> Squares {
        self.set(MASKS[self as usize][1])
    }

    /// The squares whose discs can never be flipped: four, or eight on the `88` board.
    #[inline]
    pub const fn corners(self) -> Squares {
        self.set(MASKS[self as usize][2])
    }

    /// The bit that stands for `square`, if the board has it: 8 × row + column on boards up to
    /// 8×8, which fit a `u64`, and 10 × row + column on the others.
    #[inline]
    pub const fn index(self, square: Square) -> Option<u32> {
        let (column, row) = (square.column(), square.row());
        if self.has(column, row) { Some(row * self.stride() + column) } else { None }
    }

    /// The square of a bit; the inverse of [`index`](Self::index).
    #[inline]
    pub const fn square(self, index: u32) -> Square {
        if self.is_wide() { Square::at(index % 10, index / 10) } else { Square::at(index % 8, index / 8) }
    }

    #[inline]
    const fn has(self, column: u32, row: u32) -> bool {
        const fn from_edge(line: u32) -> u32 {
            if line < 5 { line } else { 9 - line }
        }
        column < self.size()
            && row < self.size()
            && (!matches!(self, Self::Octagon) || from_edge(column) + from_edge(row) > 1)
    }

    /// How many lines go on to both sides of a square.
    const fn lines_through(self, column: u32, row: u32) -> u32 {
        let (left, right, up, down) = (column.wrapping_sub(1), column + 1, row.wrapping_sub(1), row + 1);
        (self.has(left, row) && self.has(right, row)) as u32
            + (self.has(column, up) && self.has(column, down)) as u32
            + (self.has(left, up) && self.has(right, down)) as u32
            + (self.has(left, down) && self.has(right, up)) as u32
    }

    /// Whether the board needs a `u128`.
    #[inline]
    pub(crate) const fn is_wide(self) -> bool {
        self.size() > 8
    }

    #[inline]
    pub(crate) const fn stride(self) -> u32 {
        if self.is_wide() { 10 } else { 8 }
    }

    /// The four centre squares as two diagonals: Black's at the start, then White's.
    #[inline]
    pub(crate) const fn centre_diagonals(self) -> (u128, u128) {
        let stride = self.stride();
        let corner = (self.size() / 2 - 1) * (stride + 1);
        ((2 | 1 << stride) << corner, (1 | 2 << stride) << corner)
    }

    #[inline]
    pub(crate) const fn centre(self) -> u128 {
        let (black, white) = self.centre_diagonals();
        black | white
    }

    #[inline]
    pub(crate) const fn set(self, bits: u128) -> Squares {
        Squares { bits, variant: self }
    }
}

impl FromStr for Variant {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<Self, NotationError> {
        let name = text.trim().to_lowercase().replace('×', "x").replace("8x8", "othello");
        let known = Self::ALL.iter().find(|variant| variant.name() == name);
        known.copied().ok_or_else(|| {
            NotationError::unknown("variant", text, Self::ALL.iter().map(|variant| variant.name()))
        })
    }
}

impl fmt::Display for Variant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A variant, and who wins a level game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Rules {
    /// The board.
    pub variant: Variant,
    /// Whether a game that ends level goes to Black. Its score is still 0.
    pub half_disc: bool,
}

impl Rules {
    /// The rules of `variant`, with or without the half-disc rule.
    pub const fn new(variant: Variant, half_disc: bool) -> Self {
        Self { variant, half_disc }
    }

    /// Who wins a game that ends with `score`, from Black's side. `None` is a draw.
    #[inline]
    pub fn winner(self, score: i32) -> Option<Color> {
        match score.cmp(&0) {
            Ordering::Greater => Some(Color::Black),
            Ordering::Less => Some(Color::White),
            Ordering::Equal => self.half_disc.then_some(Color::Black),
        }
    }
}
