//! A sequential test as a run applies it: what forfeits mean, and when to give up.
//!
//! Every pair counts, and a forfeit is a loss for either player. A weaker player could then pass on
//! its baseline's breakdowns. So if the baseline broke down more often, a second test must pass too:
//! the same one on the results *on the board*, which breakdowns do not decide.

use std::fmt;

use flankbench_stats::{Model, SequentialTest, Sprt, Verdict};
use serde::Serialize;

/// A baseline that has broken down this often too early to judge the game, and in most pairs, is no baseline.
const MOST_UNJUDGED: u64 = 20;
/// The path keeps between half this many points and this many.
const PATH_POINTS: usize = 1000;

/// The state of a sequential test.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct TestSummary {
    /// The answer so far.
    pub verdict: Verdict,
    /// What ended the test, if its ratio did not.
    pub stop_reason: Option<StopReason>,
    /// The log-likelihood ratio.
    pub llr: f64,
    /// The ratios at which the test fails and passes.
    pub llr_bounds: (f64, f64),
    /// The model, the hypotheses and the error rates.
    #[serde(flatten)]
    pub sprt: Sprt,
    /// The pairs behind the ratio: all that were played.
    pub tested_pairs: u64,
    /// The ratio after so many pairs, thinned out.
    #[serde(skip)]
    pub path: Vec<(u64, f64)>,
}

/// Why a sequential test ended other than by its ratio. It prints as a few words.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum StopReason {
    /// Playing the same openings again would add next to nothing. The test is undecided.
    OpeningsRanOut,
    /// A pass would rest on the baseline's forfeits. The test is undecided.
    BaselineForfeits,
    /// The new player forfeited more games than the experiment allows. The test has failed.
    TooManyForfeits,
}

impl fmt::Display for StopReason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::OpeningsRanOut => "it needs more openings",
            Self::BaselineForfeits => "a pass would rest on the baseline's forfeits",
            Self::TooManyForfeits => "too many forfeits",
        })
    }
}

/// What the new player made in both games of a pair.
#[derive(Clone, Copy, Debug)]
pub(crate) struct PairScore {
    pub half_points: usize,
    pub margin: i32,
}

/// A pair as a sequential test sees it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct TestedPair {
    pub opening: usize,
    pub distinct: bool,
    pub score: PairScore,
    /// The score if broken games are played out, unless one broke off too early for that.
    pub on_the_board: Option<PairScore>,
    /// The games in which the new player and the baseline broke down.
    pub breakdowns: [u64; 2],
}

pub(crate) struct SprtTally {
    test: SequentialTest,
    /// The test on the results on the board. Until the first breakdown, that is `test`.
    on_the_board: Option<SequentialTest>,
    breakdowns: [u64; 2],
    /// The pairs that have no result on the board because of the baseline.
    unjudged: u64,
    /// The sum of the margins that were tested.
    discs: i64,
    path: Vec<(u64, f64)>,
    pairs_per_point: u64,
}

impl SprtTally {
    pub fn new(sprt: Sprt) -> Self {
        Self {
            test: SequentialTest::new(sprt),
            on_the_board: None,
            breakdowns: [0; 2],
            unjudged: 0,
            discs: 0,
            path: vec![(0, 0.0)],
            pairs_per_point: 1,
        }
    }

    pub fn push(&mut self, pair: TestedPair) {
        let push = |test: &mut SequentialTest, score: PairScore| {
            test.push_from(pair.opening, pair.distinct, score.half_points, score.margin);
        };
        if pair.breakdowns != [0; 2] {
            self.on_the_board.get_or_insert_with(|| self.test.clone());
            self.breakdowns = [0, 1].map(|player| self.breakdowns[player] + pair.breakdowns[player]);
            self.unjudged += u64::from(pair.on_the_board.is_none() && pair.breakdowns[1] > 0);
        }
        if let (Some(test), Some(score)) = (&mut self.on_the_board, pair.on_the_board) {
            push(test, score);
        }
        push(&mut self.test, pair.score);
        self.discs += i64::from(pair.score.margin);
        self.extend_path();
    }

    fn extend_path(&mut self) {
        if self.test.pairs().is_multiple_of(self.pairs_per_point) {
            self.path.push((self.test.pairs(), self.test.llr()));
        }
        if self.path.len() > PATH_POINTS {
            self.pairs_per_point *= 2;
            self.path.retain(|(pairs, _)| pairs.is_multiple_of(self.pairs_per_point));
        }
    }

    pub fn is_closed(&self) -> bool {
        self.state() != (Verdict::Undecided, None)
    }

    /// The test on the board, if a pass needs it.
    fn second_test(&self) -> Option<&SequentialTest> {
        self.on_the_board.as_ref().filter(|_| self.breakdowns[1] > self.breakdowns[0])
    }

    fn baseline_is_broken(&self) -> bool {
        self.unjudged >= MOST_UNJUDGED && 2 * self.unjudged > self.test.pairs()
    }

    /// It follows from the pairs so far, so stored pairs that go on past a verdict are judged as a whole.
    fn state(&self) -> (Verdict, Option<StopReason>) {
        let stopped = |reason| (Verdict::Undecided, Some(reason));
        match (self.test.verdict(), self.second_test().map(SequentialTest::verdict)) {
            (Verdict::Fail, _) => (Verdict::Fail, None),
            _ if self.baseline_is_broken() => stopped(StopReason::BaselineForfeits),
            (Verdict::Pass, None | Some(Verdict::Pass)) => (Verdict::Pass, None),
            (Verdict::Pass, Some(Verdict::Fail)) => stopped(StopReason::BaselineForfeits),
            _ if self.test.is_exhausted() => stopped(StopReason::OpeningsRanOut),
            _ => (Verdict::Undecided, None),
        }
    }

