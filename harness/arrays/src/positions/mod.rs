//! Boards of one variant, packed as bits.

mod rules;

use std::fmt::Display;

use flankbench_board::{Actions, Board, Color, Variant};
use flankbench_job::{Error, Result};

/// Many positions of one variant. Any of them may be finished, or have a mover who must pass.
///
/// Its arrays have a row for each position, and the layouts of [`Environment`](flankbench_board::Environment).
/// The methods that fill one panic if it has another length. An error names the first row at fault, from 0.
///
/// ```
/// use flankbench_arrays::Positions;
/// use flankbench_board::{Board, Variant};
/// use flankbench_job::Workers;
///
/// let workers = Workers::default();
/// let starts = Positions::from_boards(Variant::Othello, [Board::start(Variant::Othello); 2])?;
/// let next = starts.play(&[19, 37], &workers)?;
/// assert_eq!(next.board(1), Board::parse("f5", Variant::Othello)?);
///
/// let mut legal = [false; 2 * 65];
/// next.legal_action_mask(&mut legal, &workers)?;
/// assert_eq!(legal.iter().filter(|&&legal| legal).count(), 2 * 3);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Positions {
    variant: Variant,
    words: Vec<u64>,
    to_move: Vec<Color>,
}

impl Positions {
    /// These boards, which must all be of `variant`.
    pub fn from_boards(variant: Variant, boards: impl IntoIterator<Item = Board>) -> Result<Self> {
        let mut positions = Self { variant, words: Vec::new(), to_move: Vec::new() };
        for (row, board) in boards.into_iter().enumerate() {
            if board.variant() != variant {
                return Err(in_row(row, format!("this is {}, not {variant}", board.variant())));
            }
            positions.push(board.sides(), board.to_move());
        }
        Ok(positions)
    }

    /// Positions with Black to move, from the words that [`bits`](Self::bits) describes. It is an error if discs
    /// overlap or lie off the board, or if a Reversi board has discs outside a centre that is not full.
    pub fn from_bits(variant: Variant, words: Vec<u64>) -> Result<Self> {
        let rows = whole_rows(words.len(), Self::words_in_a_row(variant))?;
        let positions = Self { variant, words, to_move: vec![Color::Black; rows] };
        let is_impossible = |&row: &usize| {
            let [mover, opponent] = positions.sides(row);
            Board::from_bits(variant, mover, opponent, Color::Black).is_none()
        };
        match (0..rows).find(is_impossible) {
            Some(row) => Err(in_row(row, impossibility(variant, positions.sides(row)))),
            None => Ok(positions),
        }
    }

    /// The same from `[n][row][column][2]`, which holds 1 for the mover's discs and then for the opponent's.
    pub fn from_observations<T: Copy + Into<u8>>(variant: Variant, observations: &[T]) -> Result<Self> {
        let actions = Actions::new(variant);
        let width = 2 * actions.cells();
        let rows = whole_rows(observations.len(), width)?;
        let words = Vec::with_capacity(rows * Self::words_in_a_row(variant));
        let mut packed = Self { variant, words, to_move: Vec::new() };
        for (row, planes) in observations.chunks_exact(width).enumerate() {
            let masks = pack(planes).ok_or_else(|| in_row(row, "an observation holds only 0 and 1"))?;
            packed.push(masks.map(|mask| actions.bits(mask)), Color::Black);
        }
        Self::from_bits(variant, packed.words)
    }

    /// The same discs of the mover and of the opponent, with these as the movers' colours.
    pub fn with_movers(self, to_move: Vec<Color>) -> Result<Self> {
        self.check_length("colours", to_move.len())?;
        Ok(Self { to_move, ..self })
    }

    /// The variant.
    pub fn variant(&self) -> Variant {
        self.variant
    }

    /// The number of positions.
    pub fn len(&self) -> usize {
        self.to_move.len()
    }

    /// Whether there is none.
    pub fn is_empty(&self) -> bool {
        self.to_move.is_empty()
    }

    /// One of them.
    ///
    /// # Panics
    /// If there is no such row.
    #[inline(always)]
    pub fn board(&self, row: usize) -> Board {
        Board::from_sides(self.variant, self.sides(row), self.to_move[row])
    }

