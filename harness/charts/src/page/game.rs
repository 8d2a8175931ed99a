//! Games as the viewer needs them: every change to the board spelled out, so that it needs no rules.

use std::fmt::Display;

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
    mark: Option<Mark>,
    loss: Option<f64>,
    better: String,
}

/// The numbers are places in `MARKS` of `game.js`.
#[derive(Clone, Copy, Debug)]
enum Mark {
    Mistake = 1,
    Exact = 2,
    Judged = 3,
    Swing = 4,
}

impl Move {
    /// `colour` puts a disc on `square` and turns over `flips`.
    pub fn new(colour: Colour, square: usize, flips: impl IntoIterator<Item = usize>) -> Self {
        Self {
            colour,
            square,
            flips: flips.into_iter().collect(),
            note: String::new(),
            mark: None,
            loss: None,
            better: String::new(),
        }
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
        self.mark = Some(Mark::Mistake);
        self.note(note)
    }

    /// Marks the move as a mistake that is proved to lose so many discs.
    #[must_use]
    pub fn exact_loss(self, discs: f64) -> Self {
        Self { mark: Some(Mark::Exact), loss: Some(discs), ..self }
    }

    /// Marks the move as a mistake that loses so many discs in a judge's opinion.
    #[must_use]
    pub fn judged_loss(self, discs: f64) -> Self {
        Self { mark: Some(Mark::Judged), loss: Some(discs), ..self }
    }

    /// Names the better move, such as `c4`. The board shows it.
    #[must_use]
    pub fn better(mut self, square: impl Display) -> Self {
        self.better = cleaned(square);
        self
    }

    /// Marks a move at which a player's own evaluation swung, which need not be a mistake.
    #[must_use]
    pub fn swing(mut self, note: &str) -> Self {
        self.mark = Some(Mark::Swing);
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
///     Move::new(Colour::White, 2, [6]).exact_loss(6.0).better("a1"),
/// ];
/// let game = Game::new("greedy v random", 4, "---- -OX- -XO- ----", moves)?
///     .id(12)
///     .opening(1)
///     .tag("Largest mistakes")
///     .evaluations("Exact", [(1, -2.0), (2, 4.0)]);
/// assert!(Page::new("Games").games(&[game]).html().contains("Largest mistakes"));
/// # Ok::<(), flankbench_charts::BoardError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Game {
    title: String,
    start: Board,
    moves: Vec<Move>,
    opening: usize,
    id: Option<String>,
    pair: Option<String>,
    tags: Vec<String>,
    evaluations: Vec<(String, Vec<(usize, f64)>)>,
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
        Ok(Self {
            title: clean(title).collect(),
            start,
            moves,
            opening: 0,
            id: None,
            pair: None,
            tags: Vec::new(),
            evaluations: Vec::new(),
        })
    }

    /// Says that the first `moves` moves are the opening, which the players did not choose.
    #[must_use]
    pub fn opening(mut self, moves: usize) -> Self {
        self.opening = moves.min(self.moves.len());
        self
    }

    /// Sets the name by which a [`Link`](crate::Link) finds the game. By default that is its place in its
    /// viewer, counted from 0.
    #[must_use]
    pub fn id(mut self, id: impl Display) -> Self {
        self.id = Some(id.to_string());
        self
    }

    /// Names the game's pair. The two games of a pair stand side by side, with the move at which they part.
    #[must_use]
    pub fn pair(mut self, pair: impl Display) -> Self {
        self.pair = Some(pair.to_string());
        self
    }

    /// Lists the game, with the other of its pair, under a choice of the filter, such as `Forfeits`.
    #[must_use]
    pub fn tag(mut self, tag: &str) -> Self {
        self.tags.push(cleaned(tag));
        self
    }

    /// Adds a line to the game's graph. Each point is a number of moves played, and the value of that position
    /// from Black's side. Points that are not finite or lie past the end are left out.
    #[must_use]
    pub fn evaluations(mut self, name: &str, points: impl IntoIterator<Item = (usize, f64)>) -> Self {
        let mut points: Vec<_> = points
            .into_iter()
            .filter(|&(played, value)| played <= self.moves.len() && value.is_finite())
            .collect();
        points.sort_by_key(|&(played, _)| played);
        if !points.is_empty() {
            self.evaluations.push((cleaned(name), points));
        }
        self
    }

    /// The form that `decode` in `game.js` reads. A move is `+` for Black or `-` for White, then
    /// a letter for its square and for each flip. A note is `[move, mark, text, loss, better]`.
    fn encode(&self, place: usize) -> Value {
        let mut moves = String::new();
        let mut notes = Vec::new();
        for (index, played) in self.moves.iter().enumerate() {
            moves.push(if played.colour == Colour::Black { '+' } else { '-' });
            moves.extend(played.squares().map(letter));
            if played.mark.is_some() || !played.note.is_empty() || !played.better.is_empty() {
                let mark = played.mark.map_or(0, |mark| mark as u8);
                notes.push(json!([index, mark, played.note, played.loss.map(short), played.better]));
            }
        }
        let lines = self.evaluations.iter().map(|(name, points)| {
            json!([
                name,
                Value::from_iter(points.iter().map(|&(played, value)| json!([played, short(value)])))
            ])
        });
        let id = self.id.clone().unwrap_or_else(|| place.to_string());
        let Self { title, start, opening, pair, tags, .. } = self;
        json!([id, pair, tags, title, start.cells, opening, moves, notes, Value::from_iter(lines)])
    }
}

fn cleaned(text: impl Display) -> String {
    clean(&text.to_string()).collect()
}

/// A number with four significant digits, which is all that the viewer shows.
fn short(value: f64) -> Value {
    let value = format!("{value:.3e}").parse().unwrap_or(value);
    if value == f64::from(value as i32) { json!(value as i32) } else { json!(value) }
}

/// `?` to `~` for the first 64 squares, and `À` onwards, past the control codes, for the rest.
fn letter(square: usize) -> char {
    char::from(square as u8 + if square < 64 { 63 } else { 128 })
}

/// The games as JSON without a `<`, so that no text can end the element that holds it.
pub fn json(games: &[Game]) -> String {
    Value::from_iter(games.iter().enumerate().map(|(place, game)| game.encode(place)))
        .to_string()
        .replace('<', "\\u003c")
}
