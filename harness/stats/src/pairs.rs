//! The statistics of a match, from its pairs counted in five classes.

use std::ops::AddAssign;

use serde::{Deserialize, Serialize};

use crate::elo::{NORMALIZED_ELO_PER_DEVIATION, SURPRISE_95, Z_95, boundary, elo_of, normal_cdf, square};
use crate::likelihood::{SCORES, Sample};
use crate::{Estimate, Ratio};

/// The normal approximation needs this many distinct pairs...
const AMPLE_PAIRS: f64 = 30.0;
/// ...and this many outside the commonest class, since they alone measure the variance.
const AMPLE_EXCEPTIONS: f64 = 10.0;
/// Fishtest keeps the ends of an interval this far from scores of 0 and 1.
const FISHTEST_CUT: f64 = 0.001;
/// An interval that goes beyond this Elo is left open, since rounding would decide its end.
const OPEN_END: f64 = 4000.0;

/// How many pairs gave the first player 0, ½, 1, 1½ and 2 points.
///
/// ```
/// use flankbench_stats::PairCounts;
///
/// let counts = PairCounts([210, 31, 520, 35, 262]);
/// assert_eq!(counts.statistics(counts.pairs()).estimate.to_string(), "+17.7 ± 14.2");
///
/// let sweep = PairCounts([0, 0, 0, 0, 50]);
/// assert_eq!(sweep.statistics(50).estimate.to_string(), "> +483");
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct PairCounts(pub [u64; 5]);

/// What a match says about the first player. The estimate's fields serialize in line.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct PairStatistics {
    /// The share of the points, from 0 to 1; `None` without pairs.
    pub score: Option<f64>,
    /// The logistic Elo difference.
    #[serde(flatten)]
    pub estimate: Estimate,
    /// The likelihood of superiority, from 0 to 1; `None` without pairs.
    pub los: Option<f64>,
    /// The normalized Elo difference; `None` unless the pairs fall in two classes or more.
    pub normalized_elo: Option<f64>,
}

impl PairCounts {
    /// Counts a pair in which the first player made `half_points`: 2 a win and 1 a draw.
    ///
    /// # Panics
    /// If `half_points` is above 4.
    pub fn push(&mut self, half_points: usize) {
        self.0[half_points] += 1;
    }

    /// The number of pairs.
    pub fn pairs(&self) -> u64 {
        self.0.into_iter().fold(0, u64::saturating_add)
    }

    /// The same pairs from the second player's side.
    pub fn reversed(mut self) -> Self {
        self.0.reverse();
        self
    }

    /// The first player's share of the points; `None` without pairs.
    pub fn score(&self) -> Option<f64> {
        let pairs = self.sum(|_| 1.0);
        (pairs > 0.0).then(|| self.sum(|score| score) / pairs)
    }

    /// How many independent pairs these are worth, given the half points from each opening and how
    /// many pairs are `distinct`. That is the sample size to give to [`statistics`](Self::statistics).
    ///
    /// ```
    /// use flankbench_stats::{Cluster, PairCounts};
    ///
    /// // Five openings are always won, and five always lost.
    /// let openings = [0, 120].repeat(5).into_iter().map(|total| Cluster { total, size: 30 });
    /// assert_eq!(PairCounts([150, 0, 0, 0, 150]).effective_pairs(&openings.collect(), 300), 10);
    /// ```
    pub fn effective_pairs(&self, openings: &Ratio, distinct: u64) -> u64 {
        let Some(mean) = self.score() else {
            return 0;
        };
        let variance = self.sum(|score| square(4.0 * (score - mean))) / self.pairs() as f64;
        // Half the standard deviation of a game's score, in a pair's half points.
        let imagined = 2.0 * (mean * (1.0 - mean)).sqrt();
        openings.effective_size(variance, imagined, distinct)
    }

