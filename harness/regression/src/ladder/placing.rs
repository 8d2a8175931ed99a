//! The job that places a player on a ladder.

use std::{ops::ControlFlow, path::Path, sync::Arc};

use flankbench_games::{Conditioned, Conditions, Fixture, GamesFile, Ledger, Lineup, Openings};
use flankbench_job::{Error, Executor, Folder, Hashes, Job, Result, Resumable, Round, Stage, absolute};
use flankbench_players::{Luck, PlayerSpec};
use serde::{Deserialize, Serialize};

use super::{
    Ladder, Placement,
    estimate::{Evidence, round_end},
};
use crate::pairs::{Pairings, Pairs, PlayedPair, half_points};

/// What the conditions call the openings on which a ladder was measured.
const OWN_OPENINGS: &str = "ladder";

/// Who is to be placed on a [`Ladder`], and with how much play.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct PlacementRecipe {
    /// The name of the ladder.
    pub ladder: String,
    /// The player.
    pub player: PlayerSpec,
    /// The pairs to play over all rungs: at most as many as there are openings.
    pub pairs: u64,
    /// The rules must be the ladder's. The openings are its own if they are `ladder`, as they are at first.
    /// A clock is for the player alone, since the rungs must play as they did when they were rated.
    pub conditions: Conditions,
}

impl PlacementRecipe {
    /// Enough for an error of about 40 Elo.
    pub const DEFAULT_PAIRS: u64 = 200;

    /// A placement of the default length on the default ladder.
    pub fn new(player: PlayerSpec) -> Self {
        Self::on(&Ladder::default(), player)
    }

    /// A placement of the default length on this ladder, under its rules.
    pub fn on(ladder: &Ladder, player: PlayerSpec) -> Self {
        let mut conditions = Conditions::default();
        conditions.variant = ladder.variant;
        conditions.openings = OWN_OPENINGS.into();
        Self { ladder: ladder.name.into(), player, pairs: Self::DEFAULT_PAIRS, conditions }
    }

    /// A warning if the games are not played as those that rated the rungs were.
    pub(super) fn departure(&self) -> Option<String> {
        (self.conditions.openings != OWN_OPENINGS || self.conditions.adjudicate > 0).then(|| {
            "The rungs were rated on the ladder's own openings and without adjudication, so this rating compares \
             only with others under the same conditions."
                .into()
        })
    }

    fn openings(&self, ladder: &Ladder, begun: Option<&Path>) -> Result<Openings> {
        let conditions = &self.conditions;
        match Openings::kept_in(begun, conditions.variant) {
            Some(kept) => kept,
            None if conditions.openings == OWN_OPENINGS => {
                Ok(ladder.openings()?.shuffled_by(Luck::new(conditions.seed, "ladder openings")))
            }
            // The error counts each pair as evidence of its own, so no opening may come twice.
            None => Ok(conditions.load_openings(None)?.distinct(usize::MAX)),
        }
    }
}

impl Conditioned for PlacementRecipe {
    fn conditions(&self) -> Conditions {
        self.conditions.clone()
    }

    fn set_conditions(&mut self, conditions: Conditions) {
        self.conditions = conditions;
    }
}

/// A placement under way. The player is first in the lineup, and the rungs follow, weakest first.
pub struct Placing {
    recipe: PlacementRecipe,
    ladder: Ladder,
    work: Arc<Pairs>,
    evidence: Evidence,
    pairs: u64,
    /// The rungs of the round under way, by their indices in the lineup.
    opponents: [usize; 2],
    round_end: u64,
    /// The rung of the last pair.
    last_opponent: usize,
    ledger: Ledger,
    files: Option<(Folder, GamesFile)>,
}

impl Placing {
    /// The rating so far.
    pub fn placement(&self) -> Placement {
        Placement::new(&self.ladder, &self.recipe, &self.evidence, &self.ledger)
    }

    /// Counts the next pair, from Black's margin in each game.
    fn count(&mut self, scores: [i32; 2]) {
        let [_, opponent] = self.work.fixture(self.pairs, &self.opponents).players;
        self.evidence.counts[opponent - 1].push(half_points(self.ladder.rules(), scores).iter().sum());
        self.last_opponent = opponent;
        self.pairs += 1;
        if self.pairs == self.round_end {
            self.choose_opponents();
        }
    }

    fn choose_opponents(&mut self) {
        self.opponents = self.evidence.telling_rungs().map(|rung| rung + 1);
        self.round_end = round_end(self.pairs);
    }
}

/// The rows of a pair in `games.csv`.
fn rows(pair: &PlayedPair, fixture: &Fixture, lineup: &Lineup) -> Vec<u8> {
    let games = pair.games.each_ref().map(|trace| trace.game(fixture.opening));
    let games = [0, 1].map(|game| (&games[game], pair.games[game].score, pair.ends()[game]));
    let mut rows = Vec::new();
    fixture.write_rows(games, lineup, &mut rows);
    rows
}

