use std::{fmt, sync::atomic::AtomicBool};

use flankbench_board::{Game, Square};

use crate::{Luck, Root, TimeLeft};

/// Anything that chooses moves. One player serves one thread, for many games.
pub trait Player: Send {
    /// Forgets the last game, so that the next depends on nothing but its own moves and luck.
    /// No clock runs during this call.
    fn new_game(&mut self) -> Result<(), Fault> {
        Ok(())
    }

    /// Catches up with the game before the clock starts. Built-in players need not.
    fn get_ready(&mut self, _game: &Game) -> Result<(), Fault> {
        Ok(())
    }

    /// Chooses one of the legal moves of a game that is not over.
    fn choose(&mut self, request: Request) -> Result<Choice, Fault>;

    /// What the user should know about this player so far, such as that it cannot be told of its clock.
    /// Each warning is a whole sentence that names the player.
    fn warnings(&self) -> Vec<String> {
        Vec::new()
    }
}

/// What a player is given for one move.
#[non_exhaustive]
pub struct Request<'a> {
    /// The game so far.
    pub game: &'a Game,
    /// The only source of randomness that a player may use.
    pub luck: &'a mut Luck,
    /// The mover's clock, if there is one.
    pub time: Option<TimeLeft>,
    /// Set when the user wants to stop; a long search then ends with [`Fault::Stopped`].
    pub stop: &'a AtomicBool,
}

impl<'a> Request<'a> {
    /// A request with no clock, which nothing stops.
    #[inline]
    pub fn new(game: &'a Game, luck: &'a mut Luck) -> Self {
        static NEVER: AtomicBool = AtomicBool::new(false);
        Self { game, luck, time: None, stop: &NEVER }
    }

    /// The same request under a clock.
    #[inline]
    #[must_use]
    pub fn with_time(self, time: Option<TimeLeft>) -> Self {
        Self { time, ..self }
    }

    /// The same request with a flag that stops it.
    #[inline]
    #[must_use]
    pub fn with_stop(self, stop: &'a AtomicBool) -> Self {
        Self { stop, ..self }
    }
}

/// A move, and what the player knows about it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Choice {
    /// The move.
    pub square: Square,
    /// The positions searched, or the playouts of a tree search.
    pub nodes: u64,
    /// The visits that a tree search made from its root to a leaf. Zero for other players.
    pub iterations: u64,
    /// How many moves it looked ahead, if its search has one depth. For a position that it solved, that is
    /// the number of empty squares.
    pub depth: Option<u32>,
    /// How the mover thinks that it stands.
    pub outlook: Option<Outlook>,
    /// Whether the outlook is a margin that a search to the end of the game has shown, and so tells who wins.
    pub proven: bool,
    /// How often a tree search visited each move. Empty for other players.
    pub visits: Vec<(Square, u32)>,
    /// What else a tree search knows of those moves.
    #[doc(hidden)]
    pub root: Option<Box<Root>>,
}

impl Choice {
    /// A move and nothing more.
    #[inline]
    pub const fn new(square: Square) -> Self {
        Self {
            square,
            nodes: 0,
            iterations: 0,
            depth: None,
            outlook: None,
            proven: false,
            visits: Vec::new(),
            root: None,
        }
    }
}

/// A search's value of a position, from the mover's side.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Outlook {
    /// The expected final margin, in discs.
    Discs(f32),
    /// The expected result, from -1 for a loss to 1 for a win.
    Result(f32),
}

impl Outlook {
    /// The margin at which the expected result is one half, that is a score of 75%.
    const HALF_WAY_DISCS: f32 = 8.0;

    /// The expected result from -1 to 1. A margin `m` counts as `m / (8 + |m|)`.
    #[inline]
    pub fn result(self) -> f32 {
        match self {
            Self::Discs(discs) => discs / (Self::HALF_WAY_DISCS + discs.abs()),
            Self::Result(result) => result,
        }
    }

    /// The expected margin, by the inverse of [`result`](Self::result) where none was given.
    pub fn discs(self) -> f32 {
        match self {
            Self::Discs(discs) => discs,
            Self::Result(result) => (Self::HALF_WAY_DISCS * result / (1.0 - result.abs())).clamp(-64.0, 64.0),
        }
    }
}

/// Why a player gave no move.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Fault {
    /// It loses this game, and the run goes on.
    #[error("{reason}: {detail}")]
    Forfeit {
        /// The reason that is recorded.
        reason: Forfeit,
        /// What happened, in a line.
        detail: String,
        /// The latest exchange with the player, or nothing.
        log: String,
    },
    /// The run cannot go on.
    #[error("{0}")]
    Broken(String),
    /// The stop flag was set.
    #[error("stopped")]
    Stopped,
}

impl Fault {
    /// The fault of a player that is asked to move in a game that is over.
    pub fn game_over() -> Self {
        Self::Broken("the game is over, so there is no move to choose".into())
    }
}

/// A way to lose a game off the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Forfeit {
    /// The engine ended, or closed its output.
    Crash,
    /// It ran out of time, or hung.
    Timeout,
    /// It played against the rules.
    Illegal,
    /// It gave up.
    Resign,
    /// It said something that the protocol does not allow.
    Protocol,
}

impl fmt::Display for Forfeit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{self:?}").to_lowercase())
    }
}
