//! Counting the leaves of the game tree, with no hashing and no symmetry.

mod batches;
mod cells;
mod lines;
mod single;
mod turntable;

use std::{fmt, str::FromStr};

use crate::{Board, NotationError, Simd, Square, Turn, Variant, lanes};

/// How perft treats passes and finished games. The three agree up to depth 8 on 8×8.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Convention {
    /// `standard`: a pass is a ply, and a finished game is one leaf at every greater depth.
    #[default]
    Standard,
    /// `edax`: a pass is a ply, and a game that finished earlier counts for nothing.
    Edax,
    /// `free-pass`: a pass costs no ply, and a finished game is one leaf.
    FreePass,
}

impl Convention {
    const NAMES: [(Self, &str); 3] =
        [(Self::Standard, "standard"), (Self::Edax, "edax"), (Self::FreePass, "free-pass")];

    /// The leaves of a game that is over before the depth is reached.
    const fn finished(self) -> u64 {
        !matches!(self, Self::Edax) as u64
    }

    /// The plies that a pass uses up.
    const fn pass_cost(self) -> u32 {
        !matches!(self, Self::FreePass) as u32
    }
}

impl FromStr for Convention {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<Self, NotationError> {
        let known = Self::NAMES.iter().find(|(_, name)| text.eq_ignore_ascii_case(name));
        known.map(|&(convention, _)| convention).ok_or_else(|| {
            NotationError::unknown("convention", text, Self::NAMES.iter().map(|&(_, name)| name))
        })
    }
}

impl fmt::Display for Convention {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(Self::NAMES[*self as usize].1)
    }
}

/// The two forms of a kernel.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Form {
    /// A different position in each lane of a vector; for perft, a lane is a single bit. Much the faster.
    #[default]
    Lanes,
    /// One position at a time, as a search must go.
    Single,
}

/// A way to run perft on the calling thread.
///
/// ```
/// use flankbench_board::{Board, Perft, Variant};
///
/// assert_eq!(Perft::default().leaves(&Board::start(Variant::Othello), 6), 8200);
/// ```
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Perft {
    /// What counts as a leaf.
    pub convention: Convention,
    /// The instruction set.
    pub simd: Simd,
    /// The form of the kernel.
    pub form: Form,
}

impl Perft {
    /// A way to run perft.
    pub const fn new(convention: Convention, simd: Simd, form: Form) -> Self {
        Self { convention, simd, form }
    }

    /// The leaves `depth` plies below `board`. The last ply is counted in bulk.
    pub fn leaves(&self, board: &Board, depth: u32) -> u64 {
        // Beyond this depth every game is over, and the count stays as it is.
        self.total(&[*board], depth.min(2 * board.empties().len() + 1))
    }

    fn total(&self, boards: &[Board], depth: u32) -> u64 {
        let Some(&Board { variant, .. }) = boards.first() else { return 0 };
        let convention = self.convention;
        if self.form == Form::Single || depth < 2 {
            return boards
                .iter()
                .map(|board| self.simd.run(variant, single::Count { board, depth, convention }))
                .sum();
        }
        // Batches know nothing of Reversi's first moves, and take an empty board for an idle lane.
        let (early, boards): (Vec<Board>, Vec<_>) = boards.iter().partition(|board| {
            let empties = board.empties();
            empties == variant.squares()
                || variant == Variant::Reversi && empties.bits() & variant.centre() != 0
        });
        let children: Vec<_> =
            early.iter().flat_map(|board| self.branches(board)).map(|(_, child)| child).collect();
        let batches = batches::Count { boards: &boards, depth, convention };
        self.total(&children, depth - 1)
            + if boards.is_empty() { 0 } else { lanes::run(self.simd, variant, batches) }
    }

    /// The boards one ply below `board`, each with its move (`None` for a pass). Their leaves, at
    /// one depth less, add up to those of `board`.
    pub fn branches(&self, board: &Board) -> Vec<(Option<Square>, Board)> {
        match board.turn() {
            Turn::Play(moves) => {
                moves.iter().filter_map(|square| Some((Some(square), board.play(square)?))).collect()
            }
            Turn::Pass if self.convention == Convention::FreePass => self.branches(&board.pass()),
            Turn::Over if self.convention == Convention::Edax => Vec::new(),
            Turn::Pass | Turn::Over => vec![(None, board.pass())],
        }
    }
}
