//! Games as the viewer needs them: every change to the board spelled out, so that it needs no rules.

use serde_json::{Value, json};

use crate::board::{Board, BoardError};
use crate::text::clean;

/// The colour that makes a [`Move`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Colour {
    /// `X` among the cells.
    Black,
    /// `O` among the cells.
    White,
}

/// One move of a [`Game`]. Squares are given as `row * side + column`, from a1 at the top left.
#[derive(Clone, Debug)]
pub struct Move {
    colour: Colour,
    square: usize,
    flips: Vec<usize>,
    note: String,
    mistake: bool,
}

impl Move {
    /// `colour` puts a disc on `square` and turns over `flips`.
    pub fn new(colour: Colour, square: usize, flips: impl IntoIterator<Item = usize>) -> Self {
        Self { colour, square, flips: flips.into_iter().collect(), note: String::new(), mistake: false }
    }

    /// Sets the text that is shown with the move.
    #[must_use]
    pub fn note(mut self, note: &str) -> Self {
        self.note = clean(note).collect();
        self
    }

    /// Marks the move as a mistake, with a note such as "loses 6 discs; best was c4".
    #[must_use]
    pub fn mistake(mut self, note: &str) -> Self {
        self.mistake = true;
        self.note(note)
    }

    fn squares(&self) -> impl Iterator<Item = usize> {
        std::iter::once(self.square).chain(self.flips.iter().copied())
    }
}

/// A game for [`Page::games`](crate::Page::games). Passes are not listed: the viewer shows one
/// wherever a colour moves twice running.
///
/// ```
/// use flankbench_charts::{Colour, Game, Move, Page};
///
/// let moves = [
///     Move::new(Colour::Black, 1, [5]),
///     Move::new(Colour::White, 2, [6]).mistake("loses 6 discs; best was a1"),
/// ];
/// let game = Game::new("greedy v random", 4, "---- -OX- -XO- ----", moves)?.opening(1);
/// assert!(Page::new("Games").games(&[game]).html().contains("best was a1"));
/// # Ok::<(), flankbench_charts::BoardError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Game {
    title: String,
    start: Board,
    moves: Vec<Move>,
    opening: usize,
}

impl Game {
    /// A game from the position `start`, which is written as for [`Diagram::new`](crate::Diagram::new).
    ///
    /// # Errors
    /// If `start` is not a board, or a move names a square that is not on it.
    pub fn new(
        title: &str,
        side: usize,
        start: &str,
        moves: impl IntoIterator<Item = Move>,
    ) -> Result<Self, BoardError> {
        let start = Board::new(side, start)?;
        let moves: Vec<Move> = moves.into_iter().collect();
        moves.iter().flat_map(Move::squares).try_for_each(|square| start.check(square))?;
        Ok(Self { title: clean(title).collect(), start, moves, opening: 0 })
    }

    /// Says that the first `moves` moves are the opening, which the players did not choose.
    #[must_use]
    pub fn opening(mut self, moves: usize) -> Self {
        self.opening = moves.min(self.moves.len());
        self
    }

    /// The form that `decode` in `viewer.js` reads. A move is `+` for Black or `-` for White, then
    /// a letter for its square and for each flip. A note is `[move, mistake, text]`.
    fn encode(&self) -> Value {
        let mut moves = String::new();
        let mut notes = Vec::new();
        for (index, played) in self.moves.iter().enumerate() {
            moves.push(if played.colour == Colour::Black { '+' } else { '-' });
            moves.extend(played.squares().map(letter));
            if played.mistake || !played.note.is_empty() {
                notes.push(json!([index, u8::from(played.mistake), played.note]));
            }
        }
        json!([self.title, self.start.cells, self.opening, moves, notes])
    }
}

/// `?` to `~` for the first 64 squares, and `À` onwards, past the control codes, for the rest.
fn letter(square: usize) -> char {
    char::from(square as u8 + if square < 64 { 63 } else { 128 })
}

/// The games as JSON without a `<`, so that no text can end the element that holds it.
pub fn json(games: &[Game]) -> String {
    Value::from_iter(games.iter().map(Game::encode)).to_string().replace('<', "\\u003c")
}
