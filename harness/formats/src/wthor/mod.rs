//! WTHOR: a header of 16 bytes and records of fixed size, with the names in two files beside it.

mod names;
mod read;
mod write;

use flankbench_board::{Square, Variant};

pub(crate) use names::is_name_list;
pub(crate) use read::Games;
pub(crate) use write::Archive;

const HEADER_BYTES: usize = 16;

/// The bytes of a record before its moves: three indices of names, and two scores.
const PREFIX_BYTES: usize = 8;

/// With one empty square perfect play is the play that happened, so a file that has no theoretical
/// scores can truthfully give the real ones under this depth.
const UNSOLVED_EMPTIES: u8 = 1;

/// Whether the bytes begin like a WTHOR file: a date, then a board size and a file type. Text has
/// no such control characters, even in UTF-16.
pub(crate) fn recognise(start: &[u8]) -> bool {
    matches!(start, [0 | 19..=21, _, 0..=12, 0..=31, _, _, _, _, _, _, _, _, 0 | 8 | 10, 0 | 1, _, _, ..])
}

/// How the games of one board size are stored.
#[derive(Clone, Copy)]
struct Layout {
    variant: Variant,
    /// What one row adds to the code of a move.
    row_step: u32,
}

impl Layout {
    const EIGHT: Self = Self { variant: Variant::Othello, row_step: 10 };
    const TEN: Self = Self { variant: Variant::Ten, row_step: 12 };

    fn squares(self) -> i32 {
        self.variant.squares().len() as i32
    }

    fn record_bytes(self) -> usize {
        PREFIX_BYTES + self.squares() as usize - 4
    }

    fn code(self, square: Square) -> u8 {
        ((square.row() + 1) * self.row_step + square.column() + 1) as u8
    }

    fn square(self, code: u8) -> Option<Square> {
        let code = u32::from(code);
        Square::new((code % self.row_step).checked_sub(1)?, (code / self.row_step).checked_sub(1)?)
    }

    /// The margin of a game in which Black has this many discs, empty squares included.
    fn margin(self, black_discs: u8) -> Option<i32> {
        Some(2 * i32::from(black_discs) - self.squares()).filter(|&margin| margin <= self.squares())
    }

    /// The inverse of `margin`. An odd margin is rounded away from a draw.
    fn black_discs(self, margin: i32) -> u8 {
        (self.squares() / 2 + (margin + margin.signum()) / 2).clamp(0, self.squares()) as u8
    }
}

fn read_u16(bytes: &[u8], at: usize) -> u16 {
    u16::from_le_bytes([bytes[at], bytes[at + 1]])
}

/// The start of a header. The file is dated by its games, so that the same games give the same bytes.
fn dated_header(year: u16) -> [u8; HEADER_BYTES] {
    let year = if (1900..2200).contains(&year) { year } else { 2000 };
    let mut header = [0; HEADER_BYTES];
    header[..4].copy_from_slice(&[(year / 100) as u8, (year % 100) as u8, 1, 1]);
    header
}
