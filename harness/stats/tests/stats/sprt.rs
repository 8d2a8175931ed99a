use flankbench_stats::{Model, PairCounts, SequentialTest, Sprt, Verdict};

use crate::assert_near;
use crate::simulation::{Classes, Dice, normalized_elo};

const MODELS: [Model; 3] = [Model::Logistic, Model::Normalized, Model::Margin];

fn repeat(sprt: Sprt, half_points: usize, margin: i32) -> SequentialTest {
    let mut test = SequentialTest::new(sprt);
    for _ in 0..10_000 {
        test.push(half_points, margin);
    }
    test
}

#[test]
fn players_who_play_alike_are_no_worse_and_not_stronger() {
    for model in MODELS {
        for (sprt, verdict) in
            [(Sprt::stronger(model), Verdict::Fail), (Sprt::no_worse(model), Verdict::Pass)]
        {
            let test = repeat(sprt, 2, 0);
            assert_eq!((test.verdict(), test.alike()), (verdict, true), "{sprt}");
            assert!((50..=300).contains(&test.pairs()), "{sprt}: {}", test.pairs());
        }
    }
}

#[test]
fn a_handful_of_equal_results_decides_nothing() {
    for model in MODELS {
        for (half_points, margin, verdict) in
            [(0, -4, Verdict::Fail), (1, -2, Verdict::Fail), (3, 2, Verdict::Pass), (4, 4, Verdict::Pass)]
        {
            let test = repeat(Sprt::stronger(model), half_points, margin);
            assert_eq!(test.verdict(), verdict, "{model}");
            assert!((30..500).contains(&test.pairs()), "{model}: {}", test.pairs());
        }
    }
}

#[test]
fn a_test_stops_at_the_first_pair_that_reaches_a_bound() {
    let mut dice = Dice::new(6);
    for run in 0..240 {
        let sprt = Sprt::new(MODELS[run % 2], -10.0, [15.0, 40.0, 150.0][run % 3], 0.05, 0.05).unwrap();
        let classes = Classes::new(100.0 * dice.uniform() - 50.0, 1.9 * dice.uniform() - 0.95);
        let (mut test, (lower, upper)) = (SequentialTest::new(sprt), sprt.bounds());
        while test.verdict() == Verdict::Undecided {
            let verdict = test.push(classes.pair(&mut dice), 2);
            let inside = lower < test.llr() && test.llr() < upper;
            let early = test.pairs() < SequentialTest::MIN_PAIRS;
            assert_eq!(verdict == Verdict::Undecided, inside || early, "{test:?}");
        }
    }
}

/// The highest log-likelihood at a normalized Elo, by hill climbing from several starts.
fn best_likelihood(counts: [u64; 5], elo: f64, dice: &mut Dice) -> f64 {
    // Any five weights, tilted until they have the right normalized Elo.
    let likelihood = |logs: [f64; 5]| {
        let (mut low, mut high, mut chances) = (-30.0, 30.0, [0.0; 5]);
        for _ in 0..32 {
            let tilt = (low + high) / 2.0;
            let weights: [f64; 5] = std::array::from_fn(|i| (logs[i] + tilt * i as f64).exp());
            chances = weights.map(|weight| weight / weights.iter().sum::<f64>());
            let weaker = normalized_elo(chances) < elo;
            *(if weaker { &mut low } else { &mut high }) = tilt;
        }
        let terms = (0..5).map(|i| (counts[i] as f64).max(0.001) * chances[i].ln());
        if (normalized_elo(chances) - elo).abs() < 1e-3 { terms.sum() } else { f64::MIN }
    };
    let mut climb = || {
        let mut logs = [0.0; 5].map(|_| 6.0 * dice.uniform());
        let mut best = likelihood(logs);
        for step in 0..600 {
            let mut trial = logs;
            trial[step % 5] += (dice.uniform() - 0.5) * 8.0 * 0.99f64.powi(step as i32);
            let value = likelihood(trial);
            if value > best {
                (logs, best) = (trial, value);
            }
        }
        best
    };
    (0..4).map(|_| climb()).fold(f64::MIN, f64::max)
}

#[test]
fn the_normalized_ratio_matches_a_direct_search_on_awkward_counts() {
    let mut dice = Dice::new(7);
    for counts in [[0, 0, 30, 0, 0], [0, 0, 0, 20, 0], [0, 1, 25, 3, 0], [9, 0, 2, 0, 0], [3, 1, 9, 1, 14]] {
        for (h0, h1) in [(-30.0, 10.0), (0.0, 100.0), (-200.0, 400.0)] {
            let sprt = Sprt::new(Model::Normalized, h0, h1, 0.05, 0.05).unwrap();
            let searched = best_likelihood(counts, h1, &mut dice) - best_likelihood(counts, h0, &mut dice);
            let llr = sprt.llr_of_counts(&PairCounts(counts), u64::MAX);
            assert_near(llr, searched, 0.01);
        }
    }
}

#[test]
fn a_description_round_trips_and_is_validated_when_read() {
    let stored = r#"{"model":"normalized","h0":-10.0,"h1":0.0,"alpha":0.05,"beta":0.05}"#;
    let sprt = Sprt::no_worse(Model::Normalized);
    assert_eq!(serde_json::to_string(&sprt).unwrap(), stored);
    for text in [stored, r#"{"model":"normalized","elo0":-10,"elo1":0}"#] {
        assert_eq!(serde_json::from_str::<Sprt>(text).unwrap(), sprt);
    }
    for (fields, cause) in [
        (r#""h0":5,"h1":5"#, "above the first"),
        (r#""h0":0,"h1":500"#, "between -100 and 100 discs per game"),
        (r#""h0":0,"h1":1,"beta":5"#, "beta must be"),
        (r#""h0":0,"h1":1,"alfa":0.1"#, "unknown field"),
    ] {
        let error = serde_json::from_str::<Sprt>(&format!(r#"{{"model":"margin",{fields}}}"#));
        assert!(error.unwrap_err().to_string().contains(cause), "{fields}");
    }
    assert!(Sprt::new(Model::Logistic, f64::NAN, 1.0, 0.05, 0.05).is_err());
    assert_eq!("Margin".parse(), Ok(Model::Margin));
}
