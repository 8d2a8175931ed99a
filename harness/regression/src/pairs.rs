//! The work of placements, tunings and baselines: pairs between players who are chosen as the job goes on.

use std::{
    ops::Range,
    panic::AssertUnwindSafe,
    sync::{Arc, atomic::AtomicBool},
};

use flankbench_board::{Color, Game, Rules, Square};
use flankbench_formats::End;
use flankbench_games::{Account, Driver, Fixture, Ledger, Lineup, PackedLineup, PairMoves, Played};
use flankbench_job::{Executor, Result, Work, Workers};
use flankbench_players::{LuckKey, PlayerSpec, Registry};
use serde::{Deserialize, Serialize};

use crate::baseline::yardstick::Timing;

/// The first player's colour in each game of a pair.
pub(crate) const COLORS: [Color; 2] = [Color::Black, Color::White];

/// Pair `n` starts from opening `n`, and draws the luck of stream `n`.
pub struct Pairs {
    // Neither is ever changed, and a released `Tuner` could cross `catch_unwind`.
    lineup: AssertUnwindSafe<Arc<Lineup>>,
    registry: AssertUnwindSafe<Registry>,
    /// Black's and White's. Luck belongs to the colour, so that equal players split every pair.
    luck: [LuckKey; 2],
}

/// Who plays a round.
#[derive(Serialize, Deserialize)]
pub struct Pairings {
    /// Players in place of those of the lineup.
    pub(crate) guests: Option<[PlayerSpec; 2]>,
    /// The opponents of the first player, by index. They take turns, by the number of the pair.
    pub(crate) opponents: Vec<usize>,
    /// Whether the first player is timed against the yardstick.
    pub(crate) yardstick: bool,
    /// Whether the figures of every move are kept.
    pub(crate) records_moves: bool,
}

/// Two games from one opening. The first player is Black in the first.
#[derive(Serialize, Deserialize)]
pub struct PlayedPair {
    pub(crate) games: [Trace; 2],
    /// The name of each game's [`End`].
    ends: [String; 2],
    pub(crate) account: Account,
    pub(crate) timing: Option<Timing>,
    #[serde(default)]
    pub(crate) moves: Option<PairMoves>,
}

/// What is kept of a game.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Trace {
    /// The moves after the opening.
    pub moves: String,
    /// The nodes of the first player's searches, where it tells them.
    pub nodes: u64,
    /// Black's margin.
    pub score: i32,
}

impl Pairs {
    pub(crate) fn new(lineup: Lineup, registry: &Registry) -> Arc<Self> {
        Arc::new(Self::of(lineup, registry))
    }

    fn of(lineup: Lineup, registry: &Registry) -> Self {
        Self {
            // The word is part of the key, so released seeds need it as it is.
            luck: [0, 1].map(|color| LuckKey::new(lineup.conditions.seed, "court", &[color])),
            lineup: AssertUnwindSafe(Arc::new(lineup)),
            registry: AssertUnwindSafe(registry.clone()),
        }
    }

    pub(crate) fn lineup(&self) -> &Lineup {
        &self.lineup
    }

    pub(crate) fn fixture(&self, pair: u64, opponents: &[usize]) -> Fixture<'_> {
        let players = [0, opponents[pair as usize % opponents.len()]];
        Fixture { pair, players, opening: self.lineup.openings.of_round(pair) }
    }

    /// Plays a pair of the lineup's own players again, unless their games need not repeat.
    pub(crate) fn repeat(
        &self,
        pair: u64,
        opponents: &[usize],
        workers: &Workers,
    ) -> Result<Option<PlayedPair>> {
        let pairings =
            Pairings { guests: None, opponents: opponents.into(), yardstick: false, records_moves: false };
        let play = || self.play_pairs(&mut self.worker().1, pair..pair + 1, &pairings, &workers.stop);
        Ok(self.lineup.is_repeatable().then(play).transpose()?.and_then(|mut played| played.pop()))
    }

    fn play_pairs(
        &self,
        driver: &mut Driver,
        pairs: Range<u64>,
        pairings: &Pairings,
        stop: &AtomicBool,
    ) -> Result<Vec<PlayedPair>> {
        driver.set_recording(pairings.records_moves);
        let seated = |pair| {
            let fixture = self.fixture(pair, &pairings.opponents);
            let games = fixture.seatings(|| self.luck.map(|key| key.stream(pair)), true);
            (fixture, games)
        };
        let mut all = Vec::new();
        let mut keep = |driver: &mut Driver, fixture: Fixture, played: &[Played; 2]| {
            all.push(PlayedPair::new(&fixture, played, pairings, driver, stop));
            Ok(())
        };
        // A time that is set against the yardstick must not depend on how full a batch happens to be.
        let together = if pairings.yardstick { 1 } else { pairs.clone().count().max(1) };
        for first in pairs.clone().step_by(together) {
            driver.play_all((first..pairs.end).take(together).map(seated), stop, |_, _, _| {}, &mut keep)?;
        }
        Ok(all)
    }
}

