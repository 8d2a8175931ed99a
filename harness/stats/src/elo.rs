//! The Elo scales and the normal distribution.

use std::f64::consts::{LN_10, SQRT_2};

/// Logistic Elo per unit of log odds.
pub(crate) const ELO_PER_LOGIT: f64 = 400.0 / LN_10;

/// Normalized Elo per standard deviation of a pair's score.
pub(crate) const NORMALIZED_ELO_PER_DEVIATION: f64 = 800.0 / LN_10 / SQRT_2;

/// Half the width of the standard normal distribution's central 95%.
pub(crate) const Z_95: f64 = 1.959_963_984_540_054;

/// A 95% bound is where the results seen have a chance of one in twenty; this is ln 20.
pub(crate) const SURPRISE_95: f64 = 2.995_732_273_553_991;

/// The score, from 0 to 1, that a player who is `elo` stronger makes on average.
///
/// ```
/// assert!((flankbench_stats::expected_score(400.0) - 10.0 / 11.0).abs() < 1e-12);
/// ```
pub fn expected_score(elo: f64) -> f64 {
    logistic(elo / ELO_PER_LOGIT)
}

pub(crate) fn logistic(logit: f64) -> f64 {
    1.0 / (1.0 + libm::exp(-logit))
}

/// The logistic Elo of a score, unless that is infinite.
pub(crate) fn elo_of(score: f64) -> Option<f64> {
    (score > 0.0 && score < 1.0).then(|| ELO_PER_LOGIT * libm::log(score / (1.0 - score)))
}

pub(crate) fn normal_cdf(z: f64) -> f64 {
    0.5 * libm::erfc(-z / SQRT_2)
}

pub(crate) fn square(x: f64) -> f64 {
    x * x
}

/// The point between `inside` and `outside` at which `holds` stops being true.
pub(crate) fn boundary(mut inside: f64, mut outside: f64, holds: impl Fn(f64) -> bool) -> f64 {
    for _ in 0..50 {
        let middle = 0.5 * (inside + outside);
        if holds(middle) {
            inside = middle;
        } else {
            outside = middle;
        }
    }
    outside
}
