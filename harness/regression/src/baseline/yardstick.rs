//! A fixed piece of work, to time a player against.
//!
//! It shares no code with the engines, whose speed it has to judge. Saved baselines hold times as
//! multiples of it, so it must stay as it is.

use std::{
    hint::black_box,
    sync::atomic::{AtomicBool, Ordering},
    time::{Duration, Instant},
};

use serde::{Deserialize, Serialize};

/// A player's time, and the yardstick's from the same moments.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Timing {
    player: Duration,
    moves: u64,
    yardstick: Duration,
    laps: u64,
}

impl Timing {
    /// Runs the yardstick for half as long as the player has just taken, so that it meets the same load.
    pub fn beside(player: Duration, moves: u64, stop: &AtomicBool) -> Self {
        let began = Instant::now();
        let mut laps = 0;
        while laps == 0 || began.elapsed() < player / 2 && !stop.load(Ordering::Relaxed) {
            black_box(queens(black_box(0x1ff), 0, 0, 0));
            laps += 1;
        }
        Self { player, moves, yardstick: began.elapsed(), laps }
    }

    pub fn add(&mut self, other: Self) {
        self.player += other.player;
        self.moves += other.moves;
        self.yardstick += other.yardstick;
        self.laps += other.laps;
    }

    /// The time of a move, in laps of the yardstick.
    pub fn laps_per_move(&self) -> Option<f64> {
        let laps = self.player.div_duration_f64(self.yardstick) * self.laps as f64 / self.moves as f64;
        laps.is_normal().then_some(laps)
    }
}

/// Counts the ways to place queens: bit operations, branches and recursion, as in a search.
#[inline(never)]
fn queens(row: u32, columns: u32, rising: u32, falling: u32) -> u32 {
    let mut free = row & !(columns | rising | falling);
    let mut ways = u32::from(columns == row);
    while free != 0 {
        let queen = free & free.wrapping_neg();
        free ^= queen;
        ways += queens(row, columns | queen, (rising | queen) << 1, (falling | queen) >> 1);
    }
    ways
}
