use std::{
    collections::BTreeMap,
    ops::Range,
    sync::{Arc, atomic::AtomicBool},
};

use flankbench_board::Simd;
use flankbench_games::{Conditioned, Fixture, Lineup, Openings, PackedLineup};
use flankbench_job::{Executor, Result, Work, Workers, hash};
use flankbench_players::{Luck, LuckKey, Registry};

use crate::{Batch, Experiment, Seats};

/// An experiment that is ready to play: its pairs, numbered round by round.
///
/// Round `r` gives every pairing the same opening. Pair `r × pairings + p` is games `2 × pair`, in
/// which the pairing's first player is Black, and `2 × pair + 1`.
pub struct Schedule {
    pub(crate) experiment: Experiment,
    pub(crate) lineup: Arc<Lineup>,
    /// The players of each pairing, and the keys of Black's and of White's luck.
    pairings: Vec<([usize; 2], [LuckKey; 2])>,
}

impl Schedule {
    /// Checks an experiment, and loads its players and openings.
    pub fn new(experiment: Experiment, registry: &Registry, simd: Simd) -> Result<Self> {
        experiment.check()?;
        let openings = experiment.conditions().load_openings(None)?;
        Self::with_openings(experiment, openings, registry, simd)
    }

    /// The same with `openings` in place of the experiment's, in the order in which they stand.
    pub fn with_openings(
        experiment: Experiment,
        openings: Openings,
        registry: &Registry,
        simd: Simd,
    ) -> Result<Self> {
        experiment.check()?;
        let mut lineup = Lineup::new(experiment.conditions(), openings, simd)?;
        for spec in &experiment.players {
            lineup.enter(spec, registry).map_err(|error| experiment.blame(&spec.to_string(), error))?;
        }
        Ok(Self::of(experiment, lineup))
    }

    fn of(experiment: Experiment, lineup: Lineup) -> Self {
        // Luck belongs to the colour, so that equal players split every pair exactly.
        let keys = |[first, second]: [usize; 2]| {
            [0, 1].map(|color| LuckKey::new(experiment.seed, "game", &[first as u64, second as u64, color]))
        };
        let pairings = experiment.pairings().into_iter().map(|players| (players, keys(players))).collect();
        Self { experiment, lineup: lineup.into(), pairings }
    }

    /// The experiment.
    pub fn experiment(&self) -> &Experiment {
        &self.experiment
    }

    /// The openings in the order of the rounds.
    pub fn openings(&self) -> &Openings {
        &self.lineup.openings
    }

    /// Whether the games are sure to be the same every time: no clock, and no outside engine.
    pub fn is_repeatable(&self) -> bool {
        self.lineup.is_repeatable()
    }

    /// The SHA-256 of the openings, and of each file on which a player depends, by its name in the spec.
    pub fn hashes(&self) -> Result<(String, BTreeMap<String, String>)> {
        Ok((hash(self.openings().to_text()), self.lineup.file_hashes()?))
    }

    /// The workers with as many games under way as its players want; see [`Workers::seating`].
    pub fn seating(&self, workers: &Workers) -> Workers {
        self.lineup.threads(workers)
    }

    /// A set of players for one thread. Each is started when it is first needed.
    pub fn seats(&self) -> Seats<'_> {
        Seats::new(self)
    }

    pub(crate) fn round(&self, pair: u64) -> u64 {
        pair / self.pairings.len() as u64
    }

    pub(crate) fn fixture(&self, pair: u64) -> Fixture<'_> {
        let players = self.pairings[pair as usize % self.pairings.len()].0;
        Fixture { pair, players, opening: self.openings().of_round(self.round(pair)) }
    }

    /// Black's and White's, in both games of a pair.
    pub(crate) fn luck(&self, pair: u64) -> [Luck; 2] {
        self.pairings[pair as usize % self.pairings.len()].1.map(|key| key.stream(self.round(pair)))
    }
}

#[doc(hidden)]
impl Work for Schedule {
    const NAME: &'static str = "run";
    /// A few megabytes.
    const AHEAD: u64 = 8192;

    type Parcel = (Experiment, PackedLineup);
    type Decision = ();
    type Worker<'a> = Seats<'a>;
    type Batch = Batch;

    fn pack(&self) -> Result<Self::Parcel> {
        Ok((self.experiment.clone(), self.lineup.pack()?))
    }

    fn unpack((experiment, lineup): Self::Parcel, executor: &Executor) -> Result<Self> {
        Ok(Self::of(experiment, lineup.unpack(executor)?))
    }

    fn threads(&self, workers: &Workers) -> Workers {
        self.seating(workers)
    }

    fn worker(&self) -> Seats<'_> {
        self.seats()
    }

    fn play(seats: &mut Seats, (): &(), pairs: Range<u64>, stop: &AtomicBool) -> Result<Batch> {
        seats.play_pairs(pairs, stop)
    }
}
