//! A sequential test under way.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::Sprt;
use crate::likelihood::Sample;
use crate::{Mean, PairCounts};

/// The answer of a sequential test. It prints as its name in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    /// The evidence favours `h1`.
    Pass,
    /// The evidence favours `h0`.
    Fail,
    /// More pairs are needed.
    Undecided,
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Pass => "pass",
            Self::Fail => "fail",
            Self::Undecided => "undecided",
        })
    }
}

/// A running test, whose state is a pure function of the sequence of pairs.
///
/// Push each distinct pair in index order, and leave out those that repeat an earlier one.
///
/// ```
/// use flankbench_stats::{Model, SequentialTest, Sprt, Verdict};
///
/// let mut test = SequentialTest::new(Sprt::no_worse(Model::Normalized));
/// // Equal players split every pair: one point each and no margin.
/// while test.push(2, 0) == Verdict::Undecided {}
/// assert_eq!(test.verdict(), Verdict::Pass);
/// assert!(test.alike());
/// ```
#[derive(Clone, Debug)]
pub struct SequentialTest {
    sprt: Sprt,
    bounds: (f64, f64),
    counts: PairCounts,
    margins: Mean,
    alike: bool,
    next_look: u64,
    verdict: Verdict,
}

impl SequentialTest {
    /// No verdict comes before this many pairs.
    pub const MIN_PAIRS: u64 = 16;

    /// If this many pairs from the start are all level, the players count as equal, and the
    /// hypothesis nearer to zero wins (`h0` on a tie). Players who differ in one pair of a hundred
    /// get this far one time in twenty.
    pub const ALIKE_PAIRS: u64 = 300;

    /// Starts a test.
    pub fn new(sprt: Sprt) -> Self {
        Self {
            sprt,
            bounds: sprt.bounds(),
            counts: PairCounts::default(),
            margins: Mean::default(),
            alike: true,
            next_look: Self::MIN_PAIRS,
            verdict: Verdict::Undecided,
        }
    }

    /// Adds a pair and returns the verdict. Once there is one, further pairs are ignored.
    ///
    /// Both numbers are the first player's, summed over the two games: `half_points` counts 2 for
    /// a win and 1 for a draw, and `margin` is in discs.
    ///
    /// # Panics
    /// If `half_points` is above 4.
    pub fn push(&mut self, half_points: usize, margin: i32) -> Verdict {
        if self.verdict != Verdict::Undecided {
            return self.verdict;
        }
        self.counts.push(half_points);
        self.margins.push(margin);
        self.alike &= half_points == 2 && margin == 0;
        if self.alike && self.pairs() >= Self::ALIKE_PAIRS {
            let equal_passes = self.sprt.h1().abs() < self.sprt.h0().abs();
            self.verdict = if equal_passes { Verdict::Pass } else { Verdict::Fail };
        } else if self.pairs() >= self.next_look {
            self.look();
        }
        self.verdict
    }

    /// The description of the test.
    pub fn sprt(&self) -> &Sprt {
        &self.sprt
    }

    /// The verdict so far.
    pub fn verdict(&self) -> Verdict {
        self.verdict
    }

    /// The number of pairs that count.
    pub fn pairs(&self) -> u64 {
        self.margins.count()
    }

    /// Whether there are pairs and each was level in points and in discs. A verdict may then come
    /// from [`Self::ALIKE_PAIRS`], with the ratio still inside its bounds.
    pub fn alike(&self) -> bool {
        self.alike && self.pairs() > 0
    }

    /// The log-likelihood ratio. It is computed on each call, at many times the cost of a push.
    pub fn llr(&self) -> f64 {
        let of_counts = self.sprt.llr_of_counts(&self.counts, self.pairs());
        of_counts.unwrap_or_else(|| self.sprt.llr_of_margins(&self.margins))
    }

    /// Compares the ratio with its bounds, and decides when it could next reach one.
    fn look(&mut self) {
        let (lower, upper) = self.bounds;
        let sample = Sample::new(self.counts.0, 1.0);
        let llr = match self.sprt.log_ratios(&sample) {
            None => self.sprt.llr_of_margins(&self.margins),
            Some(log_ratios) => {
                // A pair moves the ratio by the log ratio of its class, and these change slowly.
                // Skip the pairs that would not reach a bound at twice the largest of them.
                let llr = sample.total(&log_ratios);
                let step = log_ratios.into_iter().map(f64::abs).fold(0.0, f64::max);
                let safe = (llr - lower).min(upper - llr) / (2.0 * step);
                self.next_look = self.pairs() + (safe as u64).min(self.pairs() / 16);
                llr
            }
        };
        if llr >= upper {
            self.verdict = Verdict::Pass;
        } else if llr <= lower {
            self.verdict = Verdict::Fail;
        }
    }
}
