//! Draws from the symmetric Dirichlet distribution.

use std::f64::consts::TAU;

use libm::{cos, exp, log};

use crate::Luck;

/// `count` weights in the proportions of one draw.
pub(super) fn weights(alpha: f64, count: usize, luck: &mut Luck) -> Vec<f32> {
    if alpha == 1.0 {
        return (0..count).map(|_| -log(luck.fraction()) as f32).collect();
    }
    // With a small alpha the draws differ by hundreds of powers of ten, so they stay logarithms until they are scaled.
    let logs: Vec<_> =
        (0..count).map(|_| log(gamma(alpha + 1.0, luck)) + log(luck.fraction()) / alpha).collect();
    let highest = logs.iter().copied().fold(f64::NEG_INFINITY, f64::max);
    logs.iter().map(|log| exp(log - highest) as f32).collect()
}

/// A draw from the gamma distribution whose `shape` is at least 1, by the method of Marsaglia and Tsang.
fn gamma(shape: f64, luck: &mut Luck) -> f64 {
    let centre = shape - 1.0 / 3.0;
    loop {
        let normal = (-2.0 * log(luck.fraction())).sqrt() * cos(TAU * luck.fraction());
        let root = 1.0 + normal / (9.0 * centre).sqrt();
        let cube = root * root * root;
        if cube > 0.0 && log(luck.fraction()) < normal * normal / 2.0 + centre * (1.0 - cube + log(cube)) {
            return centre * cube;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shares_have_the_moments_of_the_dirichlet_distribution() {
        const DRAWS: u32 = 40_000;
        let mut luck = Luck::new(1, "test");
        for alpha in [0.001, 0.03, 0.3, 1.0, 2.5, 100.0] {
            let mut share = || {
                let weights = weights(alpha, 4, &mut luck);
                f64::from(weights[0] / weights.iter().sum::<f32>())
            };
            let variance = (0..DRAWS).map(|_| (share() - 0.25).powi(2)).sum::<f64>() / f64::from(DRAWS);
            let expected = 0.25 * 0.75 / (4.0 * alpha + 1.0);
            assert!((variance / expected - 1.0).abs() < 0.03, "{alpha}: {variance}, not {expected}");
        }
    }
}
