//! The variances of ratings: the diagonal of `H⁻¹ B H⁻¹`, where `H` is the curvature of the
//! log-likelihood and `B` the variance of its slope. `B` is measured from whole pairs, so the
//! result holds however the two games of a pair are correlated.

use std::array;

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{RngCore, SeedableRng};

use super::laplacian::{Laplacian, mean, transfer};
use crate::elo::square;

/// The number of simulated disturbances behind an approximate variance.
const PROBES: usize = 64;
/// How many of them share one pass over the pairings.
const LANES: usize = 8;

pub(super) struct Sandwich<'a> {
    pub(super) curvature: Laplacian<'a>,
    pub(super) noise: Laplacian<'a>,
    /// The player that ratings are measured from; otherwise their mean.
    pub(super) anchor: Option<usize>,
}

impl Sandwich<'_> {
    /// Exact variances, in cubic time and quadratic memory.
    pub(super) fn exact(&self) -> Vec<f64> {
        // Row `i` holds how far a point more for each player moves rating `i`.
        let rows = self.curvature.inverse(self.anchor.unwrap_or(0));
        let mut origin = vec![0.0; rows.len()];
        if self.anchor.is_none() {
            for (origin, row) in origin.iter_mut().zip(&rows) {
                *origin = row.iter().sum::<f64>() / rows.len() as f64;
            }
        }
        let variance = |row: &Vec<f64>| {
            let edges = self.noise.edges.iter().zip(&self.noise.weights);
            let effect = |player: usize| row[player] - origin[player];
            edges
                .map(|(&[a, b], noise)| noise * square(effect(a) - effect(b)))
                .sum()
        };
        rows.iter().map(variance).collect()
    }

    /// Approximate variances, in linear memory.
    ///
    /// A rating errs by the luck of the player's own games, whose variance is known, plus the
    /// error of the opponents' ratings. The second part is measured by disturbing every pairing
    /// at random, from a fixed seed, and solving for the ratings' response.
    pub(super) fn sampled(&self) -> Vec<f64> {
        let curvature = &self.curvature.diagonal;
        let own = self.noise.diagonal.iter().zip(curvature);
        let mut variances: Vec<f64> = own.map(|(noise, &h)| noise / square(h)).collect();
        let mut random = ChaCha8Rng::from_seed([0; 32]);
        for _ in 0..PROBES / LANES {
            let luck = self.disturbance(&mut random);
            let response = self.curvature.solve(&luck, 1e-5);
            let origin = self
                .anchor
                .map_or_else(|| mean(&response), |anchor| response[anchor]);
            for (i, variance) in variances.iter_mut().enumerate() {
                let inherited = |k: usize| response[i][k] - origin[k] - luck[i][k] / curvature[i];
                *variance += (0..LANES).map(inherited).map(square).sum::<f64>() / PROBES as f64;
            }
        }
        if let Some(anchor) = self.anchor {
            variances[anchor] = 0.0;
        }
        variances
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
