//! Sequential tests on real games into which breakdowns are put.

use flankbench_board::Color;
use flankbench_formats::End;
use flankbench_players::Luck;
use flankbench_stats::{Model, Sprt};

use super::{
    percent,
    pool::{Ended, Pool, games},
    tests_around_the_truth, verdicts,
};
use crate::Experiment;

/// It knows when it has lost, from ten empty squares on.
const ENGINE: &str = "stability:exact=10";
const LONG_LIST: usize = 100_000;

/// The game if `loser` breaks down on its first turn with at most `empties` empty squares.
fn broken(ended: &Ended, loser: Color, empties: u32) -> Ended {
    let mut steps = ended.0.steps();
    match steps.position(|step| step.board.to_move() == loser && step.board.empties().len() <= empties) {
        Some(moves) => (ended.0.first_moves(moves), -64 * loser.sign(), End::Crash),
        None => ended.clone(),
    }
}

fn pool(pairs: &[[Ended; 2]], sprt: Sprt) -> Pool {
    let mut experiment =
        Experiment::new(["greedy:name=new", "greedy:name=base"].map(|spec| spec.parse().unwrap()), 1);
    experiment.sprt = Some(sprt);
    Pool::of_pairs(pairs, experiment)
}

/// The engine against itself, with other luck in each game of a pair. Each pair also comes the other
/// way round, so the true difference is exactly 0.
fn against_itself(openings: usize, mut alter: impl FnMut(&Ended) -> Ended) -> Vec<[Ended; 2]> {
    let both_ways = |laps: &Vec<[Ended; 2]>| {
        let [one, other] = [0, 1].map(|lap| alter(&laps[lap][0]));
        [[one.clone(), other.clone()], [other, one]]
    };
    games(&format!("{ENGINE} {ENGINE}"), openings, 2).iter().flat_map(both_ways).collect()
}

/// Both sides stall in one game of fifty, at any point.
fn rare_stall(openings: usize, sprt: Sprt) -> Pool {
    let mut luck = Luck::new(1, "stalls");
    let stall = |game: &Ended| match luck.below(50) {
        0 => broken(game, Color::Black, 1 + luck.below(52)),
        1 => broken(game, Color::White, 1 + luck.below(52)),
        _ => game.clone(),
    };
    pool(&against_itself(openings, stall), sprt)
}

/// The baseline, which is White in the first game, crashes once it knows that it has lost.
fn crash_when_lost(openings: usize, sprt: Sprt) -> Pool {
    let crash = |game: &Ended, baseline: Color| {
        if game.1 * baseline.sign() < 0 { broken(game, baseline, 10) } else { game.clone() }
    };
    let pairs = against_itself(openings, Ended::clone);
    let pairs = pairs.iter().map(|[one, other]| [crash(one, Color::White), crash(other, Color::Black)]);
    pool(&pairs.collect::<Vec<_>>(), sprt)
}

/// The new player is weaker by the test's lower hypothesis, and the baseline crashes in one game of ten.
fn weaker_on_crashes(openings: usize, gap: f64) -> Pool {
    let mut luck = Luck::new(1, "crashes");
    let pairs = games("stability stability:exact=6", openings, 1).concat();
    let sound = pool(&pairs, Sprt::no_worse(Model::Logistic));
    let [should_fail, _] = tests_around_the_truth(&sound, Model::Logistic, gap);
    let mut crash = |game: &Ended, baseline: Color| {
        if luck.below(10) == 0 { broken(game, baseline, 1 + luck.below(52)) } else { game.clone() }
    };
    let pairs = pairs.iter().map(|[one, other]| [crash(one, Color::White), crash(other, Color::Black)]);
    pool(&pairs.collect::<Vec<_>>(), should_fail)
}

fn outcome(pool: &Pool, runs: u64) -> ([f64; 3], f64) {
    verdicts(pool, pool.experiment.sprt.unwrap(), LONG_LIST, runs)
}

pub fn print(openings: usize, runs: u64) {
    let no_worse = Sprt::no_worse(Model::Logistic);
    for (name, pool) in [
        ("An engine with a rare stall, against itself", rare_stall(openings, no_worse)),
        (
            "The same engine, where the baseline crashes in lost positions",
            crash_when_lost(openings, no_worse),
        ),
        (
            "A weaker engine, where the baseline crashes in one game of ten",
            weaker_on_crashes(5 * openings, 10.0),
        ),
    ] {
        let (shares, pairs) = outcome(&pool, runs);
        println!("| {name} | {} | {pairs:.0} |", shares.map(percent).join(" | "));
    }
}

#[test]
fn equal_engines_pass_whoever_breaks_down() {
    let sprt = Sprt::new(Model::Logistic, -40.0, 0.0, 0.05, 0.05).unwrap();
    for pool in [rare_stall(150, sprt), crash_when_lost(150, sprt)] {
        let ([passed, ..], _) = outcome(&pool, 200);
        assert!(passed > 0.9, "{passed}");
    }
}

#[test]
fn a_weaker_engine_does_not_pass_on_its_baselines_crashes() {
    let ([passed, _, undecided], _) = outcome(&weaker_on_crashes(1000, 25.0), 200);
    assert!(passed < 0.12 && undecided > 0.7, "{passed} and {undecided}");
}