    /// All of them.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Board> + Clone {
        (0..self.len()).map(|row| self.board(row))
    }

    /// For each row the mover's discs and then the opponent's, numbered as by [`Variant::index`]. Each takes
    /// one word, or on the two large boards two, the low word first.
    pub fn bits(&self) -> &[u64] {
        &self.words
    }

    /// The colour of each row's mover.
    pub fn movers(&self) -> &[Color] {
        &self.to_move
    }

    #[inline(always)]
    fn words_in_a_row(variant: Variant) -> usize {
        if variant.size() > 8 { 4 } else { 2 }
    }

    #[inline(always)]
    fn sides(&self, row: usize) -> [u128; 2] {
        if Self::words_in_a_row(self.variant) == 2 {
            let [mover, opponent] = self.words.as_chunks().0[row];
            return [mover.into(), opponent.into()];
        }
        let words: [u64; 4] = self.words.as_chunks().0[row];
        let side = |at: usize| u128::from(words[at]) | u128::from(words[at + 1]) << 64;
        [side(0), side(2)]
    }

    #[inline]
    fn push(&mut self, sides: [u128; 2], to_move: Color) {
        let end = self.words.len();
        self.words.resize(end + Self::words_in_a_row(self.variant), 0);
        store(sides, &mut self.words[end..]);
        self.to_move.push(to_move);
    }

    fn check_length(&self, what: &str, length: usize) -> Result<()> {
        if length == self.len() {
            return Ok(());
        }
        Err(Error::bad_input(format!("{} positions need as many {what}, not {length}", self.len())))
    }
}

pub(crate) fn in_row(row: usize, cause: impl Display) -> Error {
    Error::bad_input(cause).within(format!("row {row}"))
}

fn whole_rows(numbers: usize, width: usize) -> Result<usize> {
    if numbers.is_multiple_of(width) {
        return Ok(numbers / width);
    }
    Err(Error::bad_input(format!("a position takes {width} numbers, so {numbers} do not make whole rows")))
}

#[inline(always)]
fn store([mover, opponent]: [u128; 2], words: &mut [u64]) {
    if words.len() == 2 {
        words.copy_from_slice(&[mover as u64, opponent as u64]);
    } else {
        words.copy_from_slice(&[
            mover as u64,
            (mover >> 64) as u64,
            opponent as u64,
            (opponent >> 64) as u64,
        ]);
    }
}

/// The masks of the two planes, unless they hold a number above 1.
#[inline]
fn pack<T: Copy + Into<u8>>(planes: &[T]) -> Option<[u128; 2]> {
    const EVERY_OTHER_BYTE: u64 = 0x0001_0001_0001_0001;
    // The product brings bits 0, 16, 32 and 48 together at the top of the word.
    let gather = |word: u64| u128::from((word & EVERY_OTHER_BYTE).wrapping_mul(0x1000_2000_4000_8000) >> 60);
    let mut masks = [0; 2];
    let mut seen = 0;
    for four_squares in planes.as_chunks::<8>().0.iter().rev() {
        let word = u64::from_le_bytes(four_squares.map(Into::into));
        seen |= word;
        masks = [masks[0] << 4 | gather(word), masks[1] << 4 | gather(word >> 8)];
    }
    (seen & !(EVERY_OTHER_BYTE | EVERY_OTHER_BYTE << 8) == 0).then_some(masks)
}

#[cold]
fn impossibility(variant: Variant, [mover, opponent]: [u128; 2]) -> String {
    let outside = (mover | opponent) & !variant.squares().bits();
    let first = |bits: u128| variant.square(bits.trailing_zeros().min(99));
    if outside.trailing_zeros() < 100 {
        format!("there is a disc on {}, which the {variant} board lacks", first(outside))
    } else if outside != 0 {
        format!("bit {} is set, and the {variant} board has no such square", outside.trailing_zeros())
    } else if mover & opponent != 0 {
        format!("both sides have a disc on {}", first(mover & opponent))
    } else {
        "in reversi the centre is filled before any other square".into()
    }
}
