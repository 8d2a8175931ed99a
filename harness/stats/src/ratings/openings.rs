//! The part of the ratings' errors that rests on openings.
//!
//! Related players play the same game against a third, and a short list brings the same game again.
//! So the points that each player made above expectation are summed over all pairings from one
//! opening, and only these sums count as independent.

use super::Pairing;
use super::fit::Pool;
use crate::elo::square;
use crate::ratio::few_clusters;

/// What the first player of a pairing made from one opening.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OpeningResult {
    /// The opening's number, counted from 0 and the same in all pairings.
    pub opening: usize,
    /// The games played from it.
    pub games: u64,
    /// The first player's half points: 2 a win and 1 a draw.
    pub half_points: u64,
}

/// The results of the pairing with this index, or none if its pairs and games are independent.
pub(super) type ByOpening<'a> = &'a dyn Fn(usize) -> Vec<OpeningResult>;

/// How alike the games from the imagined opening are.
const IMAGINED_CORRELATION: f64 = 0.2;

/// The luck of a pool's players.
pub(super) struct Luck {
    /// Each player's points above expectation from each cluster of openings. A row may stop short.
    pub(super) by_cluster: Vec<Vec<f64>>,
    /// For each pairing, the variance of its points that is independent of all else.
    pub(super) independent: Vec<f64>,
}

impl Luck {
    /// `expected` holds each pairing's expected score, and `leverage` tells how far that follows the
    /// pairing's own results. Openings share `clusters` clusters in turn, which keeps the errors valid.
    pub(super) fn new(
        pool: &Pool,
        expected: &[f64],
        clusters: usize,
        leverage: impl Fn(usize) -> f64,
    ) -> Self {
        let of_player = openings_of_players(pool, clusters);
        let mut luck = Self { by_cluster: vec![Vec::new(); pool.players], independent: Vec::new() };
        for (edge, (pairing, results)) in pool.results().enumerate() {
            let [first, second] = pool.edges[edge];
            let own = kish(results.iter().map(|result| result.games as f64));
            // A figure rests on the fewest openings that decide it: a player's, or those of a lone link.
            let openings = of_player[first].min(of_player[second]).min(own / leverage(edge));
            if results.is_empty() || openings < 1.5 {
                luck.independent.push(pairing.variance(expected[edge]));
                continue;
            }
            // The imagined opening takes the place of one result.
            let weight = few_clusters(openings) * (pairing.trials() / (pairing.trials() + 1.0)).sqrt();
            for OpeningResult { opening, games, half_points } in results {
                let surplus = weight * (0.5 * half_points as f64 - games as f64 * expected[edge]);
                *cell(&mut luck.by_cluster[first], opening % clusters) += surplus;
                *cell(&mut luck.by_cluster[second], opening % clusters) -= surplus;
            }
            luck.independent.push(imagined_variance(pairing, expected[edge], own));
        }
        luck
    }
}

/// One imagined opening keeps players who happened not to differ from looking certain to be equal.
fn imagined_variance(pairing: &Pairing, expected: f64, openings: f64) -> f64 {
    let games = pairing.game_count() as f64 / openings;
    let distinct = (pairing.distinct_games() / openings).clamp(1.0, games.max(1.0));
    let variance = expected * (1.0 - expected) * distinct * (1.0 + IMAGINED_CORRELATION * (distinct - 1.0));
    variance * square(games / distinct) * openings / (openings + 1.0)
}

/// How many openings of equal weight each player's games are worth. An independent game counts as one.
fn openings_of_players(pool: &Pool, clusters: usize) -> Vec<f64> {
    let mut games = vec![Vec::new(); pool.players];
    let mut independent = vec![0.0; pool.players];
    for (edge, (pairing, results)) in pool.edges.iter().zip(pool.results()) {
        for &player in edge {
            if results.is_empty() {
                independent[player] += pairing.game_count() as f64;
            }
            for result in &results {
                *cell(&mut games[player], result.opening % clusters) += result.games as f64;
            }
        }
    }
    let count = |(games, independent): (&Vec<f64>, f64)| {
        square(games.iter().sum::<f64>() + independent)
            / (games.iter().copied().map(square).sum::<f64>() + independent)
    };
    games.iter().zip(independent).map(count).collect()
}

/// Kish's effective number of clusters of these sizes.
fn kish(sizes: impl Iterator<Item = f64> + Clone) -> f64 {
    square(sizes.clone().sum()) / sizes.map(square).sum::<f64>().max(1.0)
}

fn cell(row: &mut Vec<f64>, at: usize) -> &mut f64 {
    if row.len() <= at {
        row.resize(at + 1, 0.0);
    }
    &mut row[at]
}
