//! Playing a range of pairs: the pure function behind threads, resuming, replays and clusters.

use std::{
    collections::BTreeMap,
    ops::Range,
    sync::atomic::{AtomicBool, Ordering},
};

use flankbench_players::{Fault, Player};
use serde::{Deserialize, Serialize};

use crate::{Cost, Error, Played, Referee, Result, Schedule, tally::PairResult};

/// Without a clock, the moves of this many rounds are timed, and then those of one in `TIMED_LATER`.
const TIMED_ROUNDS: u64 = 1000;
const TIMED_LATER: u64 = 16;

/// The players of one thread.
pub struct Seats<'a> {
    schedule: &'a Schedule,
    players: Vec<Option<Box<dyn Player>>>,
    referee: Referee,
}

/// Pairs that have been played, ready for [`Run::commit`](crate::Run::commit).
///
/// It serializes, so that it can travel between processes of the same build. That is no stored format.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Batch {
    pub(crate) first: u64,
    /// Each pair, and where its rows end.
    pub(crate) pairs: Vec<(PairResult, usize)>,
    pub(crate) rows: Vec<u8>,
    pub(crate) costs: BTreeMap<usize, Cost>,
    /// The number and the log of each forfeited game.
    pub(crate) logs: Vec<(u64, String)>,
}

impl<'a> Seats<'a> {
    pub(crate) fn new(schedule: &'a Schedule) -> Self {
        let referee = Referee::new(schedule.time, schedule.experiment.adjudicate, schedule.simd);
        Self { schedule, players: schedule.entrants.iter().map(|_| None).collect(), referee }
    }

    /// Plays these pairs. The games depend on nothing that was played before.
    pub fn play_pairs(&mut self, pairs: Range<u64>, stop: &AtomicBool) -> Result<Batch> {
        let mut batch = Batch { first: pairs.start, ..Batch::default() };
        for pair in pairs {
            let games = [self.play_game(2 * pair, stop)?, self.play_game(2 * pair + 1, stop)?];
            for (number, played) in (2 * pair..).zip(&games) {
                self.schedule.write_row(number, &played.game, played.score, played.end, &mut batch.rows);
                for (player, cost) in self.schedule.players(number).into_iter().zip(played.costs) {
                    *batch.costs.entry(player).or_default() += cost;
                }
                batch.logs.extend(played.log.clone().map(|log| (number, log)));
            }
            let ends = games.each_ref().map(|played| (&played.game, played.score, played.end));
            let result = PairResult::new(self.schedule.opening(2 * pair), ends, &self.schedule.experiment);
            batch.pairs.push((result, batch.rows.len()));
        }
        Ok(batch)
    }

    /// Plays the game of this number.
    pub fn play_game(&mut self, number: u64, stop: &AtomicBool) -> Result<Played> {
        let (schedule, sides) = (self.schedule, self.schedule.players(number));
        let blame = |player: usize, fault: Fault| match fault {
            Fault::Stopped => Error::interrupted(),
            _ => Error::from(fault).within(format!("game {number}, player `{}`", schedule.names[player])),
        };
        if stop.load(Ordering::Relaxed) {
            return Err(Error::interrupted());
        }
        for player in sides {
            if self.players[player].is_none() {
                self.players[player] =
                    Some(schedule.entrants[player].start().map_err(|fault| blame(player, fault))?);
            }
        }
        let Ok([Some(black), Some(white)]) = self.players.get_disjoint_mut(sides) else {
            unreachable!("a pairing has two players, and both were started")
        };
        let (players, luck) =
            (&mut [&mut **black as &mut dyn Player, &mut **white], &mut schedule.luck(number));
        let (_, round) = schedule.pairing_and_round(number);
        self.referee.set_stopwatch(round < TIMED_ROUNDS || round.is_multiple_of(TIMED_LATER));
        let played = self.referee.play(schedule.opening(number), players, luck, stop, |_, _| {});
        played.map_err(|(color, fault)| blame(sides[color as usize], fault))
    }
}
