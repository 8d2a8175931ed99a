//! Choosing the openings and the opponent of a new baseline.

use std::{collections::HashSet, path::PathBuf};

use flankbench_arena::{DEFAULT_SEED, Error, Openings, Result, Workers};
use flankbench_board::Rules;
use flankbench_players::{PlayerSpec, Registry};

use super::{Baseline, Play};
use crate::{Climb, Ladder};

const MOST_PAIRS: u64 = 100_000;
/// Enough to find an opponent within a rung or so.
const PAIRS_TO_FIND_OPPONENT: u64 = 20;

/// What a new [`Baseline`] is to hold.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct BaselineRecipe {
    /// The player.
    pub player: PlayerSpec,
    /// A player who never changes. Without one, it is the nearest rung of the default [`Ladder`], or
    /// `stability:depth=2` on another board.
    pub opponent: Option<PlayerSpec>,
    /// The pairs to play; fewer if the list of openings is shorter.
    pub pairs: u64,
    /// `xot` for the built-in list, or a file.
    pub openings: String,
    /// The rules.
    pub rules: Rules,
    /// The source of all luck.
    pub seed: u64,
    /// The folder from which relative paths start.
    pub folder: PathBuf,
}

impl BaselineRecipe {
    /// Enough to notice a loss of about 80 Elo.
    pub const DEFAULT_PAIRS: u64 = 200;

    /// Othello on the built-in openings.
    pub fn new(player: PlayerSpec) -> Self {
        let (pairs, openings, folder) = (Self::DEFAULT_PAIRS, "xot".into(), PathBuf::new());
        Self { player, opponent: None, pairs, openings, rules: Rules::default(), seed: DEFAULT_SEED, folder }
    }

    /// Plays the games. `progress` hears how many pairs are done.
    pub fn record(
        &self,
        registry: &Registry,
        workers: &Workers,
        progress: impl FnMut(u64),
    ) -> Result<Baseline> {
        if !(1..=MOST_PAIRS).contains(&self.pairs) {
            return Err(Error::bad_input(format!(
                "a baseline has 1 to {MOST_PAIRS} pairs, not {}",
                self.pairs
            )));
        }
        let list = Openings::load(&self.openings, self.rules.variant, &self.folder)?.shuffled(self.seed);
        // A repeated opening would count the same evidence twice.
        let (mut seen, text) = (HashSet::new(), list.to_text());
        let distinct = list.games().iter().zip(text.lines()).filter(|(game, _)| seen.insert(*game.board()));
        let mut baseline = Baseline {
            player: self.player.clone(),
            opponent: self.opponent.clone().map_or_else(|| self.find_opponent(registry, workers), Ok)?,
            rules: self.rules,
            seed: self.seed,
            openings: distinct
                .take(self.pairs as usize)
                .map(|(game, line)| (game.clone(), line.into()))
                .collect(),
            folder: self.folder.clone(),
            play: Play::default(),
        };
        baseline.renew(None, registry, workers, progress)?;
        Ok(baseline)
    }

    fn find_opponent(&self, registry: &Registry, workers: &Workers) -> Result<PlayerSpec> {
        let ladder = Ladder::default();
        if self.rules.variant != ladder.rules().variant {
            return Ok("stability:depth=2".parse()?);
        }
        let (player, folder) = (self.player.clone(), self.folder.clone());
        let climb = Climb { player, pairs: PAIRS_TO_FIND_OPPONENT, seed: self.seed, folder };
        let placement = ladder.place(&climb, registry, workers, |_| {})?;
        let elo = placement.estimate.elo.or(placement.estimate.lower).unwrap_or(0.0);
        let nearest = ladder.rungs().iter().min_by_key(|rung| (rung.elo - elo).abs() as u64);
        Ok(nearest.expect("a ladder has rungs").player.clone())
    }
}
