//! Quick forms of the `calibration` example. Each tolerance is about three standard errors.

use flankbench_stats::{Model, Sprt};

use crate::assert_near;
use crate::simulation::{match_coverage, open_field_coverage, pass_rate, tournament_coverage};

#[test]
fn match_intervals_cover_the_truth_when_games_are_correlated() {
    for coupling in [-0.8, 0.0, 0.8] {
        assert_near(match_coverage(50.0, coupling, 300, 2000), 0.95, 0.015);
    }
}

#[test]
fn short_and_lopsided_matches_do_not_overstate_their_precision() {
    for (elo, coupling, pairs) in [(0.0, 0.8, 2), (100.0, -0.8, 10), (600.0, 0.8, 40)] {
        let coverage = match_coverage(elo, coupling, pairs, 500);
        assert!(coverage > 0.93, "{coverage} at {elo} Elo in {pairs} pairs");
    }
}

#[test]
fn tournament_intervals_cover_the_truth_when_games_are_correlated() {
    for (coupling, anchor) in [(-0.8, None), (0.8, None), (-0.8, Some(0)), (0.8, Some(0))] {
        assert_near(tournament_coverage(coupling, 200, anchor, 400), 0.95, 0.025);
    }
}

#[test]
fn approximate_errors_cover_the_truth_in_a_large_field() {
    assert_near(open_field_coverage(2000, 60_000, 2000), 0.95, 0.015);
}

#[test]
fn both_error_rates_hold_in_every_model() {
    for (model, h1) in [(Model::Logistic, 30.0), (Model::Normalized, 40.0), (Model::Margin, 2.0)] {
        let sprt = Sprt::new(model, 0.0, h1, 0.05, 0.1).unwrap();
        for coupling in [0.0, -0.6] {
            assert_near(pass_rate(sprt, 0.0, coupling, 600).0, 0.05, 0.03);
            assert_near(pass_rate(sprt, h1, coupling, 600).0, 0.9, 0.045);
        }
    }
}

#[test]
fn tests_take_about_as_long_as_announced() {
    for (model, h1) in [(Model::Logistic, 30.0), (Model::Normalized, 30.0), (Model::Margin, 1.5)] {
        let sprt = Sprt::new(model, 0.0, h1, 0.05, 0.05).unwrap();
        let expected = sprt.expected_pairs();
        for (truth, pairs) in [(0.0, expected.at_h0), (h1 / 2.0, expected.at_worst), (h1, expected.at_h1)] {
            assert_near(pass_rate(sprt, truth, 0.0, 300).1 / pairs as f64, 1.05, 0.17);
        }
    }
}
