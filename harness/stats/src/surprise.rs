//! Judging many comparisons at once, so that all of them together mislead one time in twenty.

use crate::PairCounts;
use crate::elo::{Z_95, boundary, normal_cdf, square};

/// The number of standard errors that any of so many `tails` exceeds one time in twenty, by Bonferroni's bound.
fn limit(tails: usize) -> f64 {
    boundary(0.0, 10.0, |z| normal_cdf(-z) * tails as f64 > 0.05)
}

/// By what factor a 95% interval against the leader must widen, so that the best of `rivals` players and
/// the leader is seldom ruled out. It is 1 for up to two rivals.
pub fn widening_for_rivals(rivals: usize) -> f64 {
    (limit(rivals) / Z_95).max(1.0)
}

/// How far the score of a pairing lies from the `expected` one, where 1 is the most that chance explains among
/// so many `pairings`. The pairs are worth `effective` independent ones.
///
/// It is the root of the binomial deviance, which also holds for scores near 0 and 1. The games of a pair count
/// as independent, unless they ended alike more often than that.
pub fn misfit(counts: PairCounts, effective: u64, expected: f64, pairings: usize) -> f64 {
    let Some(score) = counts.score() else { return 0.0 };
    let part = |seen: f64, expected: f64| {
        if seen > 0.0 { seen * libm::log(seen / expected.max(f64::MIN_POSITIVE)) } else { 0.0 }
    };
    let deviance = 4.0 * effective as f64 * (part(score, expected) + part(1.0 - score, 1.0 - expected));
    let variance = counts.sum(|pair| square(pair - score)) / counts.pairs() as f64;
    let dispersion = if variance > 0.0 { 2.0 * variance / (score * (1.0 - score)) } else { 1.0 };
    (deviance.max(0.0) / dispersion.max(1.0)).sqrt() / limit(2 * pairings)
}
