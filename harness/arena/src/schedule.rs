use std::collections::BTreeMap;

use flankbench_board::{Color, Game, Simd};
use flankbench_formats::{CsvName, End, GameRow};
use flankbench_players::{Entrant, Luck, LuckKey, Registry, Setup, TimeLeft};

use crate::{Clock, Error, Experiment, Openings, Result, Seats, Workers, hash, player_file_hashes};

/// An experiment that is ready to play: its pairs, numbered round by round.
///
/// Round `r` gives every pairing the same opening. Pair `r × pairings + p` is games `2 × pair`, in
/// which the pairing's first player is Black, and `2 × pair + 1`.
pub struct Schedule {
    pub(crate) experiment: Experiment,
    pub(crate) names: Vec<String>,
    pub(crate) entrants: Vec<Entrant>,
    pub(crate) openings: Openings,
    pub(crate) time: Option<TimeLeft>,
    pub(crate) simd: Simd,
    cells: Vec<CsvName>,
    /// The players of each pairing, and the keys of Black's and of White's luck.
    pairings: Vec<([usize; 2], [LuckKey; 2])>,
}

impl Schedule {
    /// Checks an experiment, and loads its players and openings.
    pub fn new(experiment: Experiment, registry: &Registry, simd: Simd) -> Result<Self> {
        experiment.check()?;
        let openings = Openings::load(&experiment.openings, experiment.variant, &experiment.folder)?;
        let openings = openings.shuffled(experiment.seed);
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
        let mut setup = Setup::new(experiment.rules(), simd);
        setup.folder.clone_from(&experiment.folder);
        let entrants = experiment
            .players
            .iter()
            .map(|spec| {
                registry.prepare(spec, &setup).map_err(|error| experiment.blame(&spec.to_string(), error))
            })
            .collect::<Result<_>>()?;
        // Luck belongs to the colour, so that equal players split every pair exactly.
        let keys = |[first, second]: [usize; 2]| {
            [0, 1].map(|color| LuckKey::new(experiment.seed, "game", &[first as u64, second as u64, color]))
        };
        let names = experiment.names();
        Ok(Self {
            cells: names.iter().map(|name| CsvName::new(name)).collect(),
            pairings: experiment.pairings().into_iter().map(|players| (players, keys(players))).collect(),
            time: experiment.clock.as_ref().map(Clock::start).transpose()?,
            experiment,
            names,
            entrants,
            openings,
            simd,
        })
    }

    /// The experiment.
    pub fn experiment(&self) -> &Experiment {
        &self.experiment
    }

    /// The openings in the order of the rounds.
    pub fn openings(&self) -> &Openings {
        &self.openings
    }

    /// Whether the games are sure to be the same every time: no clock, and no outside engine.
    pub fn is_repeatable(&self) -> bool {
        self.time.is_none() && !self.entrants.iter().any(Entrant::is_outside)
    }

    /// The SHA-256 of the openings, and of each file on which a player depends, by its name in the spec.
    pub fn hashes(&self) -> Result<(String, BTreeMap<String, String>)> {
        Ok((hash(self.openings.to_text()), player_file_hashes(&self.entrants, &self.experiment.folder)?))
    }

    /// The workers with as many games under way as its players want; see [`Workers::seating`].
    pub fn seating(&self, workers: &Workers) -> Workers {
        workers.seating(&self.entrants, self.time.is_some())
    }

    /// A set of players for one thread. Each is started when it is first needed.
    pub fn seats(&self) -> Seats<'_> {
        Seats::new(self)
    }

    /// Starts every outside engine once, so that one that cannot is an error and not a score of 0%.
    pub(crate) fn try_engines(&self) -> Result<()> {
        let mut outside = self.entrants.iter().zip(&self.names).filter(|(entrant, _)| entrant.is_outside());
        outside.try_for_each(|(entrant, name)| {
            entrant.start().map(drop).map_err(|fault| Error::from(fault).within(format!("player `{name}`")))
        })
    }

    /// The players of a game, Black first.
    pub(crate) fn players(&self, game: u64) -> [usize; 2] {
        let [first, second] = self.pairings[self.pairing_and_round(game).0].0;
        if game.is_multiple_of(2) { [first, second] } else { [second, first] }
    }

    pub(crate) fn opening(&self, game: u64) -> &Game {
        self.openings.of_round(self.pairing_and_round(game).1)
    }

    pub(crate) fn luck(&self, game: u64) -> [Luck; 2] {
        let (pairing, round) = self.pairing_and_round(game);
        self.pairings[pairing].1.map(|key| key.stream(round))
    }

    pub(crate) fn pairing_and_round(&self, game: u64) -> (usize, u64) {
        let pairings = self.pairings.len() as u64;
        ((game / 2 % pairings) as usize, game / 2 / pairings)
    }

    /// Appends the row of `games.csv` for a game.
    pub(crate) fn write_row(&self, number: u64, game: &Game, score: i32, end: End, rows: &mut Vec<u8>) {
        let [black, white] = self.players(number).map(|player| &self.cells[player]);
        GameRow {
            game: number,
            pair: Some(number / 2),
            black,
            white,
            start: game.start(),
            moves: game.moves(),
            opening: self.opening(number).moves().len(),
            discs: [Color::Black, Color::White].map(|color| game.board().discs(color).len()),
            score: Some(score),
            end,
        }
        .write_to(rows);
    }
}
