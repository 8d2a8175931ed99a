//! The straight lines of a board.

use crate::{Square, Variant};

const LONGEST: usize = 10;

/// The bit indices of a line's squares, and then zeros.
pub(super) type Line = [u8; LONGEST];

/// Some lines of a board, by their length.
pub(super) struct Lines(pub [Vec<Line>; LONGEST + 1]);

impl Lines {
    /// The lines that run in these directions, each a step in columns and rows.
    pub fn new(variant: Variant, directions: &[(i32, i32)]) -> Self {
        let mut lines = Self(Default::default());
        for (columns, rows) in directions {
            let beside = |square: Square, steps: i32| {
                let column = square.column().checked_add_signed(steps * columns)?;
                variant.index(Square::new(column, square.row().checked_add_signed(steps * rows)?)?)
            };
            for first in variant.squares().iter().filter(|&square| beside(square, -1).is_none()) {
                let (mut line, mut length) = ([0; LONGEST], 0);
                while let Some(index) = beside(first, length as i32) {
                    (line[length], length) = (index as u8, length + 1);
                }
                lines.0[length].push(line);
            }
        }
        lines
    }
}

/// Runs `$work` on each line of one of the lengths, as an array, so that loops over it unroll.
macro_rules! along {
    (straight $lines:expr, |$line:ident| $work:expr) => {
        along!($lines, |$line| $work, 4 6 8 10)
    };
    // Shorter lines than these have no room to flank.
    (any $lines:expr, |$line:ident| $work:expr) => {
        along!($lines, |$line| $work, 3 4 5 6 7 8 9 10)
    };
    ($lines:expr, |$line:ident| $work:expr, $($length:literal)*) => {
        $(for $line in $lines.0[$length].iter().filter_map(|line| line.first_chunk::<$length>()) {
            $work;
        })*
    };
}

pub(super) use along;
