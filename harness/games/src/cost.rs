//! What a player's moves took, and how that compares with its clock.

use std::{ops::AddAssign, time::Duration};

use flankbench_text::printable;
use serde::{Deserialize, Serialize};

/// A player that uses less of its time than this is not limited by the clock.
const TINY_SHARE: f64 = 0.1;

/// What some moves took.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Cost {
    /// How many there were.
    pub moves: u64,
    /// The nodes or playouts of their searches.
    pub nodes: u64,
    /// How many of them were timed.
    pub timed_moves: u64,
    /// The time of those on the wall.
    pub time: Duration,
    #[serde(default)]
    pub(crate) clock: Option<Clocked>,
}

/// What some moves did to a clock.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Clocked {
    /// All the time that the clock gave.
    pub allowed: Duration,
    /// The least that was left when a move came, in microseconds. It is negative after an overrun.
    pub least_left: i64,
    /// The moves that came when no time was left.
    pub overruns: u64,
}

impl Cost {
    /// The mean time of a move in seconds, if there was one.
    pub fn seconds_per_move(&self) -> Option<f64> {
        (self.timed_moves > 0).then(|| self.time.as_secs_f64() / self.timed_moves as f64)
    }

    /// Notes a move that took `used` of the time that was `left`, of which `given` was new.
    pub(crate) fn add_clocked(&mut self, given: Duration, left: Duration, used: Duration) {
        let least_left = left.as_micros() as i64 - used.as_micros() as i64;
        let clock = Some(Clocked { allowed: given, least_left, overruns: u64::from(used > left) });
        *self += Self { clock, ..Self::default() };
    }
}

impl AddAssign for Cost {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        self.moves += other.moves;
        self.nodes += other.nodes;
        self.timed_moves += other.timed_moves;
        self.time += other.time;
        self.clock = match (self.clock, other.clock) {
            (Some(one), Some(other)) => Some(Clocked {
                allowed: one.allowed + other.allowed,
                least_left: one.least_left.min(other.least_left),
                overruns: one.overruns + other.overruns,
            }),
            (one, other) => one.or(other),
        };
    }
}

/// How a player used its clock.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct ClockUse {
    /// The player's name.
    pub player: String,
    /// The time that it thought, over the time that it was given.
    pub share_used: f64,
    /// The fewest seconds that were left when one of its moves came. It is negative after an overrun.
    pub closest_call: f64,
    /// The moves that came when no time was left, whether or not the grace covered them.
    pub overruns: u64,
}

impl ClockUse {
    /// Those of the players who have moved under a clock.
    #[doc(hidden)]
    pub fn of(names: &[String], costs: &[Cost]) -> Vec<Self> {
        let of_player = |(name, cost): (&String, &Cost)| {
            let clock = cost.clock.filter(|clock| !clock.allowed.is_zero())?;
            Some(Self {
                player: name.clone(),
                share_used: cost.time.div_duration_f64(clock.allowed),
                closest_call: clock.least_left as f64 / 1e6,
                overruns: clock.overruns,
            })
        };
        names.iter().zip(costs).filter_map(of_player).collect()
    }

    /// Its figures in words, as a name and a value.
    #[doc(hidden)]
    pub fn fact(&self) -> (&'static str, String) {
        let Self { player, closest_call, overruns, .. } = self;
        let side = if *closest_call < 0.0 { "late" } else { "left" };
        let call = format!("{:.3} s {side}", closest_call.abs());
        ("Time used", format!("{} by {player}; closest call {call}; overruns {overruns}", self.percent()))
    }

    /// A warning if the clock did not decide how long the player thought.
    #[doc(hidden)]
    pub fn warning(&self) -> Option<String> {
        (self.share_used < TINY_SHARE).then(|| {
            format!(
                "`{}` used only {} of its time, so its result is that of its own depth or level, and not of this clock.",
                printable(&self.player),
                self.percent()
            )
        })
    }

    fn percent(&self) -> String {
        match 100.0 * self.share_used {
            percent @ ..0.1 => format!("{percent:.3}%"),
            percent @ ..10.0 => format!("{percent:.1}%"),
            percent => format!("{percent:.0}%"),
        }
    }
}
