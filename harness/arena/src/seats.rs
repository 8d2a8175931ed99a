//! Playing a range of pairs: the pure function behind threads, resuming, replays and clusters.

use std::{ops::Range, sync::atomic::AtomicBool};

use flankbench_games::{Account, Driver, Fixture, PairMoves, Played, Seating};
use flankbench_job::Result;
use serde::{Deserialize, Serialize};

use crate::{
    Schedule,
    plan::{Meeting, Order},
    tally::PairResult,
};

/// Without a clock, the moves of this many rounds are timed, and then those of one in `TIMED_LATER`.
const TIMED_ROUNDS: u64 = 1000;
const TIMED_LATER: u64 = 64;

/// The players of one thread.
pub struct Seats<'a> {
    schedule: &'a Schedule,
    driver: Driver,
    records_moves: bool,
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
    /// The moves of each pair, if they are recorded.
    pub(crate) moves: Vec<PairMoves>,
    pub(crate) account: Account,
}

impl<'a> Seats<'a> {
    pub(crate) fn new(schedule: &'a Schedule) -> Self {
        let records_moves = schedule.experiment.record_moves.unwrap_or(!schedule.is_repeatable());
        let mut driver = Driver::new(schedule.lineup.clone());
        driver.set_recording(records_moves);
        Self { schedule, driver, records_moves }
    }

    /// Plays these pairs. The games depend on nothing that was played before.
    pub fn play_pairs(&mut self, pairs: Range<u64>, stop: &AtomicBool) -> Result<Batch> {
        self.play_in_order(&Order::default(), pairs, stop)
    }

    /// The same, where `order` has pairs that were decided on after the schedule was made.
    pub(crate) fn play_in_order(
        &mut self,
        order: &Order,
        pairs: Range<u64>,
        stop: &AtomicBool,
    ) -> Result<Batch> {
        let schedule = self.schedule;
        let mut batch = Batch { first: pairs.start, ..Batch::default() };
        // Whatever was played before is not to be charged to these.
        self.driver.take_account();
        let commit = |_: &mut Driver, fixture: Fixture, played: &[Played; 2]| {
            let games = played.each_ref().map(|played| (&played.game, played.score, played.end));
            fixture.write_rows(games, &schedule.lineup, &mut batch.rows);
            if self.records_moves {
                batch.moves.push(fixture.moves(played, &schedule.lineup));
            }
            batch
                .pairs
                .push((PairResult::new(fixture.opening, games, &schedule.experiment), batch.rows.len()));
            Ok(())
        };
        let seat =
            |pair| seated(schedule, pair, order.meeting(pair).unwrap_or_else(|| schedule.plan.meeting(pair)));
        self.driver.play_all(pairs.map(seat), stop, |_, _, _| {}, commit)?;
        batch.account = self.driver.take_account();
        Ok(batch)
    }

    /// Plays the game of this number.
    pub fn play_game(&mut self, number: u64, stop: &AtomicBool) -> Result<Played> {
        let (_, mut games) = seated(self.schedule, number / 2, self.schedule.plan.meeting(number / 2));
        self.driver.play_seated(&mut games[number as usize % 2], stop, |_, _| {})
    }
}

#[inline]
fn seated(schedule: &Schedule, pair: u64, meeting: Meeting) -> (Fixture<'_>, [Seating<'_, 2>; 2]) {
    let (fixture, round) = (schedule.fixture(pair, meeting), meeting.round);
    let games = fixture
        .seatings(|| schedule.luck(meeting), round < TIMED_ROUNDS || round.is_multiple_of(TIMED_LATER));
    (fixture, games)
}
