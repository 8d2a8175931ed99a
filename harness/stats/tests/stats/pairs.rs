use flankbench_stats::{Estimate, Model, PairCounts, Sprt, expected_score};

use crate::simulation::Dice;
use crate::{assert_finite, assert_near, rows};

fn estimate(counts: [u64; 5], distinct: u64) -> Estimate {
    PairCounts(counts).statistics(distinct).estimate
}

#[test]
fn statistics_match_fishtest() {
    for row in rows(flankbench_data::reference::PAIR_STATISTICS) {
        let counts = PairCounts(std::array::from_fn(|i| row[i].parse().unwrap()));
        let [elo0, elo1, elo, elo_95, los, normalized_elo, logistic, normalized] =
            std::array::from_fn(|i| row[5 + i].parse().unwrap());
        let statistics = counts.statistics(counts.pairs());
        if counts.score() == Some(1.0) {
            assert_eq!((statistics.estimate.elo, statistics.normalized_elo), (None, None));
        } else {
            assert_near(statistics.estimate.elo, elo, 6e-4);
            assert_near(statistics.estimate.elo_95, elo_95, 6e-4);
            assert_near(statistics.normalized_elo, normalized_elo, 6e-4);
        }
        assert_near(statistics.los, los, 6e-6);
        for (model, llr) in [(Model::Logistic, logistic), (Model::Normalized, normalized)] {
            let sprt = Sprt::new(model, elo0, elo1, 0.05, 0.05).unwrap();
            assert_near(sprt.llr_of_counts(&counts, counts.pairs()), llr, 6e-5);
        }
    }
}

#[test]
fn a_sweep_is_bounded_where_it_would_happen_one_time_in_twenty() {
    let sweep = estimate([0, 0, 0, 0, 10], 10);
    assert_near(expected_score(sweep.lower.unwrap()).powi(10), 0.05, 1e-12);
    assert_eq!(sweep.to_string(), "> +182");
    assert_eq!(format!("{:>8}", estimate([10, 0, 0, 0, 0], 10)), "  < -182");
}

#[test]
fn few_distinct_pairs_never_give_a_narrow_error_bar() {
    assert_eq!(estimate([0; 5], 0).to_string(), "unknown");
    assert_eq!(estimate([0, 0, 1000, 0, 0], 1).to_string(), "+0.0 (-637 to +637)");
    for (counts, distinct) in [([0, 0, 2, 1, 0], 3), ([0, 0, 500, 500, 0], 2), ([0, 2, 2, 0, 0], 4)] {
        let estimate = estimate(counts, distinct);
        assert!(estimate.elo_95.unwrap() > 150.0, "{estimate}");
    }
}

#[test]
fn an_interval_that_reaches_a_full_score_is_given_by_its_ends() {
    let estimate = estimate([1, 0, 0, 0, 9], 10);
    assert_eq!(estimate.elo_95, None);
    // Clopper and Pearson's interval for 9 of 10 is 0.555 to 0.997.
    assert_near(estimate.lower.map(expected_score), 0.555, 0.02);
    assert_near(estimate.upper.map(expected_score), 0.997, 0.002);
}

#[test]
fn repeats_widen_the_error_and_leave_the_estimate() {
    let once = estimate([210, 31, 520, 35, 262], 1058);
    let repeated = estimate([2100, 310, 5200, 350, 2620], 1058);
    assert_near(repeated.elo, once.elo.unwrap(), 1e-9);
    assert_near(repeated.elo_95, once.elo_95.unwrap(), 1e-9);
}

#[test]
fn any_counts_give_finite_figures_that_mirror_for_the_opponent() {
    let mut dice = Dice::new(5);
    for run in 0..3000 {
        let sizes = [0, 0, 0, 1, 3, 40, 100_000, 1 << 40, u64::MAX];
        let extreme = run % 2 == 0;
        let counts = PairCounts([0; 5].map(|_| sizes[dice.below(if extreme { 9 } else { 7 })]));
        let distinct = [0, 2, 50, u64::MAX][dice.below(4)];
        let [ours, theirs] = [counts, counts.reversed()].map(|counts| counts.statistics(distinct));
        let llrs = [Model::Logistic, Model::Normalized]
            .map(|model| Sprt::stronger(model).llr_of_counts(&counts, distinct));
        assert_finite(&(counts, ours, llrs));
        if let (Some(lower), false) = (ours.estimate.lower, extreme) {
            assert_near(theirs.estimate.upper.map(expected_score), expected_score(-lower), 1e-9);
            assert_near(theirs.los, 1.0 - ours.los.unwrap(), 1e-4);
            let Estimate { elo, upper, .. } = ours.estimate;
            assert!(
                elo.is_none_or(|elo| lower < elo && upper.is_none_or(|upper| elo < upper)),
                "{counts:?} {ours:?}"
            );
        }
        if let (Some(elo), Some(score), false) = (ours.estimate.elo, ours.score, extreme) {
            assert_near(expected_score(elo), score, 0.003);
        }
    }
}
