//! A record of how a player played, against which to check it later.

mod comparison;
mod file;
mod recipe;
mod replay;
mod task;
pub(crate) mod yardstick;

pub use comparison::{Comparison, Finding};
use flankbench_board::Rules;
use flankbench_games::{Conditions, Ledger, Openings};
use flankbench_job::hash;
use flankbench_players::PlayerSpec;
pub use recipe::BaselineRecipe;
pub use replay::Replay;
pub use task::{BaselineOutcome, BaselineTask, CheckedBaseline, SavedBaseline};

use crate::pairs::{Trace, half_points};

/// Fixed-seed games of a player against a fixed opponent, with their openings, node counts and speed.
#[derive(Clone, Debug)]
pub struct Baseline {
    player: PlayerSpec,
    opponent: PlayerSpec,
    conditions: Conditions,
    openings: Openings,
    play: Play,
}

/// One time through the openings.
#[derive(Clone, Debug, Default)]
struct Play {
    pairs: Vec<[Trace; 2]>,
    laps_per_move: Option<f64>,
    simd: String,
    ledger: Ledger,
    /// Whether a second try gave other games.
    erratic: bool,
}

impl Baseline {
    /// The spec that was recorded.
    pub fn player(&self) -> &PlayerSpec {
        &self.player
    }

    /// Whom it played.
    pub fn opponent(&self) -> &PlayerSpec {
        &self.opponent
    }

    /// How many pairs it holds.
    pub fn pairs(&self) -> u64 {
        self.openings.games().len() as u64
    }

    /// The player's share of the points.
    pub fn score(&self) -> f64 {
        self.play.score(self.conditions.rules())
    }

    /// A hash of every game's moves and node count.
    pub fn signature(&self) -> String {
        self.play.signature()
    }

    /// What will limit the worth of later checks.
    pub fn warnings(&self) -> Vec<String> {
        let warnings = [
            (
                self.play.erratic,
                "The player does not repeat its games, so a check will never say `unchanged`.",
            ),
            (
                !(0.1..=0.9).contains(&self.score()),
                "The match is one-sided, so a loss of strength will hardly show; choose a closer opponent.",
            ),
            (
                self.pairs() < comparison::FEWEST_PAIRS,
                "There are too few pairs, or distinct openings, for a check to say `weaker`.",
            ),
        ];
        warnings.into_iter().filter(|warning| warning.0).map(|warning| warning.1.into()).collect()
    }
}

impl Play {
    /// The player's half points in each pair.
    fn half_points(&self, rules: Rules) -> impl Iterator<Item = i32> {
        self.pairs.iter().map(move |[one, other]| {
            half_points(rules, [one.score, other.score]).iter().sum::<usize>() as i32
        })
    }

    fn score(&self, rules: Rules) -> f64 {
        f64::from(self.half_points(rules).sum::<i32>()) / (4 * self.pairs.len()) as f64
    }

    fn signature(&self) -> String {
        let lines =
            self.pairs.iter().flatten().map(|game| format!("{} {} {}\n", game.moves, game.nodes, game.score));
        hash(lines.collect::<String>())[..16].into()
    }
}
