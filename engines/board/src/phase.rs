use std::{fmt, ops::RangeInclusive};

use crate::{Board, Variant};

/// A part of the game, by the empty squares before a move.
///
/// On 8×8 the opening has 60 to 45 of them, the middle game 44 to 21, and the endgame 20 to 1. Other
/// boards are divided in proportion.
///
/// ```
/// use flankbench_board::{Board, Phase, Variant};
///
/// assert_eq!(Phase::of(&Board::start(Variant::Othello)), Phase::Opening);
/// assert_eq!(Phase::ALL.map(|phase| phase.empties(Variant::Othello)), [45..=60, 21..=44, 1..=20]);
/// assert_eq!(Phase::ALL.map(|phase| phase.empties(Variant::Ten)), [71..=96, 33..=70, 1..=32]);
/// assert_eq!(Phase::at(Variant::Othello, 21).to_string(), "middle game");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Phase {
    /// `opening`.
    Opening,
    /// `middle game`.
    Middle,
    /// `endgame`.
    Endgame,
}

impl Phase {
    /// In the order of play, so that `phase as usize` is an index.
    pub const ALL: [Self; 3] = [Self::Opening, Self::Middle, Self::Endgame];

    /// The phase of a move on this board.
    pub fn of(board: &Board) -> Self {
        Self::at(board.variant(), board.empties().len())
    }

    /// The phase of a move with so many empty squares before it.
    pub fn at(variant: Variant, empties: u32) -> Self {
        match empties {
            _ if empties <= in_proportion(20, variant) => Self::Endgame,
            _ if empties <= in_proportion(44, variant) => Self::Middle,
            _ => Self::Opening,
        }
    }

    /// Its fewest and its most empty squares.
    pub fn empties(self, variant: Variant) -> RangeInclusive<u32> {
        match self {
            Self::Opening => in_proportion(44, variant) + 1..=Board::start(variant).empties().len(),
            Self::Middle => in_proportion(20, variant) + 1..=in_proportion(44, variant),
            Self::Endgame => 1..=in_proportion(20, variant),
        }
    }

    /// Its name in tables and in JSON.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Opening => "opening",
            Self::Middle => "middle game",
            Self::Endgame => "endgame",
        }
    }
}

/// So many of the 60 squares outside the centre of 8×8, on another board.
fn in_proportion(empties: u32, variant: Variant) -> u32 {
    empties * (variant.squares().len() - 4) / 60
}

impl fmt::Display for Phase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