impl Work for Pairs {
    const NAME: &'static str = "pairs";
    const AHEAD: u64 = 256;

    type Parcel = PackedLineup;
    type Decision = Pairings;
    type Worker<'a> = (&'a Self, Driver);
    type Batch = Vec<PlayedPair>;

    fn pack(&self) -> Result<PackedLineup> {
        self.lineup.pack()
    }

    fn unpack(parcel: PackedLineup, executor: &Executor) -> Result<Self> {
        Ok(Self::of(parcel.unpack(executor)?, &executor.registry))
    }

    fn threads(&self, workers: &Workers) -> Workers {
        // In a lineup of two, a thread for each game would spoil the yardstick or load the guests once for each.
        let seated = self.lineup.threads(workers);
        if self.lineup.entrants().len() > 2 { seated } else { seated.with_threads(workers.threads) }
    }

    fn worker(&self) -> Self::Worker<'_> {
        (self, Driver::new(self.lineup.0.clone()))
    }

    fn play(
        (work, driver): &mut Self::Worker<'_>,
        pairings: &Pairings,
        pairs: Range<u64>,
        stop: &AtomicBool,
    ) -> Result<Vec<PlayedPair>> {
        if let Some(guests) = pairings.guests.as_ref().filter(|guests| !driver.lineup().specs().eq(*guests)) {
            *driver = Driver::new(work.lineup.with_players(guests, &work.registry)?.into());
        }
        work.play_pairs(driver, pairs, pairings, stop)
    }
}

impl PlayedPair {
    /// The pair that the driver has just played.
    fn new(
        fixture: &Fixture,
        played: &[Played; 2],
        pairings: &Pairings,
        driver: &mut Driver,
        stop: &AtomicBool,
    ) -> Self {
        let games = [0, 1].map(|game| {
            let played = &played[game];
            let mut moves = Vec::new();
            Square::write_all(&played.game.moves()[fixture.opening.moves().len()..], &mut moves);
            let moves = String::from_utf8_lossy(&moves).into_owned();
            Trace { moves, nodes: played.costs[game].nodes, score: played.score }
        });
        let ends = played.each_ref().map(|played| played.end.name().into());
        let moves = pairings.records_moves.then(|| fixture.moves(played, driver.lineup()));
        let account = driver.take_account();
        let cost = account.costs[&0];
        let timing = pairings.yardstick.then(|| Timing::beside(cost.time, cost.moves, stop));
        Self { games, ends, account, timing, moves }
    }

    pub(crate) fn ends(&self) -> [End; 2] {
        self.ends
            .each_ref()
            .map(|name| End::ALL.iter().copied().find(|end| end.name() == name).unwrap_or(End::Normal))
    }

    pub(crate) fn half_points(&self, rules: Rules) -> [usize; 2] {
        half_points(rules, self.games.each_ref().map(|game| game.score))
    }
}

impl Trace {
    /// The whole game. A record that was edited is followed as far as it is legal.
    pub fn game(&self, opening: &Game) -> Game {
        let mut game = opening.clone();
        _ = game.play_transcript(&self.moves);
        game
    }
}

/// The first player's half points in each game of a pair, from Black's scores.
pub(crate) fn half_points(rules: Rules, scores: [i32; 2]) -> [usize; 2] {
    [0, 1].map(|game| rules.winner(scores[game]).map_or(1, |winner| 2 * usize::from(winner == COLORS[game])))
}

/// The warnings of a ledger, after the number of its forfeits.
pub(crate) fn warnings(ledger: &Ledger) -> Vec<String> {
    let count = (ledger.forfeits > 0)
        .then(|| format!("Games that were forfeited, and count as losses: {}.", ledger.forfeits));
    count.into_iter().chain(ledger.warnings()).collect()
}
