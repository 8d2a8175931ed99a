use std::{fmt, time::Duration};

use flankbench_job::{Error, Result};
use flankbench_players::TimeLeft;
use serde::{Deserialize, Serialize};

const LONGEST_SECONDS: f64 = 1e6;

/// A time control, in seconds: for each move, or for the game with an increment.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Clock {
    /// The time for each move.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub move_time: Option<f64>,
    /// The time for all of a side's moves.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub game_time: Option<f64>,
    /// What is added to the game time after each move.
    #[serde(default)]
    pub increment: f64,
    /// How late a side's moves may come, added up over a game, and still count.
    #[serde(default = "Clock::default_grace")]
    pub grace: f64,
}

impl Clock {
    /// Enough for a busy machine to wake a process.
    pub const DEFAULT_GRACE: f64 = 0.1;

    const fn default_grace() -> f64 {
        Self::DEFAULT_GRACE
    }

    /// The same time for each move.
    pub const fn per_move(seconds: f64) -> Self {
        Self { move_time: Some(seconds), game_time: None, increment: 0.0, grace: Self::DEFAULT_GRACE }
    }

    /// Time for the game, and an increment after each move.
    pub const fn per_game(seconds: f64, increment: f64) -> Self {
        Self { move_time: None, game_time: Some(seconds), increment, grace: Self::DEFAULT_GRACE }
    }

    /// The clock before a side's first move, if the numbers make sense.
    pub fn start(&self) -> Result<TimeLeft> {
        let time = |name: &str, seconds: f64, least: f64| {
            let wanted = || {
                Error::bad_input(format!(
                    "the {name} must be from {least} to {LONGEST_SECONDS} seconds, not {seconds}"
                ))
            };
            (least..=LONGEST_SECONDS)
                .contains(&seconds)
                .then(|| Duration::from_secs_f64(seconds))
                .ok_or_else(wanted)
        };
        let increment = time("increment", self.increment, 0.0)?;
        let grace = time("grace", self.grace, 0.0)?;
        match (self.move_time, self.game_time) {
            (Some(seconds), None) if increment.is_zero() => {
                Ok(TimeLeft::for_move(time("move time", seconds, 0.0001)?, grace))
            }
            (None, Some(seconds)) => {
                Ok(TimeLeft::for_game(time("game time", seconds, 0.001)?, increment, grace))
            }
            _ => Err(Error::bad_input(
                "a clock has either a move time, or a game time and perhaps an increment",
            )),
        }
    }
}

impl fmt::Display for Clock {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.move_time {
            Some(seconds) => write!(f, "{seconds} s a move")?,
            None => write!(f, "{} s a game and {} s a move", self.game_time.unwrap_or(0.0), self.increment)?,
        }
        write!(f, ", with {} s of grace", self.grace)
    }
}
