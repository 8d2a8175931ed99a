//! When a search has to end.

use std::{
    sync::atomic::{AtomicBool, Ordering},
    time::{Duration, Instant},
};

use crate::Request;

/// The state of the mover's clock.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TimeLeft {
    /// The most that this move may take.
    pub left: Duration,
    /// What is added after each move, when the time is for the whole game. `None` when each move
    /// has its own time.
    pub increment: Option<Duration>,
    /// How much later still an answer is accepted.
    pub grace: Duration,
}

impl TimeLeft {
    /// Time for this move alone.
    pub const fn for_move(left: Duration, grace: Duration) -> Self {
        Self { left, increment: None, grace }
    }

    /// Time for the rest of the game.
    pub const fn for_game(left: Duration, increment: Duration, grace: Duration) -> Self {
        Self { left, increment: Some(increment), grace }
    }

    /// The clock after `used` has passed.
    #[must_use]
    pub const fn after(self, used: Duration) -> Self {
        Self { left: self.left.saturating_sub(used), ..self }
    }

    /// A sensible time to think, with `empties` squares left. It keeps a tenth in hand.
    pub fn allowance(&self, empties: u32) -> Duration {
        let share = self.increment.map_or(self.left, |increment| self.left / (empties / 2 + 2) + increment);
        share.min(self.left).mul_f64(0.9)
    }
}

/// Why a search ended before it was done.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Halt {
    /// Its nodes or its time ran out; the best move so far will do.
    Spent,
    Stopped,
}

/// The stop flag and the deadline of one move.
#[derive(Clone, Copy)]
pub(crate) struct Budget<'a> {
    pub stop: &'a AtomicBool,
    pub deadline: Option<Instant>,
}

impl<'a> Budget<'a> {
    #[inline]
    pub fn of(request: &Request<'a>) -> Self {
        let empties = || request.game.board().empties().len();
        Self {
            stop: request.stop,
            deadline: request.time.map(|time| Instant::now() + time.allowance(empties())),
        }
    }

    pub fn check(&self) -> Result<(), Halt> {
        if self.stop.load(Ordering::Relaxed) {
            Err(Halt::Stopped)
        } else if self.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            Err(Halt::Spent)
        } else {
            Ok(())
        }
    }
}
