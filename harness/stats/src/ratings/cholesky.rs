//! An approximate Cholesky factor of a graph's Laplacian, after Kyng and Sachdeva.
//!
//! Eliminating a player joins all its opponents to each other. A random tree, with those weights on
//! average, stands in for that clique, so the graph never grows. For a chain the factor is exact.

use std::array;

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{RngCore, SeedableRng};

/// A neighbour and the weight of the edge to it. Small numbers halve the memory, and a
/// preconditioner need not be precise.
type Link = (u32, f32);

pub(super) struct Factor {
    /// The players in the order of elimination, each with its links to later ones.
    columns: Vec<(usize, Vec<Link>)>,
}

impl Factor {
    pub(super) fn new(players: usize, edges: &[[usize; 2]], weights: &[f64]) -> Self {
        let mut random = ChaCha8Rng::from_seed([0; 32]);
        let order = elimination_order(players, edges, &mut random);
        let mut turn = vec![0; players];
        order.iter().enumerate().for_each(|(at, &player)| turn[player] = at);
        // An edge waits with whichever of its ends goes first.
        let link = |links: &mut [Vec<Link>], [a, b]: [usize; 2], weight: f64| {
            let [first, later] = if turn[a] < turn[b] { [a, b] } else { [b, a] };
            links[first].push((later as u32, (weight as f32).max(f32::MIN_POSITIVE)));
        };
        let mut links = vec![Vec::new(); players];
        edges.iter().zip(weights).for_each(|(&edge, &weight)| link(&mut links, edge, weight));

        let mut columns = Vec::with_capacity(players);
        for player in order {
            let star = merged(std::mem::take(&mut links[player]));
            let sums = star.iter().scan(0.0, |sum, &(_, weight)| {
                *sum += f64::from(weight);
                Some(*sum)
            });
            let sums: Vec<f64> = sums.collect();
            // From the lightest up, each neighbour is joined to a heavier one, drawn by weight.
            for at in 1..star.len() {
                let (neighbour, weight) = star[at];
                let heavier = sums[at - 1];
                let roll = heavier * f64::from(random.next_u32()) / 2f64.powi(32);
                let partner = star[sums.partition_point(|&sum| sum < roll)].0;
                let weight = f64::from(weight) * heavier / sums[star.len() - 1];
                link(&mut links, [neighbour as usize, partner as usize], weight);
            }
            columns.push((player, star));
        }
        Self { columns }
    }

    /// Replaces `N` right-hand sides by approximate solutions.
    pub(super) fn solve<const N: usize>(&self, vector: &mut [[f64; N]]) {
        let pivot = |star: &[Link]| star.iter().map(|&(_, weight)| f64::from(weight)).sum::<f64>();
        let add = |to: [f64; N], weight: f64, from: [f64; N]| array::from_fn(|k| to[k] + weight * from[k]);
        for (player, star) in &self.columns {
            // The last player has no links, and is held at zero.
            let own = add([0.0; N], if star.is_empty() { 0.0 } else { 1.0 / pivot(star) }, vector[*player]);
            vector[*player] = own;
            for &(other, weight) in star {
                vector[other as usize] = add(vector[other as usize], weight.into(), own);
            }
        }
        for (player, star) in self.columns.iter().rev().filter(|(_, star)| !star.is_empty()) {
            let pull = star
                .iter()
                .fold([0.0; N], |sum, &(other, weight)| add(sum, weight.into(), vector[other as usize]));
            vector[*player] = add(vector[*player], 1.0 / pivot(star), pull);
        }
    }
}

/// Players with few opponents go first, and otherwise at random, which keeps the stars small.
fn elimination_order(players: usize, edges: &[[usize; 2]], random: &mut ChaCha8Rng) -> Vec<usize> {
    let mut degrees = vec![1_usize; players];
    edges.iter().flatten().for_each(|&player| degrees[player] += 1);
    let mut order: Vec<usize> = (0..players).collect();
    order.sort_by_cached_key(|&player| (degrees[player].ilog2(), random.next_u32()));
    order
}

/// One link for each neighbour, heaviest first.
fn merged(mut star: Vec<Link>) -> Vec<Link> {
    star.sort_by_key(|&(neighbour, _)| neighbour);
    star.dedup_by(|next, kept| {
        let same = next.0 == kept.0;
        kept.1 += if same { next.1 } else { 0.0 };
        same
    });
    star.sort_by(|a, b| b.1.total_cmp(&a.1));
    star.shrink_to_fit();
    star
}
