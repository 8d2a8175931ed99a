//! The variances of ratings: the diagonal of `H⁻¹ B H⁻¹`, where `H` is the curvature of the
//! log-likelihood and `B` the variance of its slope. `B` is measured from whole openings, or else
//! whole pairs, so the result holds however the games within them are correlated.

use std::array;

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{RngCore, SeedableRng};

use super::laplacian::{Laplacian, Solver, mean, transfer};
use crate::elo::square;
use crate::ratio::skew_corrected;

/// The number of simulated disturbances behind an approximate variance, and of its clusters.
pub(super) const PROBES: usize = 64;
/// How many of them share one pass over the pairings.
const LANES: usize = 8;

pub(super) struct Sandwich<'a> {
    pub(super) curvature: Laplacian<'a>,
    /// The part of `B` that comes from independent results.
    pub(super) noise: Laplacian<'a>,
    /// The rest: each player's points above expectation from each cluster of openings.
    pub(super) by_cluster: Vec<Vec<f64>>,
    /// The player that ratings are measured from; otherwise their mean.
    pub(super) anchor: Option<usize>,
}

impl Sandwich<'_> {
    /// Exact variances, in cubic time and quadratic memory. Row `i` of the curvature's inverse holds
    /// how far a point more for each player moves rating `i`.
    pub(super) fn exact(&self, rows: &[Vec<f64>]) -> Vec<f64> {
        let mut origin = vec![0.0; rows.len()];
        if self.anchor.is_none() {
            for (origin, row) in origin.iter_mut().zip(rows) {
                *origin = row.iter().sum::<f64>() / rows.len() as f64;
            }
        }
        let variance = |row: &Vec<f64>| {
            let edges = self.noise.edges.iter().zip(&self.noise.weights);
            let effect = |player: usize| row[player] - origin[player];
            let independent: f64 = edges.map(|(&[a, b], noise)| noise * square(effect(a) - effect(b))).sum();
            let mut shifts = vec![0.0; self.clusters()];
            for (player, luck) in self.by_cluster.iter().enumerate() {
                let effect = effect(player);
                shifts.iter_mut().zip(luck).for_each(|(shift, luck)| *shift += effect * luck);
            }
            independent + variance_of(&shifts)
        };
        rows.iter().map(variance).collect()
    }

    /// Approximate variances, in linear memory.
    ///
    /// A rating errs by the luck of the player's own games, whose variance is known, plus the
    /// error of the opponents' ratings. The second part is measured by disturbing every pairing
    /// at random, from a fixed seed, and solving for the ratings' response. The response to each
    /// cluster is solved for as it is.
    pub(super) fn sampled(&self, solver: &mut Solver) -> Vec<f64> {
        let curvature = &self.curvature.diagonal;
        let own = self.noise.diagonal.iter().zip(curvature);
        let mut variances: Vec<f64> = own.map(|(noise, &h)| noise / square(h)).collect();
        let mut random = ChaCha8Rng::from_seed([0; 32]);
        for _ in 0..PROBES / LANES {
            let luck = self.disturbance(&mut random);
            let response = self.response(&luck, solver);
            for (i, variance) in variances.iter_mut().enumerate() {
                let inherited = |k: usize| response[i][k] - luck[i][k] / curvature[i];
                *variance += (0..LANES).map(inherited).map(square).sum::<f64>() / PROBES as f64;
            }
        }
        let mut shifts = vec![Vec::new(); variances.len()];
        for first in (0..self.clusters()).step_by(LANES) {
            let lanes = |luck: &Vec<f64>| array::from_fn(|k| luck.get(first + k).copied().unwrap_or(0.0));
            let response = self.response(&self.by_cluster.iter().map(lanes).collect::<Vec<_>>(), solver);
            shifts.iter_mut().zip(response).for_each(|(shifts, response)| shifts.extend(response));
        }
        variances.iter_mut().zip(shifts).for_each(|(variance, shifts)| *variance += variance_of(&shifts));
        if let Some(anchor) = self.anchor {
            variances[anchor] = 0.0;
        }
        variances
    }

    fn clusters(&self) -> usize {
        self.by_cluster.iter().map(Vec::len).max().unwrap_or(0)
    }

    /// How far each rating moves if the players gain these points.
    fn response(&self, luck: &[[f64; LANES]], solver: &mut Solver) -> Vec<[f64; LANES]> {
        let mut response = solver.solve(&self.curvature, luck, 1e-5);
        let origin = self.anchor.map_or_else(|| mean(&response), |anchor| response[anchor]);
        response.iter_mut().for_each(|moved| *moved = array::from_fn(|k| moved[k] - origin[k]));
        response
    }

    /// Each player's gain in points when every pairing moves one standard deviation either way.
    fn disturbance(&self, random: &mut ChaCha8Rng) -> Vec<[f64; LANES]> {
        let mut luck = vec![[0.0; LANES]; self.noise.diagonal.len()];
        for (&edge, variance) in self.noise.edges.iter().zip(&self.noise.weights) {
            let (signs, size) = (random.next_u32(), variance.sqrt());
            let amounts = array::from_fn(|k| size * (f64::from(signs >> k & 1) * 2.0 - 1.0));
            transfer(&mut luck, edge, amounts);
        }
        luck
    }
}

/// The variance of a rating, from how far each cluster shifts it.
fn variance_of(shifts: &[f64]) -> f64 {
    let squares = shifts.iter().copied().map(square).sum();
    skew_corrected(squares, shifts.iter().map(|shift| shift * shift * shift).sum())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The root mean square and the largest relative gap between sampled and exact errors, for 300
    /// players who each meet 15 of the next `reach` in a ring, with uneven variances.
    fn gaps(reach: u32, anchor: Option<usize>) -> (f64, f64) {
        let mut random = ChaCha8Rng::from_seed([1; 32]);
        let mut below = |limit| random.next_u32() % limit;
        let edge = |i: usize| [i % 300, (i + 1 + below(reach) as usize) % 300];
        let mut edges: Vec<_> = (0..4500).map(edge).collect();
        edges.iter_mut().for_each(|edge| edge.sort_unstable());
        edges.sort_unstable();
        edges.dedup();
        let weights: Vec<f64> = edges.iter().map(|_| f64::from(1 + below(9))).collect();
        let noise = weights.iter().map(|weight| weight * f64::from(1 + below(4)) / 2.0).collect();
        let sandwich = Sandwich {
            curvature: Laplacian::new(300, &edges, weights),
            noise: Laplacian::new(300, &edges, noise),
            by_cluster: Vec::new(),
            anchor,
        };
        let exact = sandwich.exact(&sandwich.curvature.inverse(anchor.unwrap_or(0)));
        let both = sandwich.sampled(&mut Solver::default()).into_iter().zip(exact);
        let ratios = both.filter(|&both| both != (0.0, 0.0)).map(|(a, b)| (a / b).sqrt());
        let gaps: Vec<f64> = ratios.map(|ratio| (ratio - 1.0).abs()).collect();
        let typical = gaps.iter().map(|gap| gap * gap).sum::<f64>() / gaps.len() as f64;
        (typical.sqrt(), gaps.into_iter().fold(0.0, f64::max))
    }

    #[test]
    fn sampled_errors_agree_with_exact_ones() {
        for (reach, anchor, limit) in
            [(299, None, 0.01), (299, Some(7), 0.03), (8, None, 0.05), (8, Some(7), 0.15)]
        {
            let (typical, largest) = gaps(reach, anchor);
            println!("reach {reach}, anchor {anchor:?}: {typical:.3} typical, {largest:.3} at most");
            assert!(typical < limit && largest < 3.0 * limit);
        }
    }
}
