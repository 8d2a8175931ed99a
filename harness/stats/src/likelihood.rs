//! The five-class distribution that fits the pairs best under a hypothesis.
//!
//! Among the distributions under which some function `g` of the class has mean zero, the most
//! likely one divides each observed frequency by `1 + λ g`, for the one Lagrange multiplier `λ`
//! that meets the constraint. Both Elo models reduce to this.

use std::array;

use crate::elo::square;

/// One number for each class of pair, worst first.
pub(crate) type Classes = [f64; 5];

/// A pair's score in each class, scaled to 0..1.
pub(crate) const SCORES: Classes = [0.0, 0.25, 0.5, 0.75, 1.0];

/// What an empty class counts, so that a hypothesis can put weight on it.
const EMPTY_CLASS: f64 = 0.001;

/// From this effect on (25 normalized Elo), allow for a second peak in the likelihood.
const LARGE_EFFECT: f64 = 0.1;

/// The relative change at which an iteration stops. The likelihood is stationary at the
/// solution, so its own error is about the square of this.
const TOLERANCE: f64 = 1e-8;

/// Observed frequencies of the classes, all positive, and the sample size behind them.
pub(crate) struct Sample {
    frequencies: Classes,
    pub(crate) size: f64,
}

impl Sample {
    /// Takes the frequencies from all pairs and the size from the distinct ones.
    pub(crate) fn new(counts: [u64; 5], distinct_share: f64) -> Self {
        let counts = counts.map(|count| (count as f64).max(EMPTY_CLASS));
        let total: f64 = counts.iter().sum();
        Self { frequencies: counts.map(|count| count / total), size: total * distinct_share }
    }

    /// The mean and standard deviation of a pair's score.
    pub(crate) fn moments(&self) -> (f64, f64) {
        moments(&self.frequencies)
    }

    /// The best fit whose expected score is `score`.
    pub(crate) fn fit_score(&self, score: f64) -> Fit {
        self.constrain(SCORES.map(|class| class - score), 0.0).0
    }

    /// The best fit whose expected score lies `effect` standard deviations above a half.
    pub(crate) fn fit_effect(&self, effect: f64) -> Fit {
        // Start from pairs that are all won or lost outright, which can have any effect.
        let deviation = 0.5 / (1.0 + square(effect)).sqrt();
        let wide = self.climb(effect, deviation);
        if effect.abs() < LARGE_EFFECT {
            return wide;
        }
        // And from pairs that are all level or half a point off.
        let narrow = self.climb(effect, square(deviation) * effect.abs());
        if self.surprise(&narrow) < self.surprise(&wide) { narrow } else { wide }
    }

    /// The nearest peak of the likelihood for an effect. The constraint is not linear, so it is
    /// replaced by its tangent at the last fit until the fit stops moving.
    fn climb(&self, effect: f64, mut deviation: f64) -> Fit {
        let mut mean = 0.5 + effect * deviation;
        let (mut fit, mut multiplier) = (Fit([1.0; 5]), 0.0);
        for _ in 0..200 {
            let tangent = SCORES
                .map(|class| class - 0.5 - 0.5 * effect * (deviation + square(class - mean) / deviation));
            (fit, multiplier) = self.constrain(tangent, multiplier);
            let next = moments(&array::from_fn(|i| self.frequencies[i] / fit.0[i]));
            let change = (next.0 - mean).abs() + (next.1 - deviation).abs();
            (mean, deviation) = next;
            if change < TOLERANCE * deviation {
                break;
            }
        }
        fit
    }

    /// How far the log-likelihood of `fit` lies below that of the observed frequencies.
    pub(crate) fn surprise(&self, fit: &Fit) -> f64 {
        self.total(&fit.0.map(libm::log))
    }

    /// The sum over the sample of a number that depends on the class.
    pub(crate) fn total(&self, values: &Classes) -> f64 {
        self.size * dot(&self.frequencies, values)
    }

    /// Finds the multiplier by Newton's method from `guess`, bisecting when a step leaves the
    /// range in which every probability is positive.
    fn constrain(&self, g: Classes, guess: f64) -> (Fit, f64) {
        let mut low = -1.0 / g.into_iter().fold(f64::EPSILON, f64::max);
        let mut high = -1.0 / g.into_iter().fold(-f64::EPSILON, f64::min);
        let divisors = |multiplier: f64| g.map(|g| (1.0 + multiplier * g).max(f64::EPSILON));
        let mut multiplier = if low < guess && guess < high { guess } else { 0.0 };
        for _ in 0..200 {
            let divisors = divisors(multiplier);
            let ratios: Classes = array::from_fn(|i| g[i] / divisors[i]);
            let slope = dot(&self.frequencies, &ratios);
            let step = slope / dot(&self.frequencies, &ratios.map(square));
            if ratios.iter().all(|ratio| (ratio * step).abs() < TOLERANCE) {
                multiplier += step;
                break;
            }
            *(if slope > 0.0 { &mut low } else { &mut high }) = multiplier;
            multiplier += step;
            if !(low < multiplier && multiplier < high) {
                multiplier = 0.5 * (low + high);
                if multiplier == low || multiplier == high {
                    break;
                }
            }
        }
        (Fit(divisors(multiplier)), multiplier)
    }
}

/// A fitted distribution, as the observed frequency of each class over its fitted probability.
pub(crate) struct Fit(Classes);

impl Fit {
    /// What a pair of each class adds to the log-likelihood ratio of this fit against `other`.
    pub(crate) fn log_ratios(&self, other: &Fit) -> Classes {
        array::from_fn(|i| libm::log(other.0[i] / self.0[i]))
    }
}

fn dot(a: &Classes, b: &Classes) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

fn moments(weights: &Classes) -> (f64, f64) {
    let total: f64 = weights.iter().sum();
    let mean = dot(weights, &SCORES) / total;
    let variance = dot(weights, &SCORES.map(|class| square(class - mean))) / total;
    (mean, variance.sqrt())
}
