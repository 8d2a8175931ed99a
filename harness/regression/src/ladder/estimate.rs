//! One unknown rating among known ones: whom to play next, and what the results say.

use flankbench_stats::{Estimate, PairCounts, expected_score};

/// The fall in log-likelihood at the ends of a 95% interval: 1.96² / 2.
const TWO_SIDED: f64 = 1.920_729;
/// The same for a bound after a sweep: ln 20.
const ONE_SIDED: f64 = 2.995_732;
/// How far past the ends of the ladder a rating is looked for.
const BEYOND: f64 = 3000.0;

/// The results against each rung.
#[derive(Clone, Debug)]
pub(super) struct Evidence {
    ratings: Vec<f64>,
    pub counts: Vec<PairCounts>,
}

/// Where the round that begins with pair `start` ends, and the results are looked at again. The first few
/// find the right part of the ladder; later rounds are long, to keep many threads busy.
pub(super) fn round_end(start: u64) -> u64 {
    start + 2 * (1 + start / 6)
}

impl Evidence {
    /// `ratings` rise, and there are at least two.
    pub fn new(ratings: Vec<f64>) -> Self {
        Self { counts: vec![PairCounts::default(); ratings.len()], ratings }
    }

    /// The two rungs nearest to the best guess. A game tells most when it is even, and two opponents
    /// average out some of what is peculiar to each.
    pub fn telling_rungs(&self) -> [usize; 2] {
        let guess = self.guess();
        let mut rungs: Vec<_> = (0..self.ratings.len()).collect();
        rungs.sort_by(|&a, &b| (self.ratings[a] - guess).abs().total_cmp(&(self.ratings[b] - guess).abs()));
        [rungs[0], rungs[1]]
    }

    /// The mean rating, if all within the ladder were equally likely beforehand. It is finite after a
    /// sweep, and so halves the ladder at each step.
    fn guess(&self) -> f64 {
        let (low, high) = self.span(200.0);
        let grid = (0..=60).map(|step| low + (high - low) * f64::from(step) / 60.0);
        let grid: Vec<_> = grid.map(|elo| (elo, self.log_likelihood(elo))).collect();
        let peak = grid.iter().map(|point| point.1).fold(f64::MIN, f64::max);
        let weighted = grid.iter().map(|&(elo, likelihood)| (elo, libm::exp(likelihood - peak)));
        let (sum, total) =
            weighted.fold((0.0, 0.0), |(sum, total), (elo, weight)| (sum + elo * weight, total + weight));
        sum / total
    }

    /// The most likely rating, with the interval of those that the results do not rule out.
    pub fn estimate(&self) -> Estimate {
        let (low, high) = self.span(BEYOND);
        let surplus = |elo| self.sum(elo, |points, expected| points - 2.0 * expected);
        let best = boundary(low, high, |elo| surplus(elo) > 0.0);
        let scored = self.sum(0.0, |points, _| points) > 0.0;
        let dropped = self.sum(0.0, |points, _| 2.0 - points) > 0.0;
        let fall = self.dispersion(best) * if scored && dropped { TWO_SIDED } else { ONE_SIDED };
        let least = self.log_likelihood(best) - fall;
        let end = |far| boundary(best, far, |elo| self.log_likelihood(elo) > least);
        let mut estimate = Estimate::default();
        estimate.lower = scored.then(|| end(low));
        estimate.upper = dropped.then(|| end(high));
        if let (Some(lower), Some(upper)) = (estimate.lower, estimate.upper) {
            estimate.elo = Some(best);
            estimate.elo_95 = Some((upper - lower) / 2.0);
        }
        estimate
    }

    /// As if the games were independent, with a draw as half a win.
    fn log_likelihood(&self, elo: f64) -> f64 {
        self.sum(elo, |points, expected| {
            let expected = expected.clamp(1e-12, 1.0 - 1e-12);
            points * libm::log(expected) + (2.0 - points) * libm::log(1.0 - expected)
        })
    }

    /// How much more the pairs vary than two independent games would. One imagined pair of the greatest
    /// variance keeps a few equal results from looking certain.
    fn dispersion(&self, elo: f64) -> f64 {
        let seen = self.sum(elo, |points, expected| (points - 2.0 * expected) * (points - 2.0 * expected));
        (seen + 1.0) / (self.sum(elo, |_, expected| 2.0 * expected * (1.0 - expected)) + 0.5)
    }

    /// The sum over pairs of a function of the points made and of the score expected at `elo`.
    fn sum(&self, elo: f64, term: impl Fn(f64, f64) -> f64) -> f64 {
        let played = self.ratings.iter().zip(&self.counts).filter(|(_, counts)| counts.pairs() > 0);
        let of_rung = |(rating, counts): (&f64, &PairCounts)| {
            let expected = expected_score(elo - rating);
            let classes = counts.0.into_iter().zip([0.0, 0.5, 1.0, 1.5, 2.0]);
            classes
                .filter(|&(count, _)| count > 0)
                .map(|(count, points)| count as f64 * term(points, expected))
                .sum::<f64>()
        };
        played.map(of_rung).sum()
    }

