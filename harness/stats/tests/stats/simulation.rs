//! Seeded matches, tournaments and tests between players whose true strength is known.

use std::f64::consts::{LN_10, SQRT_2, TAU};

use flankbench_stats::{
    Estimate, Model, PairCounts, Pairing, SequentialTest, Sprt, Verdict, expected_score, rate,
};
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{RngCore, SeedableRng};

pub struct Dice(ChaCha8Rng);

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(ChaCha8Rng::seed_from_u64(seed))
    }

    pub fn uniform(&mut self) -> f64 {
        (f64::from(self.0.next_u32()) + 0.5) / 2f64.powi(32)
    }

    pub fn below(&mut self, limit: usize) -> usize {
        (self.uniform() * limit as f64) as usize
    }

    fn normal(&mut self) -> f64 {
        (-2.0 * libm::log(self.uniform())).sqrt() * libm::cos(TAU * self.uniform())
    }
}

/// The chance of each class of pair.
pub struct Classes([f64; 5]);

impl Classes {
    /// Each game has the expected score of `elo`, and up to 4% are drawn. In a share of the pairs
    /// given by the size of `coupling`, the second game repeats the first one's luck (positive) or
    /// reverses it (negative), as when the opening decides.
    pub fn new(elo: f64, coupling: f64) -> Self {
        let score = expected_score(elo);
        let draws = 0.16 * score * (1.0 - score);
        let cuts = [0.0, 1.0 - score - draws / 2.0, 1.0 - score + draws / 2.0, 1.0];
        let mut chances = [0.0; 5];
        for (a, b) in (0..3).flat_map(|a| (0..3).map(move |b| (a, b))) {
            let (from, to) =
                if coupling > 0.0 { (cuts[b], cuts[b + 1]) } else { (1.0 - cuts[b + 1], 1.0 - cuts[b]) };
            let coupled = (cuts[a + 1].min(to) - cuts[a].max(from)).max(0.0);
            let apart = (cuts[a + 1] - cuts[a]) * (to - from);
            chances[a + b] += coupling.abs() * coupled + (1.0 - coupling.abs()) * apart;
        }
        Self(chances)
    }

    fn with_normalized_elo(target: f64, coupling: f64) -> Self {
        let (mut low, mut high) = (-1000.0, 1000.0);
        for _ in 0..50 {
            let middle = (low + high) / 2.0;
            let weaker = normalized_elo(Self::new(middle, coupling).0) < target;
            *(if weaker { &mut low } else { &mut high }) = middle;
        }
        Self::new(low, coupling)
    }

    pub fn pair(&self, dice: &mut Dice) -> usize {
        let mut rest = dice.uniform();
        let passed = self.0[..4].iter().take_while(|&chance| {
            rest -= chance;
            rest > 0.0
        });
        passed.count()
    }

    pub fn play(&self, pairs: u64, dice: &mut Dice) -> PairCounts {
        let mut counts = PairCounts::default();
        (0..pairs).for_each(|_| counts.push(self.pair(dice)));
        counts
    }
}

/// The normalized Elo of a distribution, from its definition.
pub fn normalized_elo(chances: [f64; 5]) -> f64 {
    let moment = |power| (0..5).map(|i| chances[i] * (i as f64 / 4.0).powi(power)).sum::<f64>();
    let deviation = (moment(2) - moment(1) * moment(1)).sqrt();
    (moment(1) - 0.5) / (deviation * SQRT_2) * 800.0 / LN_10
}

/// Whether the estimate holds as it is printed.
fn covers(estimate: &Estimate, truth: f64) -> bool {
    match (estimate.elo, estimate.elo_95) {
        (Some(elo), Some(error)) => (elo - truth).abs() <= error,
        _ => estimate.lower.is_none_or(|l| l <= truth) && estimate.upper.is_none_or(|u| truth <= u),
    }
}