impl Job for Placing {
    type Work = Pairs;

    fn work(&self) -> Arc<Pairs> {
        self.work.clone()
    }

    fn next_round(&mut self) -> Result<Option<Round<Pairs>>> {
        let records_moves = self.files.is_some() && !self.work.lineup().is_repeatable();
        let pairings =
            Pairings { guests: None, opponents: self.opponents.into(), yardstick: false, records_moves };
        Ok(Round::of(self.pairs..self.round_end.min(self.recipe.pairs), pairings))
    }

    fn commit(&mut self, batch: Vec<PlayedPair>) -> Result<ControlFlow<()>> {
        for pair in batch {
            self.ledger.add(&pair.account, self.files.as_ref().map(|(folder, _)| folder))?;
            if let Some((_, file)) = &mut self.files {
                pair.moves.iter().try_for_each(|moves| file.append_moves(moves))?;
                file.append(&rows(
                    &pair,
                    &self.work.fixture(self.pairs, &self.opponents),
                    self.work.lineup(),
                ))?;
            }
            self.count(pair.games.map(|trace| trace.score));
        }
        Ok(ControlFlow::Continue(()))
    }

    fn stage(&self) -> Stage<'static> {
        Stage::new("pairs", self.pairs, Some(self.recipe.pairs))
    }

    fn standing(&self) -> String {
        format!("Elo {}", self.evidence.estimate())
    }

    fn early_warnings(&self) -> Vec<String> {
        self.ledger.early_warnings()
    }

    fn folder(&self) -> Option<&Folder> {
        self.files.as_ref().map(|(folder, _)| folder)
    }

    fn save(&mut self) -> Result<()> {
        let Some((folder, games)) = &self.files else { return Ok(()) };
        games.sync()?;
        self.ledger.save(folder)?;
        folder.write(
            "placement.json",
            serde_json::to_string_pretty(&self.placement()).map_err(Error::failed)? + "\n",
        )
    }
}

impl Resumable for Placing {
    const FORMAT: &'static str = "placement";
    const VERSION: u32 = 2;

    type Settings = PlacementRecipe;

    fn size(recipe: &mut PlacementRecipe) -> Option<&mut u64> {
        Some(&mut recipe.pairs)
    }

    fn new(mut recipe: PlacementRecipe, begun: Option<&Path>, executor: &Executor) -> Result<Self> {
        let ladder = Ladder::named(&recipe.ladder)?;
        ladder.check_rules(recipe.conditions.rules())?;
        recipe.conditions.folder = absolute(&recipe.conditions.folder)?;
        let openings = recipe.openings(&ladder, begun)?;
        let most = openings.games().len() as u64;
        if !(1..=most).contains(&recipe.pairs) {
            let pairs = recipe.pairs;
            return Err(Error::bad_input(format!(
                "each pair needs an opening of its own, and the list has openings for {most}; --pairs must be from 1 to that, not {pairs}"
            )));
        }
        let mut lineup = Lineup::new(recipe.conditions.clone(), openings, executor.workers.simd)?;
        lineup.enter(&recipe.player, &executor.registry)?;
        for rung in ladder.rungs() {
            lineup.enter_unclocked(&rung.player, &executor.registry)?;
        }
        let mut placing = Self {
            evidence: Evidence::new(ladder.rungs().iter().map(|rung| rung.elo).collect()),
            ledger: Ledger::new(lineup.names(), lineup.try_out(&executor.workers)?),
            work: Pairs::new(lineup, &executor.registry),
            recipe,
            ladder,
            pairs: 0,
            opponents: [0; 2],
            round_end: 0,
            last_opponent: 0,
            files: None,
        };
        placing.choose_opponents();
        Ok(placing)
    }

    fn settings(&self) -> &PlacementRecipe {
        &self.recipe
    }

    fn hashes(&self) -> Result<Hashes> {
        self.work.lineup().hashes()
    }

    fn take(&mut self, folder: Folder) -> Result<()> {
        let work = self.work();
        work.lineup().openings.keep_in(&folder)?;
        let games = GamesFile::open(&folder, work.lineup(), self.recipe.pairs, |pair| {
            let fixture = work.fixture(self.pairs, &self.opponents);
            self.ledger.forfeits += pair.forfeits();
            self.count(pair.scores);
            fixture
        })?;
        self.ledger.restore(&folder)?;
        self.files = Some((folder, games));
        Ok(())
    }

    fn check_repeats(&self, executor: &Executor) -> Result<()> {
        let opponents = [self.last_opponent];
        if let Some((_, games)) = &self.files
            && (1..self.recipe.pairs).contains(&self.pairs)
            && let Some(again) = self.work.repeat(self.pairs - 1, &opponents, &executor.workers)?
        {
            let fixture = self.work.fixture(self.pairs - 1, &opponents);
            games.check_ends_with(&rows(&again, &fixture, self.work.lineup()))?;
        }
        Ok(())
    }
}