    fn span(&self, beyond: f64) -> (f64, f64) {
        (self.ratings[0] - beyond, self.ratings[self.ratings.len() - 1] + beyond)
    }
}

/// Where `holds` stops being true, on the way from `inside` to `outside`.
fn boundary(inside: f64, outside: f64, holds: impl Fn(f64) -> bool) -> f64 {
    let halve = |(inside, outside): (f64, f64), _| {
        let middle = (inside + outside) / 2.0;
        if holds(middle) { (middle, outside) } else { (inside, middle) }
    };
    (0..40).fold((inside, outside), halve).0
}

#[cfg(test)]
mod tests {
    use flankbench_players::Luck;

    use super::*;

    /// Climbs a ladder of twelve rungs, 250 Elo apart. In a share `coupling` of the pairs the second
    /// game repeats the first one's luck, or reverses it if that share is negative.
    fn climb(truth: f64, coupling: f64, pairs: u64, luck: &mut Luck) -> Evidence {
        let mut evidence = Evidence::new((0..12).map(|rung| 250.0 * f64::from(rung)).collect());
        let starts = std::iter::successors(Some(0), |&start| Some(round_end(start)));
        for start in starts.take_while(|&start| start < pairs) {
            let round = start..round_end(start).min(pairs);
            let rungs = evidence.telling_rungs();
            for rung in round.map(|pair| rungs[pair as usize % 2]) {
                let score = 1.0 / (1.0 + 10_f64.powf((evidence.ratings[rung] - truth) / 400.0));
                let draws = 0.04 * score.min(1.0 - score);
                let half_points =
                    |roll: f64| usize::from(roll < score - draws) + usize::from(roll < score + draws);
                let first = luck.fraction();
                let second = match luck.fraction() < coupling.abs() {
                    true if coupling > 0.0 => first,
                    true => 1.0 - first,
                    false => luck.fraction(),
                };
                evidence.counts[rung].push(half_points(first) + half_points(second));
            }
        }
        evidence
    }

    /// The share of intervals that cover the truth, and their mean half width.
    fn coverage(coupling: f64, pairs: u64, climbs: u32) -> (f64, f64) {
        let mut luck = Luck::new(pairs, "simulation");
        let mut covered = 0;
        let mut widths = Vec::new();
        for _ in 0..climbs {
            let truth = -200.0 + 3150.0 * luck.fraction();
            let Estimate { lower, upper, elo_95, .. } = climb(truth, coupling, pairs, &mut luck).estimate();
            covered += u32::from(lower.is_none_or(|end| end < truth) && upper.is_none_or(|end| end > truth));
            widths.extend(elo_95);
        }
        (f64::from(covered) / f64::from(climbs), widths.iter().sum::<f64>() / widths.len() as f64)
    }

    #[test]
    fn the_interval_covers_the_truth_however_the_games_of_a_pair_are_linked() {
        for (coupling, pairs) in [(0.0, 20), (0.6, 100), (-0.6, 100)] {
            let (covered, _) = coverage(coupling, pairs, 400);
            assert!((0.92..0.985).contains(&covered), "{covered} at {coupling} and {pairs} pairs");
        }
    }

    #[test]
    fn nearly_all_pairs_go_to_the_rungs_around_the_player() {
        let evidence = climb(2100.0, 0.0, 200, &mut Luck::new(1, "simulation"));
        assert!(evidence.counts[8].pairs() + evidence.counts[9].pairs() > 160, "{evidence:?}");
    }

    #[test]
    fn a_sweep_gives_the_bound_at_which_it_had_one_chance_in_twenty() {
        let mut evidence = Evidence::new(vec![0.0, 300.0]);
        assert_eq!(evidence.estimate(), Estimate::default());
        evidence.counts[1] = PairCounts([0, 0, 0, 0, 50]);
        let Estimate { elo: None, upper: None, lower: Some(lower), .. } = evidence.estimate() else {
            panic!()
        };
        assert!((expected_score(lower - 300.0).powi(50) - 0.05).abs() < 1e-4);
    }

    #[test]
    #[ignore = "prints the table of docs/ladder.md"]
    fn coverage_table() {
        for pairs in [20, 200, 1000] {
            let cells = [0.0, 0.6, -0.6].map(|coupling| coverage(coupling, pairs, 4000));
            println!(
                "{pairs}: {:?}",
                cells.map(|(covered, width)| format!("{:.1}%, ± {width:.0}", 100.0 * covered))
            );
        }
    }
}
