//! Choosing the openings and the opponent of a new baseline.

use std::path::PathBuf;

use flankbench_board::Rules;
use flankbench_games::{Clock, Conditioned, Conditions, DEFAULT_SEED};
use flankbench_job::{Error, Event, Executor, Listener, Result, Resumable};
use flankbench_players::PlayerSpec;

use super::{Baseline, Play};
use crate::{Ladder, PlacementRecipe, Placing};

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
    /// The player's time control. The opponent has none.
    pub clock: Option<Clock>,
    /// The number of empty squares at which games are stopped and solved, or 0.
    pub adjudicate: u32,
    /// The folder from which relative paths start.
    pub folder: PathBuf,
}

impl BaselineRecipe {
    /// Enough to notice a loss of about 80 Elo.
    pub const DEFAULT_PAIRS: u64 = 200;

    /// Othello on the built-in openings.
    pub fn new(player: PlayerSpec) -> Self {
        Self {
            player,
            opponent: None,
            pairs: Self::DEFAULT_PAIRS,
            openings: "xot".into(),
            rules: Rules::default(),
            seed: DEFAULT_SEED,
            clock: None,
            adjudicate: 0,
            folder: PathBuf::new(),
        }
    }

    /// The opponent that was named, or else one of about the player's strength.
    pub(crate) fn find_opponent(&self, executor: &Executor, listen: Listener) -> Result<PlayerSpec> {
        check_pairs(self.pairs)?;
        let ladder = Ladder::default();
        if let Some(opponent) = &self.opponent {
            return Ok(opponent.clone());
        } else if self.rules.variant != ladder.rules().variant {
            return Ok("stability:depth=2".parse()?);
        }
        let mut recipe = PlacementRecipe::new(self.player.clone());
        recipe.pairs = PAIRS_TO_FIND_OPPONENT;
        recipe.conditions.seed = self.seed;
        recipe.conditions.clock = self.clock;
        recipe.conditions.folder.clone_from(&self.folder);
        let mut placing = Placing::start(recipe, None, executor)?;
        executor.run(&mut placing, &mut Event::titled("finding an opponent", listen))?;
        let estimate = placing.placement().estimate;
        let elo = estimate.elo.or(estimate.lower).unwrap_or(0.0);
        let nearest = ladder.rungs().iter().min_by_key(|rung| (rung.elo - elo).abs() as u64);
        Ok(nearest.expect("a ladder has rungs").player.clone())
    }
}

impl Conditioned for BaselineRecipe {
    fn conditions(&self) -> Conditions {
        let mut conditions = Conditions::default();
        conditions.seed = self.seed;
        conditions.variant = self.rules.variant;
        conditions.half_disc = self.rules.half_disc;
        conditions.openings.clone_from(&self.openings);
        conditions.clock = self.clock;
        conditions.adjudicate = self.adjudicate;
        conditions.folder.clone_from(&self.folder);
        conditions
    }

    fn set_conditions(&mut self, conditions: Conditions) {
        self.rules = conditions.rules();
        self.seed = conditions.seed;
        self.openings = conditions.openings;
        self.clock = conditions.clock;
        self.adjudicate = conditions.adjudicate;
        self.folder = conditions.folder;
    }
}

impl Baseline {
    /// A baseline that has its openings, and no games yet.
    pub(crate) fn blank(
        [player, opponent]: [PlayerSpec; 2],
        pairs: u64,
        conditions: Conditions,
    ) -> Result<Self> {
        check_pairs(pairs)?;
        // A repeated opening would count the same evidence twice.
        let openings = conditions.load_openings(None)?.distinct(pairs as usize);
        Ok(Self { player, opponent, conditions, openings, play: Play::default() })
    }
}

fn check_pairs(pairs: u64) -> Result<()> {
    if (1..=MOST_PAIRS).contains(&pairs) {
        return Ok(());
    }
    Err(Error::bad_input(format!("a baseline has 1 to {MOST_PAIRS} pairs, not {pairs}")))
}
