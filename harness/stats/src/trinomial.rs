//! The statistics of games that were not played in pairs.

use std::f64::consts::SQRT_2;

use crate::{PairCounts, PairStatistics};

/// The first player's results in independent games.
///
/// ```
/// let games = flankbench_stats::Trinomial { wins: 520, draws: 30, losses: 450 };
/// assert_eq!(games.statistics().estimate.to_string(), "+24.4 ± 21.3");
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Trinomial {
    /// Games won.
    pub wins: u64,
    /// Games drawn.
    pub draws: u64,
    /// Games lost.
    pub losses: u64,
}

impl Trinomial {
    /// Normalized Elo measures in the deviation of one game, and that of a pair is smaller by this.
    pub(crate) const NORMALIZED_SCALE: f64 = SQRT_2;

    /// The number of games.
    pub fn games(&self) -> u64 {
        self.classes().pairs()
    }

    /// Elo and its error.
    pub fn statistics(&self) -> PairStatistics {
        let statistics = self.classes().statistics(self.games());
        PairStatistics {
            normalized_elo: statistics.normalized_elo.map(|elo| elo * Self::NORMALIZED_SCALE),
            ..statistics
        }
    }

    /// Each game in the class of the pair that has its score.
    pub(crate) fn classes(&self) -> PairCounts {
        PairCounts([self.losses, 0, self.draws, 0, self.wins])
    }
}