    /// Elo and its error, given that `distinct` of the pairs do not repeat an earlier one.
    ///
    /// All pairs count in the estimate, and `distinct` (taken as at least 1 and at most all) is
    /// the sample size of the error.
    pub fn statistics(&self, distinct: u64) -> PairStatistics {
        let Some(score) = self.score() else {
            return PairStatistics::default();
        };
        let share = self.distinct_share(distinct);
        let sample = Sample::new(self.0, share);
        let commonest = self.0.into_iter().fold(0, u64::max);
        let exceptions = (self.sum(|_| 1.0) - commonest as f64) * share;
        let varied = self.0.iter().filter(|&&count| count > 0).count() > 1;
        let (mean, deviation) = sample.moments();
        let (estimate, z) = if !varied {
            let estimate = one_class_estimate(score, self.pairs() as f64 * share);
            (estimate, likelihood_z(&sample))
        } else if sample.size < AMPLE_PAIRS || exceptions < AMPLE_EXCEPTIONS {
            (thin_estimate(&sample, exceptions), likelihood_z(&sample))
        } else {
            (normal_estimate(&sample, 0.0), (mean - 0.5) / deviation * sample.size.sqrt())
        };
        PairStatistics {
            score: Some(score),
            estimate,
            los: Some(normal_cdf(z)),
            normalized_elo: varied.then(|| (mean - 0.5) / deviation * NORMALIZED_ELO_PER_DEVIATION),
        }
    }

    /// The sum over all pairs of a function of the pair's score.
    pub(crate) fn sum(&self, of_score: impl Fn(f64) -> f64) -> f64 {
        let terms = self.0.into_iter().zip(SCORES);
        terms.map(|(count, score)| count as f64 * of_score(score)).sum()
    }

    pub(crate) fn distinct_share(&self, distinct: u64) -> f64 {
        let pairs = self.pairs().max(1);
        distinct.clamp(1, pairs) as f64 / pairs as f64
    }
}

impl AddAssign for PairCounts {
    fn add_assign(&mut self, other: Self) {
        for (count, more) in self.0.iter_mut().zip(other.0) {
            *count = count.saturating_add(more);
        }
    }
}

/// The normal interval of the score, with its ends kept `cut` away from 0 and 1.
fn normal_estimate(sample: &Sample, cut: f64) -> Estimate {
    let (mean, deviation) = sample.moments();
    let error = Z_95 * deviation / sample.size.sqrt();
    let [lower, upper] = [mean - error, mean + error].map(|end| elo_of(end.clamp(cut, 1.0 - cut)));
    Estimate { elo: elo_of(mean), elo_95: half_width(lower, upper), lower, upper }
}

/// With no variance to go by, suppose that the largest share of pairs that could have been missed
/// one time in twenty are all lost, or all won.
fn one_class_estimate(score: f64, distinct: f64) -> Estimate {
    let seen = libm::exp(-SURPRISE_95 / distinct);
    Estimate {
        elo: elo_of(score),
        elo_95: None,
        lower: elo_of(score * seen),
        upper: elo_of(1.0 - (1.0 - score) * seen),
    }
}

/// The profile-likelihood interval, which allows for classes that have not been seen yet.
fn thin_estimate(sample: &Sample, exceptions: f64) -> Estimate {
    // The limit runs from the exact one for a single class to the large-sample one.
    let large_sample = 0.5 * square(Z_95);
    let limit = large_sample + (SURPRISE_95 - large_sample) / (1.0 + exceptions).sqrt();
    let plausible = |score| sample.surprise(&sample.fit_score(score)) < limit;
    let (mean, _) = sample.moments();
    let ends = [0.0, 1.0].map(|end| boundary(mean, end, plausible));
    let [lower, upper] = ends.map(|end| elo_of(end).filter(|elo| elo.abs() < OPEN_END));
    let half_width = half_width(lower, upper);
    let elo_95 = match normal_estimate(sample, 0.0).elo_95 {
        Some(normal) => half_width.map(|half_width| half_width.max(normal)),
        // The normal interval reaches a score of 0 or 1. In a long match, fishtest's figure for
        // this case is kept for comparison's sake, provided that it does not flatter.
        None => normal_estimate(sample, FISHTEST_CUT).elo_95.filter(|&cut| {
            sample.size >= AMPLE_PAIRS && half_width.is_some_and(|half_width| cut >= half_width)
        }),
    };
    Estimate { elo: elo_of(mean), elo_95, lower, upper }
}

/// How many standard errors the score lies above a half, judged without the observed variance.
fn likelihood_z(sample: &Sample) -> f64 {
    let surprise = sample.surprise(&sample.fit_score(0.5)).max(0.0);
    (2.0 * surprise).sqrt().copysign(sample.moments().0 - 0.5)
}

fn half_width(lower: Option<f64>, upper: Option<f64>) -> Option<f64> {
    Some(0.5 * (upper? - lower?))
}
