//! How long a sequential test will take, by Wald's approximation.

use serde::Serialize;

use super::{Model, SequentialTest, Sprt};
use crate::elo::{NORMALIZED_ELO_PER_DEVIATION, square};
use crate::expected_score;

/// The standard deviation of a pair's score between equals whose games are independent and
/// never drawn.
const SCORE_DEVIATION: f64 = 0.5 * std::f64::consts::FRAC_1_SQRT_2;
/// The assumed standard deviation of a pair's margin, in discs per game.
const MARGIN_DEVIATION: f64 = 18.0;

/// The mean number of pairs before a verdict. A single test may take several times as many.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct ExpectedPairs {
    /// If the true difference is `h0`.
    pub at_h0: u64,
    /// If the true difference is `h1`.
    pub at_h1: u64,
    /// At the true difference that is hardest to decide, between the two.
    pub at_worst: u64,
}

impl Sprt {
    /// How many pairs to expect.
    ///
    /// The length grows with the square of a pair's standard deviation, which is taken to be 0.35
    /// of the points in the logistic model and 18 discs a game in the margin model. The normalized
    /// model needs no such assumption.
    ///
    /// ```
    /// use flankbench_stats::{Model, Sprt};
    ///
    /// assert_eq!(Sprt::stronger(Model::Normalized).expected_pairs().at_worst, 5233);
    /// ```
    pub fn expected_pairs(&self) -> ExpectedPairs {
        let in_deviations = |hypothesis| match self.model() {
            Model::Logistic => expected_score(hypothesis) / SCORE_DEVIATION,
            Model::Normalized => hypothesis / NORMALIZED_ELO_PER_DEVIATION,
            Model::Margin => hypothesis / MARGIN_DEVIATION,
        };
        let variance = square(in_deviations(self.h1()) - in_deviations(self.h0()));
        let pairs = |drift| {
            let pairs = exit_time(self.bounds(), drift) / variance;
            (pairs.ceil() as u64).max(SequentialTest::MIN_PAIRS)
        };
        let drifts = (-50..=50).map(|step| f64::from(step) / 100.0);
        ExpectedPairs { at_h0: pairs(-0.5), at_h1: pairs(0.5), at_worst: drifts.map(pairs).fold(0, u64::max) }
    }
}

/// The mean time that Brownian motion of unit variance takes to leave the bounds.
fn exit_time((lower, upper): (f64, f64), drift: f64) -> f64 {
    if drift == 0.0 {
        return -lower * upper;
    }
    let [low, high] = [lower, upper].map(|bound| libm::expm1(-2.0 * drift * bound));
    let pass = low / (low - high);
    (pass * upper + (1.0 - pass) * lower) / drift
}
