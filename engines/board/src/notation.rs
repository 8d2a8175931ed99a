//! Transcripts and board strings, as people type them.

use std::fmt;

use crate::{Board, Color, Game, IllegalMove, Square, Variant};

/// Text that is no square, variant, transcript or board. The message says why.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct NotationError(String);

impl NotationError {
    pub(crate) fn not_a_square(text: &str) -> Self {
        Self(format!("`{}` is not a square; write a letter and a number, as in f5", excerpt(text)))
    }

    pub(crate) fn unknown<'a>(what: &str, text: &str, names: impl Iterator<Item = &'a str>) -> Self {
        let names: Vec<_> = names.collect();
        Self(format!("unknown {what} `{}`; choose from {}", excerpt(text), names.join(", ")))
    }
}

impl From<IllegalMove> for NotationError {
    fn from(error: IllegalMove) -> Self {
        Self(error.to_string())
    }
}

fn excerpt(text: &str) -> String {
    text.chars().take(16).flat_map(char::escape_debug).collect()
}

impl Game {
    /// Reads `start`, a transcript from the start, or a board string with the side to move.
    pub fn parse(text: &str, variant: Variant) -> Result<Self, NotationError> {
        parse_position(text, variant).map(|(game, _)| game)
    }

    /// Plays the moves of a transcript: `f5d6`, `F5 D6`, `f5, d6`, `f5-d6` or `1. f5 d6`. A forced
    /// pass may be left out or written `pass`, `pa`, `ps` or `--`, and `--` may pad the end.
    pub fn play_transcript(&mut self, text: &str) -> Result<(), NotationError> {
        self.read_moves(text).map(drop)
    }

    /// Returns whether the text stops just before a forced pass.
    fn read_moves(&mut self, text: &str) -> Result<bool, NotationError> {
        let mut pass_due = self.last_mover() == self.board().to_move();
        let mut rest = skip_to_move(text);
        if rest.is_empty() && text.contains(char::is_numeric) {
            return Err(NotationError::not_a_square(text.trim()));
        }
        while !rest.is_empty() {
            let after = if let Some(after) = strip_pass(rest) {
                if !pass_due && !self.is_over() && !rest.chars().all(is_padding) {
                    return Err(self.refuse(&"pass").into());
                }
                pass_due = false;
                after
            } else {
                let (name, after) = split_square(rest);
                let number = self.moves().len() + 1;
                let word = || rest.split(is_separator).next().unwrap_or(rest);
                let square = name.parse().map_err(|_| {
                    NotationError(format!("move {number}: {}", NotationError::not_a_square(word())))
                })?;
                let mover = self.board().to_move();
                self.play(square)?;
                pass_due = mover == self.board().to_move();
                after
            };
            rest = skip_to_move(after);
        }
        Ok(pass_due)
    }

    fn last_mover(&self) -> Color {
        self.steps().last().map_or(!self.start().to_move(), |step| step.board.to_move())
    }
}

fn is_separator(c: char) -> bool {
    c.is_whitespace() || ",;.:()-–—/\"".contains(c)
}

fn is_padding(c: char) -> bool {
    is_separator(c) || c.is_ascii_digit()
}

/// Skips separators and move numbers.
fn skip_to_move(mut text: &str) -> &str {
    while let Some(after) = text.strip_prefix(is_padding).filter(|_| !text.starts_with("--")) {
        text = after;
    }
    text
}

fn strip_pass(text: &str) -> Option<&str> {
    ["pass", "pa", "ps", "--"].iter().find_map(|word| {
        let (head, after) = text.split_at_checked(word.len())?;
        head.eq_ignore_ascii_case(word).then_some(after)
    })
}

/// Splits after the first character and the digits that follow it.
fn split_square(text: &str) -> (&str, &str) {
    let end = text.char_indices().skip(1).find(|(_, c)| !c.is_ascii_digit());
    text.split_at(end.map_or(text.len(), |(at, _)| at))
}

