use std::fmt;

use crate::{Board, Square, Squares, Turn, Variant};

/// A board and the moves that led to it. Passes are made as they arise, and are not recorded.
///
/// It prints as its transcript.
///
/// ```
/// use flankbench_board::{Color, Game, Variant};
///
/// let mut game = Game::parse("d3 c3 b3 b2 f5 a3 a1", Variant::Othello)?;
/// game.play("c1".parse()?)?;
/// assert_eq!(game.board().to_move(), Color::White); // Black had to pass.
/// assert_eq!(game.to_string(), "d3c3b3b2f5a3a1c1");
/// # Ok::<(), flankbench_board::NotationError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    start: Board,
    board: Board,
    legal: Squares,
    moves: Vec<Square>,
}

/// One move of a [`Game`], with the board on which it was played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step {
    /// The board before the move, with its maker to move.
    pub board: Board,
    /// The move.
    pub square: Square,
    /// Whether the other side had to pass just before it.
    pub after_pass: bool,
}

/// A move that the rules do not allow. The message lists those that they do.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct IllegalMove(String);

impl Game {
    /// A game of `variant` before its first move.
    pub fn new(variant: Variant) -> Self {
        Self::from_board(Board::start(variant))
    }

    /// A game that begins on any board.
    pub fn from_board(start: Board) -> Self {
        let (board, legal) = past_any_pass(start);
        Self { start, board, legal, moves: Vec::new() }
    }

    /// The board on which it began.
    #[inline]
    pub const fn start(&self) -> &Board {
        &self.start
    }

    /// The board now. The side to move has a move, unless the game is over.
    #[inline]
    pub const fn board(&self) -> &Board {
        &self.board
    }

    /// The moves so far, without passes.
    #[inline]
    pub fn moves(&self) -> &[Square] {
        &self.moves
    }

    /// The moves that may come next.
    #[inline]
    pub const fn legal_moves(&self) -> Squares {
        self.legal
    }

    /// Whether neither side can move.
    #[inline]
    pub const fn is_over(&self) -> bool {
        self.legal.is_empty()
    }

    /// Plays a move, and then the other side's pass if that is forced.
    #[inline]
    pub fn play(&mut self, square: Square) -> Result<(), IllegalMove> {
        match self.board.variant.index(square) {
            Some(index) if self.legal.contains(square) => {
                (self.board, self.legal) = past_any_pass(self.board.play_legal(index));
                self.moves.push(square);
                Ok(())
            }
            _ => Err(self.refuse(&square)),
        }
    }

    /// The game as it stood after its first `count` moves.
    #[must_use]
    pub fn first_moves(&self, count: usize) -> Self {
        let Some(step) = self.steps().nth(count) else { return self.clone() };
        Self { start: self.start, moves: self.moves[..count].to_vec(), ..Self::from_board(step.board) }
    }

    /// Replays the game move by move.
    pub fn steps(&self) -> impl Iterator<Item = Step> + '_ {
        self.moves.iter().scan(self.start, |next, &square| {
            let (board, _) = past_any_pass(*next);
            let after_pass = board.to_move != next.to_move;
            *next = board.play_legal(board.variant.index(square)?);
            Some(Step { board, square, after_pass })
        })
    }

    #[cold]
    pub(crate) fn refuse(&self, what: &dyn fmt::Display) -> IllegalMove {
        let number = self.moves.len() + 1;
        IllegalMove(match self.legal {
            _ if self.is_over() => format!("move {number} ({what}) comes after the end of the game"),
            legal if number == 1 => format!("move 1 ({what}) is not legal; legal moves are {legal}"),
            legal => format!("move {number} ({what}) is not legal after {self}; legal moves are {legal}"),
        })
    }
}

#[inline]
fn past_any_pass(board: Board) -> (Board, Squares) {
    match board.turn() {
        Turn::Play(moves) => (board, moves),
        Turn::Pass => (board.pass(), board.pass().moves()),
        Turn::Over => (board, board.variant.set(0)),
    }
}

impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = Vec::with_capacity(2 * self.moves.len());
        self.moves.iter().for_each(|square| square.write_to(&mut text));
        f.pad(&String::from_utf8_lossy(&text))
    }
}