/// The share of matches whose interval covers the truth.
pub fn match_coverage(elo: f64, coupling: f64, pairs: u64, runs: u32) -> f64 {
    let (classes, mut dice) = (Classes::new(elo, coupling), Dice::new(1));
    let estimates = (0..runs).map(|_| classes.play(pairs, &mut dice).statistics(pairs).estimate);
    estimates.filter(|estimate| covers(estimate, elo)).count() as f64 / f64::from(runs)
}

/// The share of ratings that cover the truth, in round robins of six players 100 Elo apart.
pub fn tournament_coverage(coupling: f64, pairs: u64, anchor: Option<usize>, runs: u32) -> f64 {
    let elo = |player: usize| 100.0 * player as f64;
    let (mut dice, mut covered, mut rated) = (Dice::new(2), 0u32, 0u32);
    for _ in 0..runs {
        let pairings = (0..6).flat_map(|a| (0..a).map(move |b| (a, b))).map(|(a, b)| {
            let counts = Classes::new(elo(a) - elo(b), coupling).play(pairs, &mut dice);
            Pairing::pairs(a, b, counts, pairs)
        });
        let ratings = rate(6, &pairings.collect::<Vec<_>>(), anchor).unwrap().players;
        let finite: Vec<usize> = (0..6).filter(|&i| ratings[i].estimate.elo.is_some()).collect();
        let mean = finite.iter().map(|&i| elo(i)).sum::<f64>() / finite.len() as f64;
        for player in (0..6).filter(|&player| Some(player) != anchor) {
            let truth = elo(player) - anchor.map_or(mean, elo);
            covered += u32::from(covers(&ratings[player].estimate, truth));
            rated += 1;
        }
    }
    f64::from(covered) / f64::from(rated)
}

/// Single games between random players, and the share of the finite ratings that cover the truth.
/// Strengths are spread evenly over 600 Elo, and opponents are at most `reach` places apart.
pub fn open_field_coverage(players: usize, games: usize, reach: usize) -> f64 {
    let elo = |player: usize| 600.0 * player as f64 / players as f64;
    let (mut dice, mut pairings) = (Dice::new(3), Vec::new());
    while pairings.len() < games {
        let a = dice.below(players);
        let b = a + 1 + dice.below(reach);
        if b < players {
            let won = u64::from(dice.uniform() < expected_score(elo(a) - elo(b)));
            pairings.push(Pairing::games(a, b, won, 0, 1 - won));
        }
    }
    let ratings = rate(players, &pairings, None).unwrap().players;
    let finite: Vec<usize> = (0..players).filter(|&i| ratings[i].estimate.elo.is_some()).collect();
    let mean = finite.iter().map(|&i| elo(i)).sum::<f64>() / finite.len() as f64;
    let covered = finite.iter().filter(|&&i| covers(&ratings[i].estimate, elo(i) - mean));
    covered.count() as f64 / finite.len() as f64
}

/// The share of tests that pass when the true difference is `truth`, and their mean length.
///
/// In the margin model a negative `coupling` is the share of pairs that are exactly level; the
/// others are normal, with a standard deviation of 18 discs a game.
pub fn pass_rate(sprt: Sprt, truth: f64, coupling: f64, runs: u32) -> (f64, f64) {
    let classes = match sprt.model() {
        Model::Normalized => Classes::with_normalized_elo(truth, coupling),
        _ => Classes::new(truth, coupling),
    };
    let (mut dice, differing) = (Dice::new(4), 1.0 + coupling.min(0.0));
    let mut pair = || match sprt.model() {
        Model::Margin if dice.uniform() < differing => {
            (2, 2 * (truth / differing + 18.0 * dice.normal()).round() as i32)
        }
        Model::Margin => (2, 0),
        _ => (classes.pair(&mut dice), 2),
    };
    let (mut passed, mut pairs) = (0u32, 0);
    for _ in 0..runs {
        let mut test = SequentialTest::new(sprt);
        while test.verdict() == Verdict::Undecided {
            let (half_points, margin) = pair();
            test.push(half_points, margin);
        }
        passed += u32::from(test.verdict() == Verdict::Pass);
        pairs += test.pairs();
    }
    (f64::from(passed) / f64::from(runs), pairs as f64 / f64::from(runs))
}
