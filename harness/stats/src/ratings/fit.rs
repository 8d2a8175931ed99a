//! Maximum-likelihood ratings of players who are strongly connected, so that all are finite.

use super::Pairing;
use super::laplacian::{Laplacian, mean, transfer};
use super::sandwich::Sandwich;
use crate::elo::{ELO_PER_LOGIT, Z_95, logistic};

/// A Newton step that moves no pairing's log odds by more than 1.79 raises the likelihood.
const MAX_STEP: f64 = 1.5;
/// The step, in log odds, that counts as none.
const TOLERANCE: f64 = 1e-8;
/// The least curvature of a pairing, so that an upset across a huge gap still links its players.
const MIN_CURVATURE: f64 = 1e-9;

/// A rating and half the width of its 95% interval.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Fitted {
    pub(super) elo: f64,
    pub(super) elo_95: f64,
}

/// Strongly connected players, numbered from zero, and the pairings among them.
pub(super) struct Pool<'a> {
    pub(super) players: usize,
    pub(super) edges: Vec<[usize; 2]>,
    pub(super) pairings: Vec<&'a Pairing>,
}

impl Pool<'_> {
    /// Ratings relative to `anchor`, or else to their mean, with errors that are `exact` or not.
    pub(super) fn fit(&self, anchor: Option<usize>, exact: bool) -> Vec<Fitted> {
        if self.players == 1 {
            return vec![Fitted::default()];
        }
        let strengths = self.strengths();
        let expected = self.expected_scores(&strengths);
        let variances = self.pairings.iter().zip(&expected).map(|(p, &e)| p.variance(e));
        let variances = variances.map(|variance| variance.max(MIN_CURVATURE)).collect();
        let sandwich = Sandwich {
            curvature: self.curvature(&expected),
            noise: Laplacian::new(self.players, &self.edges, variances),
            anchor,
        };
        let variances = if exact { sandwich.exact() } else { sandwich.sampled() };
        let [origin] = anchor.map_or_else(|| mean(&strengths), |anchor| strengths[anchor]);
        let fitted = |([strength], variance): ([f64; 1], f64)| Fitted {
            elo: (strength - origin) * ELO_PER_LOGIT,
            elo_95: Z_95 * variance.sqrt() * ELO_PER_LOGIT,
        };
        strengths.into_iter().zip(variances).map(fitted).collect()
    }

    /// Strengths in log odds, by Newton's method.
    fn strengths(&self) -> Vec<[f64; 1]> {
        let points: Vec<_> = self.pairings.iter().map(|pairing| pairing.points()).collect();
        let mut strengths = vec![[0.0]; self.players];
        // The shortened steps can open a gap of 1.5 each, so this allows 260,000 Elo in a pairing.
        for _ in 0..1000 {
            let expected = self.expected_scores(&strengths);
            let mut slope = vec![[0.0]; self.players];
            for ((&edge, (won, lost)), score) in self.edges.iter().zip(&points).zip(&expected) {
                transfer(&mut slope, edge, [won * (1.0 - score) - lost * score]);
            }
            let step = self.curvature(&expected).solve(&slope, 1e-3);
            let changes = self.edges.iter().map(|&[a, b]| (step[a][0] - step[b][0]).abs());
            let largest = changes.fold(0.0, f64::max);
            let scale = MAX_STEP / largest.max(MAX_STEP);
            for ([strength], [step]) in strengths.iter_mut().zip(step) {
                *strength += scale * step;
            }
            if largest < TOLERANCE {
                break;
            }
        }
        strengths
    }

    fn expected_scores(&self, strengths: &[[f64; 1]]) -> Vec<f64> {
        let score = |&[a, b]: &[usize; 2]| logistic(strengths[a][0] - strengths[b][0]);
        self.edges.iter().map(score).collect()
    }

    fn curvature(&self, expected: &[f64]) -> Laplacian<'_> {
        let weights =
            self.pairings.iter().zip(expected).map(|(pairing, score)| {
                (pairing.game_count() as f64 * score * (1.0 - score)).max(MIN_CURVATURE)
            });
        Laplacian::new(self.players, &self.edges, weights.collect())
    }
}
