//! Fixed opponents with frozen ratings.

mod estimate;
mod placement;

use std::path::PathBuf;

use estimate::{Evidence, rounds};
use flankbench_arena::{DEFAULT_SEED, Error, Result, Workers};
use flankbench_board::{Game, Rules, Variant};
use flankbench_players::{Luck, PlayerSpec, Registry};
use flankbench_text::{Table, Text, excerpt};
pub use placement::{Placement, RungResult};
use serde::Serialize;

use crate::court::{Court, Forfeits};

/// Each ladder's name, ratings and openings. One that has been released never changes.
const LADDERS: [(&str, &str, &str); 1] =
    [("othello-1", flankbench_data::LADDER_RATINGS, flankbench_data::LADDER_OPENINGS)];

/// A named set of opponents whose play and ratings never change. The default is `othello-1`.
///
/// ```
/// use flankbench_arena::Workers;
/// use flankbench_players::Registry;
/// use flankbench_regression::{Climb, Ladder};
///
/// let registry = Registry::built_in().with(flankbench_pattern::kind());
/// let mut climb = Climb::new("mobility:depth=2".parse()?);
/// climb.pairs = 20;
/// let placement = Ladder::default().place(&climb, &registry, &Workers::default(), |_| {})?;
/// assert!(placement.estimate.lower > Some(0.0));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Serialize)]
pub struct Ladder {
    #[serde(rename = "ladder")]
    name: &'static str,
    rungs: Vec<Rung>,
    #[serde(skip)]
    openings: Vec<Game>,
}

/// One opponent of a [`Ladder`].
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Rung {
    /// Who it is.
    pub player: PlayerSpec,
    /// Its rating, in logistic Elo above `random`.
    pub elo: f64,
}

/// Who is to be placed on a [`Ladder`], and with how much play.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Climb {
    /// The player.
    pub player: PlayerSpec,
    /// The pairs to play over all rungs: at most as many as the ladder has openings.
    pub pairs: u64,
    /// The source of all luck.
    pub seed: u64,
    /// The folder from which relative paths in the spec start.
    pub folder: PathBuf,
}

impl Climb {
    /// Enough for an error of about 40 Elo.
    pub const DEFAULT_PAIRS: u64 = 200;

    /// A climb of the default length and seed.
    pub fn new(player: PlayerSpec) -> Self {
        Self { player, pairs: Self::DEFAULT_PAIRS, seed: DEFAULT_SEED, folder: PathBuf::new() }
    }
}

impl Default for Ladder {
    fn default() -> Self {
        Self::named(LADDERS[0].0).expect("the built-in ladder is valid")
    }
}

impl Ladder {
    /// The ladder of this name.
    pub fn named(name: &str) -> Result<Self> {
        let Some(&(name, ratings, openings)) =
            LADDERS.iter().find(|known| known.0.eq_ignore_ascii_case(name))
        else {
            let known = LADDERS.map(|known| known.0).join(", ");
            return Err(Error::bad_input(format!("there is no ladder `{}`; choose {known}", excerpt(name))));
        };
        let mut table = Table::new(Text::from_bytes(name, ratings)?, &["player", "elo"])?;
        let (player, elo, mut rungs) = (table.require("player")?, table.require("elo")?, Vec::new());
        while let Some(row) = table.next_row()? {
            rungs.push(Rung { player: row.text(player).parse()?, elo: row.number(elo)?.round() });
        }
        rungs.sort_by(|a, b| a.elo.total_cmp(&b.elo));
        let openings = openings.lines().map(|line| Ok(Game::parse(line, Variant::Othello)?));
        Ok(Self { name, rungs, openings: openings.collect::<Result<_>>()? })
    }

    /// Its name, which a rating should always be quoted with.
    pub fn name(&self) -> &str {
        self.name
    }

    /// The rules under which it was measured, and so the only ones under which it is played.
    pub fn rules(&self) -> Rules {
        Rules::new(Variant::Othello, false)
    }

    /// Its opponents, weakest first.
    pub fn rungs(&self) -> &[Rung] {
        &self.rungs
    }

    /// Rates a player against the rungs that tell most about it. `progress` hears after every pair.
    /// The result is the same on any number of threads. The registry must have `pattern`.
    pub fn place(
        &self,
        climb: &Climb,
        registry: &Registry,
        workers: &Workers,
        mut progress: impl FnMut(&Placement),
    ) -> Result<Placement> {
        if !(1..=self.openings.len() as u64).contains(&climb.pairs) {
            let (most, pairs) = (self.openings.len(), climb.pairs);
            return Err(Error::bad_input(format!(
                "the ladder has openings for 1 to {most} pairs, not {pairs}"
            )));
        }
        let court = Court::new(self.rules(), climb.seed, &climb.folder, registry, workers);
        let player = court.side(&climb.player)?;
        let seated = workers.seating(std::slice::from_ref(&player.entrant), false);
        let court = court.with_workers(&seated);
        let rungs = self.rungs.iter().map(|rung| court.side(&rung.player)).collect::<Result<Vec<_>>>()?;
        let mut openings: Vec<_> = self.openings.iter().collect();
        Luck::new(climb.seed, "ladder openings").shuffle(&mut openings);

        let mut evidence = Evidence::new(self.rungs.iter().map(|rung| rung.elo).collect());
        let mut forfeits = Forfeits::default();
        for round in rounds(climb.pairs) {
            let telling = evidence.telling_rungs();
            let play = |number: u64, stop: &_| {
                let rung = telling[number as usize % 2];
                Ok((rung, court.play(number, openings[number as usize], [&player, &rungs[rung]], stop)?))
            };
            court.for_each(round, play, |(rung, pair)| {
                evidence.counts[rung].push(pair.half_points(self.rules()).iter().sum());
                forfeits.count(&pair);
                progress(&Placement::new(self, climb, &evidence, &forfeits));
            })?;
        }
        Ok(Placement::new(self, climb, &evidence, &forfeits))
    }
}
