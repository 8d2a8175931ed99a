//! A sequential test as a run applies it: which pairs count, and when to give up.

use flankbench_stats::{SequentialTest, Sprt, Verdict};
use serde::Serialize;

/// After this many repeats in a row, the openings have nothing more to give.
const MOST_REPEATS: u64 = 500;
/// A baseline that has broken this often, and in most pairs, is no baseline.
const MOST_FORFEITS: u64 = 20;
/// The path keeps between half this many points and this many.
const PATH_POINTS: usize = 1000;

pub(crate) struct Gate {
    test: SequentialTest,
    repeats_in_a_row: u64,
    forfeits: u64,
    path: Vec<(u64, f64)>,
    pairs_per_point: u64,
}

/// The state of a sequential test.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct TestSummary {
    /// The answer so far.
    pub verdict: Verdict,
    /// The log-likelihood ratio.
    pub llr: f64,
    /// The ratios at which the test fails and passes.
    pub llr_bounds: (f64, f64),
    /// The model, the hypotheses and the error rates.
    #[serde(flatten)]
    pub sprt: Sprt,
    /// The pairs that count: distinct ones in which the baseline did not break.
    pub tested_pairs: u64,
    /// The ratio after so many tested pairs, thinned out.
    #[serde(skip)]
    pub path: Vec<(u64, f64)>,
}

impl Gate {
    pub fn new(sprt: Sprt) -> Self {
        Self {
            test: SequentialTest::new(sprt),
            repeats_in_a_row: 0,
            forfeits: 0,
            path: vec![(0, 0.0)],
            pairs_per_point: 1,
        }
    }

    pub fn push(&mut self, half_points: usize, margin: i32) {
        self.repeats_in_a_row = 0;
        self.test.push(half_points, margin);
        if self.test.pairs().is_multiple_of(self.pairs_per_point) {
            self.path.push((self.test.pairs(), self.test.llr()));
        }
        if self.path.len() > PATH_POINTS {
            self.pairs_per_point *= 2;
            self.path.retain(|(pairs, _)| pairs.is_multiple_of(self.pairs_per_point));
        }
    }

    pub fn skip_repeat(&mut self) {
        self.repeats_in_a_row += 1;
    }

    /// A test must not pass on the strength of its baseline's crashes.
    pub fn skip_forfeit(&mut self) {
        self.forfeits += 1;
    }

    pub fn is_closed(&self) -> bool {
        self.test.verdict() != Verdict::Undecided || self.ran_dry() || self.baseline_is_broken()
    }

    fn ran_dry(&self) -> bool {
        self.repeats_in_a_row >= MOST_REPEATS
    }

    fn baseline_is_broken(&self) -> bool {
        self.forfeits >= MOST_FORFEITS && self.forfeits > self.test.pairs()
    }

    pub fn summary(&self) -> TestSummary {
        let (test, mut path) = (&self.test, self.path.clone());
        path.push((test.pairs(), test.llr()));
        path.dedup_by_key(|&mut (pairs, _)| pairs);
        let sprt = *test.sprt();
        TestSummary {
            verdict: test.verdict(),
            llr: test.llr(),
            llr_bounds: sprt.bounds(),
            sprt,
            tested_pairs: test.pairs(),
            path,
        }
    }

    pub fn remarks(&self) -> Vec<String> {
        let remarks = [
            (self.forfeits > 0, format!("The baseline forfeited in {} pairs, which the test leaves out.", self.forfeits)),
            (self.baseline_is_broken(), "The test stopped because the baseline forfeits most pairs; `flankbench check-engine` may say why.".into()),
            (self.ran_dry(), format!("The test stopped because the openings ran out: the last {MOST_REPEATS} pairs all repeated earlier ones. `flankbench openings` makes a longer list.")),
            (self.test.alike() && self.test.verdict() != Verdict::Undecided, "Every pair was level, so the players count as equal: no worse, and not stronger.".into()),
        ];
        remarks.into_iter().filter_map(|(applies, remark)| applies.then_some(remark)).collect()
    }
}
