//! Results that are not transitive: pairings whose scores no one scale of ratings explains.

use flankbench_stats::{expected_score, misfit};
use serde::Serialize;

use crate::{RatedPlayer, tally::Tally};

/// A pairing in which the first player did better than the ratings expect, by more than chance explains.
/// Of runs whose results are transitive, fewer than one in twenty has any.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Misfit {
    /// The player who did better.
    pub first: String,
    /// The one who did worse.
    pub second: String,
    /// The pairs that they played.
    pub pairs: u64,
    /// The first one's share of the points.
    pub score: f64,
    /// The share that their ratings give.
    pub expected_score: f64,
}

/// The misfits of a run, the most surprising first. `rows` are in the order of the players.
pub(crate) fn find(tally: &Tally, rows: &[&RatedPlayer]) -> Vec<Misfit> {
    let met = tally.pairings.iter().filter(|pairing| pairing.distinct > 0).count();
    let judge = |at: usize| {
        let mut counts = tally.pairings[at].counts;
        let [mut first, mut second] = tally.pairings[at].players.map(|player| rows[player]);
        let mut expected = expected_score(first.estimate.elo? - second.estimate.elo?);
        if counts.score()? < expected {
            std::mem::swap(&mut first, &mut second);
            counts = counts.reversed();
            expected = 1.0 - expected;
        }
        let surprise = misfit(counts, tally.effective_pairs(at), expected, met);
        let found = || Misfit {
            first: first.player.clone(),
            second: second.player.clone(),
            pairs: counts.pairs(),
            score: counts.score().unwrap_or(expected),
            expected_score: expected,
        };
        (surprise > 1.0).then(|| (surprise, found()))
    };
    let mut found: Vec<_> = (0..tally.pairings.len()).filter_map(judge).collect();
    found.sort_by(|a, b| b.0.total_cmp(&a.0));
    found.into_iter().map(|(_, misfit)| misfit).collect()
}
