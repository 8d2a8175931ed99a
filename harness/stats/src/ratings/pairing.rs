//! The results between two players.

use crate::PairCounts;
use crate::elo::square;

/// Results between two players, who are named by index, from the first one's side.
///
/// The same two players may appear in any number of pairings, either way round.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Pairing {
    pub(super) first: usize,
    pub(super) second: usize,
    counts: PairCounts,
    distinct: u64,
    /// Games outside pairs: losses, draws and wins.
    loose: [u64; 3],
    /// How many of those repeat an earlier one.
    repeats: u64,
}

impl Pairing {
    /// Colour-swapped pairs, of which `distinct` do not repeat an earlier one.
    pub fn pairs(first: usize, second: usize, counts: PairCounts, distinct: u64) -> Self {
        let distinct = distinct.max(1).min(counts.pairs());
        Self { first, second, counts, distinct, ..Self::default() }
    }

    /// Games that are independent of each other.
    pub fn games(first: usize, second: usize, wins: u64, draws: u64, losses: u64) -> Self {
        Self { first, second, loose: [losses, draws, wins], ..Self::default() }
    }

    /// The same, where `repeats` of the games outside pairs repeat an earlier one and add no evidence.
    #[must_use]
    pub fn with_repeats(self, repeats: u64) -> Self {
        Self { repeats: repeats.min((self.loose_games() as u64).saturating_sub(1)), ..self }
    }

    /// One pairing for each two players who met, in an order that does not depend on the input's.
    pub(super) fn merged(pairings: &[Self]) -> Vec<Self> {
        let played = pairings.iter().filter(|pairing| pairing.game_count() > 0);
        let mut merged: Vec<Self> = played.map(|p| p.seen_by(p.first.min(p.second))).collect();
        merged.sort_unstable_by_key(|pairing| (pairing.first, pairing.second));
        merged.dedup_by(|next, kept| {
            let same = (next.first, next.second) == (kept.first, kept.second);
            if same {
                kept.counts += next.counts;
                kept.distinct = kept.distinct.saturating_add(next.distinct);
                kept.repeats = kept.repeats.saturating_add(next.repeats);
                kept.loose = [0, 1, 2].map(|i| kept.loose[i].saturating_add(next.loose[i]));
            }
            same
        });
        merged
    }

    /// The same results with `player`, who is one of the two, first.
    pub(super) fn seen_by(mut self, player: usize) -> Self {
        if player != self.first {
            (self.first, self.second) = (self.second, self.first);
            self.counts = self.counts.reversed();
            self.loose.reverse();
        }
        self
    }

    pub(super) fn game_count(&self) -> u64 {
        let paired = self.counts.pairs().saturating_mul(2);
        self.loose.into_iter().fold(paired, u64::saturating_add)
    }

    /// The number of independent results, at the least.
    pub(super) fn trials(&self) -> f64 {
        self.distinct as f64 + self.loose_games() - self.repeats as f64
    }

    /// The games that repeat no earlier pair or game.
    pub(super) fn distinct_games(&self) -> f64 {
        self.trials() + self.distinct as f64
    }

    /// The points of the first and of the second player.
    pub(super) fn points(&self) -> (f64, f64) {
        let [losses, draws, wins] = self.loose.map(|count| count as f64);
        (
            self.counts.sum(|score| 2.0 * score) + wins + 0.5 * draws,
            self.counts.sum(|score| 2.0 - 2.0 * score) + losses + 0.5 * draws,
        )
    }

    /// The variance of the first player's points, if that player's expected score is `expected`.
    pub(super) fn variance(&self, expected: f64) -> f64 {
        let per_game = expected * (1.0 - expected);
        let copies = self.loose_games() / (self.loose_games() - self.repeats as f64).max(1.0);
        let loose = self.loose_games() * per_game * copies;
        if self.distinct == 0 {
            return loose;
        }
        let (pairs, distinct) = (self.counts.pairs() as f64, self.distinct as f64);
        let observed = self.counts.sum(|score| square(2.0 * (score - expected))) / pairs;
        // One imagined pair of the greatest possible variance, whose games always end alike,
        // keeps a run of equal results from looking like certainty.
        let per_pair = (distinct * observed + 4.0 * per_game) / (distinct + 1.0);
        loose + per_pair * square(pairs) / distinct
    }

    fn loose_games(&self) -> f64 {
        self.loose.iter().map(|&count| count as f64).sum()
    }
}
