//! A sequential test under way.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Model, Sprt};
use crate::likelihood::Sample;
use crate::{Cluster, Mean, PairCounts, Ratio};

/// After this many repeats in a row, the openings have nothing more to give.
const MOST_REPEATS: u64 = 500;
/// Once this many pairs are worth one, nine tenths of the variance lie between the openings, and
/// playing those again cannot remove it.
const MOST_DESIGN_EFFECT: u64 = 10;
/// Once openings come again, the test looks once a lap, or after this many pairs if that is sooner.
/// The effective number of pairs is then an estimate, and a look at every pair would catch its peaks.
const LONGEST_STRIDE: u64 = 32;
/// How far from the mean the margin test imagines an opening that it has not met, in discs a pair.
const IMAGINED_OPENING: f64 = 16.0;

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
/// Give it the pairs in index order: to [`push`](Self::push) if each has an opening of its own, and
/// otherwise to [`push_from`](Self::push_from).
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
    /// The half points and the margins from each numbered opening.
    openings: Vec<[Cluster; 2]>,
    /// The same, summed up over all openings.
    by_opening: [Ratio; 2],
    distinct: u64,
    repeats_in_a_row: u64,
    saturated: bool,
    alike: bool,
    next_look: u64,
    verdict: Verdict,
}

impl SequentialTest {
    /// No verdict comes before this many pairs.
    pub const MIN_PAIRS: u64 = 16;

    /// Fewer openings say too little about how openings differ, and give no verdict. The exception
    /// is a single one, for which alone the verdict then holds.
    pub const MIN_OPENINGS: u64 = 10;

    /// If this many independent pairs from the start are all level, the players count as equal, and the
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
            openings: Vec::new(),
            by_opening: Default::default(),
            distinct: 0,
            repeats_in_a_row: 0,
            saturated: false,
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
        if self.verdict == Verdict::Undecided {
            self.add(&mut Default::default(), true, half_points, margin);
        }
        self.verdict
    }

    /// Adds a pair from an opening that other pairs may share, and returns the verdict on all the
    /// pairs so far. No pair is ignored: the error rates hold if the caller stops at the first verdict.
    ///
    /// Openings are numbered from 0, and each takes 32 bytes. A pair is `distinct` unless it repeats
    /// an earlier one move for move.
    ///
    /// # Panics
    /// If `half_points` is above 4.
    pub fn push_from(&mut self, opening: usize, distinct: bool, half_points: usize, margin: i32) -> Verdict {
        if self.openings.len() <= opening {
            self.openings.resize(opening + 1, Default::default());
        }
        let mut clusters = self.openings[opening];
        self.add(&mut clusters, distinct, half_points, margin);
        self.openings[opening] = clusters;
        self.verdict
    }

    fn add(&mut self, clusters: &mut [Cluster; 2], distinct: bool, half_points: usize, margin: i32) {
        self.counts.push(half_points);
        self.margins.push(margin);
        self.by_opening[0].grow(&mut clusters[0], half_points as i32);
        self.by_opening[1].grow(&mut clusters[1], margin);
        self.distinct += u64::from(distinct);
        self.repeats_in_a_row = if distinct { 0 } else { self.repeats_in_a_row + 1 };
        self.alike &= half_points == 2 && margin == 0;
        if self.alike && self.effective_pairs() >= Self::ALIKE_PAIRS {
            let equal_passes = self.sprt.h1().abs() < self.sprt.h0().abs();
            self.verdict = if equal_passes { Verdict::Pass } else { Verdict::Fail };
        } else if self.pairs() >= self.next_look {
            self.look();
        }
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

    /// How many independent pairs they are worth. That is fewer once openings come again.
    pub fn effective_pairs(&self) -> u64 {
        let [points, margins] = &self.by_opening;
        match (self.sprt.model(), self.margins.moments()) {
            (Model::Margin, Some((_, variance))) => {
                margins.effective_size(variance, IMAGINED_OPENING, self.distinct)
            }
            _ => self.counts.effective_pairs(points, self.distinct),
        }
    }

    /// Whether more pairs from the same openings would add next to nothing.
    pub fn is_exhausted(&self) -> bool {
        self.saturated || self.repeats_in_a_row >= MOST_REPEATS
    }

    /// The log-likelihood ratio. It is computed on each call, at many times the cost of a push.
    pub fn llr(&self) -> f64 {
        let effective = self.effective_pairs();
        let of_counts = self.sprt.llr_of_counts(&self.counts, effective);
        of_counts.unwrap_or_else(|| self.sprt.llr_of_margins(&self.margins, effective))
    }

    /// Compares the ratio with its bounds, and decides when it could next reach one.
    fn look(&mut self) {
        let (lower, upper) = self.bounds;
        let pairs = self.pairs();
        let effective = self.effective_pairs();
        let sample = Sample::new(self.counts.0, self.counts.distinct_share(effective));
        let llr = match self.sprt.log_ratios(&sample) {
            None => self.sprt.llr_of_margins(&self.margins, effective),
            Some(log_ratios) => {
                // A pair moves the ratio by the log ratio of its class, and these change slowly.
                // Skip the pairs that would not reach a bound at twice the largest of them.
                let llr = sample.total(&log_ratios);
                let step = log_ratios.into_iter().map(f64::abs).fold(0.0, f64::max);
                let safe = (llr - lower).min(upper - llr) / (2.0 * step);
                self.next_look = pairs + (safe as u64).min(pairs / 16);
                llr
            }
        };
        let openings = &self.by_opening[0];
        if (2..pairs).contains(&openings.samples()) {
            let stride = openings.samples().min(LONGEST_STRIDE);
            self.next_look = self.next_look.max(pairs + 1).next_multiple_of(stride);
        }
        let too_few = openings.samples() > 1 && (openings.even_samples().round() as u64) < Self::MIN_OPENINGS;
        let useful = if too_few { 0 } else { effective };
        self.saturated = pairs >= MOST_DESIGN_EFFECT * useful.max(Self::MIN_PAIRS);
        self.verdict = match llr {
            _ if too_few || self.distinct < Self::MIN_PAIRS => Verdict::Undecided,
            llr if llr >= upper => Verdict::Pass,
            llr if llr <= lower => Verdict::Fail,
            _ => Verdict::Undecided,
        };
    }
}
