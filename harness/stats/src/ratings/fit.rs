//! Maximum-likelihood ratings of players who are strongly connected, so that all are finite.

use super::Pairing;
use super::laplacian::{Laplacian, Solver, mean, transfer};
use super::openings::{ByOpening, Luck, OpeningResult};
use super::sandwich::{PROBES, Sandwich};
use crate::elo::{ELO_PER_LOGIT, Z_95, logistic};

/// A Newton step that moves no pairing's log odds by more than 1.79 raises the likelihood.
const MAX_STEP: f64 = 1.5;
/// The step, in log odds, that counts as none.
const TOLERANCE: f64 = 1e-8;
/// The least curvature of a pairing, so that an upset across a huge gap still links its players.
const MIN_CURVATURE: f64 = 1e-9;
/// Exact errors take players² × clusters steps, and a number for each player and cluster. These
/// limits leave 1,000 players 1,000 clusters.
const MOST_WORK: usize = 1_000_000_000;
const MOST_CELLS: usize = 2_000_000;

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
    /// The index of each edge's pairing among those of all pools.
    indices: Vec<usize>,
    pairings: &'a [Pairing],
    by_opening: ByOpening<'a>,
}

impl<'a> Pool<'a> {
    pub(super) fn new(players: usize, pairings: &'a [Pairing], by_opening: ByOpening<'a>) -> Self {
        Self { players, edges: Vec::new(), indices: Vec::new(), pairings, by_opening }
    }

    pub(super) fn push(&mut self, edge: [usize; 2], pairing: usize) {
        self.edges.push(edge);
        self.indices.push(pairing);
    }

    fn pairings(&self) -> impl Iterator<Item = &Pairing> {
        self.indices.iter().map(|&index| &self.pairings[index])
    }

    /// Each edge's pairing, with its results by opening.
    pub(super) fn results(&self) -> impl Iterator<Item = (&Pairing, Vec<OpeningResult>)> {
        self.indices.iter().map(|&index| (&self.pairings[index], (self.by_opening)(index)))
    }

    /// Ratings relative to `anchor`, or else to their mean, with errors that are `exact` or not.
    pub(super) fn fit(&self, anchor: Option<usize>, exact: bool) -> Vec<Fitted> {
        if self.players == 1 {
            return vec![Fitted::default()];
        }
        let mut solver = Solver::default();
        let strengths = self.strengths(&mut solver);
        let expected = self.expected_scores(&strengths);
        let curvature = self.curvature(&expected);
        let variances = if exact {
            let inverse = curvature.inverse(anchor.unwrap_or(0));
            let leverage = |edge: usize| {
                let [a, b] = self.edges[edge];
                (curvature.weights[edge] * (inverse[a][a] + inverse[b][b] - 2.0 * inverse[a][b]))
                    .clamp(0.0, 1.0)
            };
            let clusters = (MOST_WORK / self.players / self.players).min(MOST_CELLS / self.players);
            let luck = Luck::new(self, &expected, clusters, leverage);
            self.sandwich(curvature, luck, anchor).exact(&inverse)
        } else {
            let luck = Luck::new(self, &expected, PROBES, |_| 0.0);
            self.sandwich(curvature, luck, anchor).sampled(&mut solver)
        };
        let [origin] = anchor.map_or_else(|| mean(&strengths), |anchor| strengths[anchor]);
        let fitted = |([strength], variance): ([f64; 1], f64)| Fitted {
            elo: (strength - origin) * ELO_PER_LOGIT,
            elo_95: Z_95 * variance.sqrt() * ELO_PER_LOGIT,
        };
        strengths.into_iter().zip(variances).map(fitted).collect()
    }

    fn sandwich<'s>(
        &'s self,
        curvature: Laplacian<'s>,
        mut luck: Luck,
        anchor: Option<usize>,
    ) -> Sandwich<'s> {
        luck.independent.iter_mut().for_each(|variance| *variance = variance.max(MIN_CURVATURE));
        let noise = Laplacian::new(self.players, &self.edges, luck.independent);
        Sandwich { curvature, noise, by_cluster: luck.by_cluster, anchor }
    }

    /// Strengths in log odds, by Newton's method.
    pub(super) fn strengths(&self, solver: &mut Solver) -> Vec<[f64; 1]> {
        let mut strengths = vec![[0.0]; self.players];
        // The shortened steps can open a gap of 1.5 each, so this allows 260,000 Elo in a pairing.
        for _ in 0..1000 {
            let expected = self.expected_scores(&strengths);
            let mut slope = vec![[0.0]; self.players];
            for ((&edge, pairing), score) in self.edges.iter().zip(self.pairings()).zip(&expected) {
                let (won, lost) = pairing.points();
                transfer(&mut slope, edge, [won * (1.0 - score) - lost * score]);
            }
            let step = solver.solve(&self.curvature(&expected), &slope, 1e-3);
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
        let weights = self
            .pairings()
            .zip(expected)
            .map(|(pairing, score)| (pairing.game_count() as f64 * score * (1.0 - score)).max(MIN_CURVATURE));
        Laplacian::new(self.players, &self.edges, weights.collect())
    }
}
