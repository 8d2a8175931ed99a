use std::fmt;

use crate::{Bits, Board, Kernel, KernelTask, Position, Simd, Square, Squares, Turn, Variant};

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
    now: Standing,
    moves: Vec<Square>,
}

/// A board after any forced pass, with its legal moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Standing {
    board: Board,
    legal: Squares,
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
        Self { start, now: past_any_pass(start), moves: Vec::new() }
    }

    /// The board on which it began.
    #[inline]
    pub const fn start(&self) -> &Board {
        &self.start
    }

    /// The board now. The side to move has a move, unless the game is over.
    #[inline]
    pub const fn board(&self) -> &Board {
        &self.now.board
    }

    /// The moves so far, without passes.
    #[inline]
    pub fn moves(&self) -> &[Square] {
        &self.moves
    }

    /// The moves that may come next.
    #[inline]
    pub const fn legal_moves(&self) -> Squares {
        self.now.legal
    }

    /// Whether neither side can move.
    #[inline]
    pub const fn is_over(&self) -> bool {
        self.now.legal.is_empty()
    }

    /// Plays a move, and then the other side's pass if that is forced.
    #[inline(always)]
    pub fn play(&mut self, square: Square) -> Result<(), IllegalMove> {
        let variant = self.now.board.variant;
        let Some(index) = variant.index(square).filter(|&index| self.now.legal.bits.has(index)) else {
            return Err(self.refuse(&square));
        };
        Simd::best().run(variant, Advance { standing: &mut self.now, index });
        if self.moves.len() == self.moves.capacity() {
            self.moves.reserve_exact(self.now.board.empties().len() as usize + 1);
        }
        self.moves.push(square);
        Ok(())
    }

    /// The game as it stood after its first `count` moves.
    #[must_use]
    pub fn first_moves(&self, count: usize) -> Self {
        let Some(step) = self.steps().nth(count) else { return self.clone() };
        Self { start: self.start, moves: self.moves[..count].to_vec(), ..Self::from_board(step.board) }
    }

    /// Replays the game move by move.
    pub fn steps(&self) -> impl Iterator<Item = Step> + '_ {
        let mut next = past_any_pass(self.start);
        let mut to_move = self.start.to_move;
        self.moves.iter().filter_map(move |&square| {
            let (board, index) = (next.board, next.board.variant.index(square)?);
            Simd::best().run(board.variant, Advance { standing: &mut next, index });
            let after_pass = board.to_move != std::mem::replace(&mut to_move, !board.to_move);
            Some(Step { board, square, after_pass })
        })
    }

    #[cold]
    pub(crate) fn refuse(&self, what: &dyn fmt::Display) -> IllegalMove {
        let number = self.moves.len() + 1;
        IllegalMove(match self.now.legal {
            _ if self.is_over() => format!("move {number} ({what}) comes after the end of the game"),
            legal if number == 1 => format!("move 1 ({what}) is not legal; legal moves are {legal}"),
            legal => format!("move {number} ({what}) is not legal after {self}; legal moves are {legal}"),
        })
    }
}

/// Plays a legal move and any pass that it forces, and finds the moves that may follow. Every move of
/// every game comes through here, so it takes the best kernel; they all give the same.
///
/// It is two words long, and so is passed in registers.
struct Advance<'a> {
    standing: &'a mut Standing,
    index: u32,
}

impl KernelTask for Advance<'_> {
    type Output = ();

    #[inline(always)]
    fn run<K: Kernel>(self, kernel: K) {
        kernel.enter(
            #[inline(always)]
            move || {
                let mut next = Position::new(kernel, &self.standing.board).play(self.index);
                let mut moves = next.moves();
                if moves.is_empty() {
                    moves = next.opponent_moves();
                    next = if moves.is_empty() { next } else { next.pass() };
                }
                (self.standing.board, self.standing.legal.bits) = (next.board(), moves.into());
            },
        );
    }
}

fn past_any_pass(board: Board) -> Standing {
    let (board, legal) = match board.turn() {
        Turn::Play(moves) => (board, moves),
        Turn::Pass => (board.pass(), board.pass().moves()),
        Turn::Over => (board, board.variant.set(0)),
    };
    Standing { board, legal }
}

impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = Vec::with_capacity(2 * self.moves.len());
        Square::write_all(&self.moves, &mut text);
        f.pad(&String::from_utf8_lossy(&text))
    }
}