/// The game, and the board as the text leaves it: a pass that it does not write is still to come.
fn parse_position(text: &str, variant: Variant) -> Result<(Game, Board), NotationError> {
    let text = text.trim();
    if text.starts_with(|c| "XxOo*-.#".contains(c)) && !text.contains(char::is_numeric) {
        let board = parse_board_string(text, variant)?;
        return Ok((Game::from_board(board), board));
    }
    let mut game = Game::new(variant);
    let pass_due = !text.eq_ignore_ascii_case("start") && game.read_moves(text)?;
    let board = if pass_due { game.board().pass() } else { *game.board() };
    Ok((game, board))
}

fn parse_board_string(text: &str, variant: Variant) -> Result<Board, NotationError> {
    let fail = |message: String| Err(NotationError(message));
    let disc = |c| match c {
        'X' | 'x' | '*' => Some(Color::Black),
        'O' | 'o' => Some(Color::White),
        _ => None,
    };
    let letters = || text.chars().filter(|&c| !c.is_whitespace() && c != '/' && c != ';');
    if let Some(odd) = letters().find(|&c| disc(c).is_none() && !"-.#".contains(c)) {
        return fail(format!(
            "`{}` in a board string; write X for Black, O for White, - for empty",
            odd.escape_debug()
        ));
    }
    let (count, cells) = (letters().count(), variant.size().pow(2) as usize);
    let squares: Vec<Square> = match count - 1 {
        given if given == cells => grid(variant).collect(),
        given if given == variant.squares().len() as usize => variant.squares().iter().collect(),
        _ if count == cells => {
            return fail("the board string lacks the side to move; add ` X` or ` O`".into());
        }
        given => {
            return fail(format!(
                "the board string has {given} cells before the side to move; {variant} has {cells}"
            ));
        }
    };
    let Some(to_move) = letters().next_back().and_then(disc) else {
        return fail("a board string ends with the side to move, X or O".into());
    };
    let mut bits = [0; 2];
    for (square, letter) in squares.into_iter().zip(letters()) {
        match (disc(letter), variant.index(square)) {
            (Some(color), Some(index)) => bits[color as usize] |= 1 << index,
            (Some(_), None) => {
                return fail(format!("there is a disc on {square}, which the {variant} board lacks"));
            }
            (None, Some(_)) if letter == '#' => {
                return fail(format!("{square} is marked `#`, but the {variant} board has it"));
            }
            (None, _) => {}
        }
    }
    Board::from_bits(variant, bits[0], bits[1], to_move)
        .map_or_else(|| fail("in reversi the centre is filled before any other square".into()), Ok)
}

/// Every cell of the enclosing square, row by row.
fn grid(variant: Variant) -> impl Iterator<Item = Square> {
    let size = variant.size();
    (0..size * size).map(move |cell| Square::at(cell % size, cell / size))
}

impl Board {
    /// Reads `start`, a transcript, or a board string with the side to move. Unlike a [`Game`], it
    /// leaves a forced pass at the end still to be made, unless the transcript writes it.
    pub fn parse(text: &str, variant: Variant) -> Result<Self, NotationError> {
        parse_position(text, variant).map(|(_, board)| board)
    }

    /// The cells row by row: `X`, `O`, `-` for empty, and `#` where the board has no square.
    pub fn cells(&self) -> String {
        let cell = |square| match self.variant.index(square) {
            Some(_) => self.disc(square).map_or('-', Color::letter),
            None => '#',
        };
        grid(self.variant).map(cell).collect()
    }

    /// A drawing for a terminal, with coordinates, and `*` on the legal moves.
    pub fn drawing(&self) -> String {
        let size = self.variant.size();
        let moves = self.moves();
        let mut text = String::from("  ");
        text.extend(('a'..).take(size as usize).flat_map(|letter| [' ', letter]));
        for (square, cell) in grid(self.variant).zip(self.cells().chars()) {
            if square.column() == 0 {
                text += &format!("\n{:2}", square.row() + 1);
            }
            let shown = match cell {
                '-' if moves.contains(square) => '*',
                '-' => '.',
                '#' => ' ',
                disc => disc,
            };
            text.extend([' ', shown]);
        }
        text
    }
}

/// The board string: the cells, a blank and the side to move.
impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.cells(), self.to_move.letter())
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Board({} {self})", self.variant)
    }
}