    pub fn summary(&self, too_many_forfeits: bool) -> TestSummary {
        let test = &self.test;
        let mut path = self.path.clone();
        path.push((test.pairs(), test.llr()));
        path.dedup_by_key(|&mut (pairs, _)| pairs);
        let (verdict, stop_reason) =
            if too_many_forfeits { (Verdict::Fail, Some(StopReason::TooManyForfeits)) } else { self.state() };
        TestSummary {
            verdict,
            stop_reason,
            llr: test.llr(),
            llr_bounds: test.sprt().bounds(),
            sprt: *test.sprt(),
            tested_pairs: test.pairs(),
            path,
        }
    }

    pub fn remarks(&self) -> Vec<String> {
        let (verdict, stop_reason) = self.state();
        let mut remarks = Vec::new();
        if self.baseline_is_broken() && verdict == Verdict::Undecided {
            remarks.push("The test stopped because the baseline forfeits most pairs; `flankbench check-engine` may say why.".into());
        } else if let Some(second) = self.second_test().filter(|_| verdict != Verdict::Fail) {
            let [new, baseline] = self.breakdowns;
            remarks.push(format!(
                "The baseline broke down in {baseline} games and the new player in {new}, so a pass must also hold on the board, with those games played out or left out. There the ratio is {:+.2}: {}.",
                second.llr(),
                second.verdict()
            ));
        }
        if self.test.sprt().model() == Model::Margin && self.breakdowns != [0; 2] {
            remarks.push(format!(
                "The test counts a forfeit as the loss of the whole board, which gives a margin of {:+.2} discs a game. The disc margin in the summary leaves those pairs out.",
                self.discs as f64 / (2 * self.test.pairs()) as f64
            ));
        }
        if stop_reason == Some(StopReason::OpeningsRanOut) {
            remarks.push(format!(
                "The test stopped because the openings ran out: playing the same ones again would add next to nothing. A verdict needs at least {} different openings, and often thousands; `flankbench openings` makes a longer list.",
                SequentialTest::MIN_OPENINGS
            ));
        }
        if self.test.alike() && verdict != Verdict::Undecided {
            remarks.push(
                "Every pair was level, so the players count as equal: no worse, and not stronger.".into(),
            );
        }
        remarks
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn score(half_points: usize) -> PairScore {
        PairScore { half_points, margin: 10 * (half_points as i32 - 2) + 1 }
    }

    fn sound(opening: usize, half_points: usize) -> TestedPair {
        let score = score(half_points);
        TestedPair { opening, distinct: true, score, on_the_board: Some(score), breakdowns: [0; 2] }
    }

    /// Runs the "no worse" test to its end, on the pairs that `pair` makes from their numbers.
    fn run(pair: impl Fn(usize) -> TestedPair) -> SprtTally {
        let mut tally = SprtTally::new(Sprt::no_worse(Model::Logistic));
        for number in 0..20_000 {
            if !tally.is_closed() {
                tally.push(pair(number));
            }
        }
        tally
    }

    #[test]
    fn a_pass_stands_if_the_baseline_was_lost_anyway() {
        let tally = run(|number| TestedPair { breakdowns: [0, 1], ..sound(number, 2) });
        assert_eq!(tally.state(), (Verdict::Pass, None));
    }

    #[test]
    fn a_pass_that_the_baselines_breakdowns_gave_is_undecided() {
        let tally =
            run(|number| TestedPair { on_the_board: Some(score(0)), breakdowns: [0, 2], ..sound(number, 4) });
        assert_eq!(tally.state(), (Verdict::Undecided, Some(StopReason::BaselineForfeits)));
        assert!(tally.test.llr() > 2.9 && tally.remarks()[0].ends_with("fail."));
    }

    #[test]
    fn early_breakdowns_of_the_baseline_stop_the_test_and_those_of_the_new_player_fail_it() {
        let early = |half_points, breakdowns| {
            run(|number| TestedPair { on_the_board: None, breakdowns, ..sound(number, half_points) })
        };
        let summary = early(4, [0, 2]).summary(false);
        assert_eq!(
            (summary.stop_reason, summary.tested_pairs),
            (Some(StopReason::BaselineForfeits), MOST_UNJUDGED)
        );
        assert_eq!(early(0, [2, 0]).state(), (Verdict::Fail, None));
    }

    #[test]
    fn a_few_openings_give_no_verdict_but_a_single_one_does() {
        let ran_out = (Verdict::Undecided, Some(StopReason::OpeningsRanOut));
        for (openings, expected) in
            [(1, (Verdict::Pass, None)), (2, ran_out), (9, ran_out), (12, (Verdict::Pass, None))]
        {
            let half_points = |number| if number % 11 == 0 { 2 } else { 4 };
            assert_eq!(
                run(|number| sound(number % openings, half_points(number))).state(),
                expected,
                "{openings}"
            );
        }
    }

    #[test]
    fn openings_that_always_end_alike_count_once_each() {
        let tally = run(|number| sound(number % 20, if number % 20 < 15 { 4 } else { 0 }));
        assert_eq!(tally.state(), (Verdict::Undecided, Some(StopReason::OpeningsRanOut)));
        assert_eq!(tally.test.effective_pairs(), 20);
    }

    #[test]
    fn stored_pairs_that_go_on_past_a_verdict_are_judged_as_a_whole() {
        let mut tally = run(|number| sound(number, 4));
        assert_eq!(tally.state().0, Verdict::Pass);
        (1000..2000).for_each(|number| tally.push(sound(number, 0)));
        assert_eq!(tally.state().0, Verdict::Fail);
    }
}
