//! Linear algebra on weighted graphs. The curvature of the likelihood and the variance of its
//! slope are both graph Laplacians, with an edge for each pairing.

use std::array;

use super::cholesky::Factor;

/// About as many steps scaled by the diagonal cost as much as making a factor and solving with it...
const PATIENCE: usize = 150;
/// ...and as many with the factor of earlier weights.
const PATIENCE_WITH_FACTOR: usize = 40;

/// Solves systems on one graph, whose weights may change.
///
/// The steps that conjugate gradients need grow with the distance between players: a dozen where
/// anyone may meet anyone, but thousands along a chain of checkpoints. So once they prove slow,
/// they get a factor to guide them.
#[derive(Default)]
pub(super) struct Solver {
    factor: Option<Factor>,
}

impl Solver {
    /// Solves `N` systems at once, until each residual has shrunk to `tolerance` of its size. Each
    /// solution is fixed up to a constant.
    pub(super) fn solve<const N: usize>(
        &mut self,
        system: &Laplacian,
        right: &[[f64; N]],
        tolerance: f64,
    ) -> Vec<[f64; N]> {
        let patience = if self.factor.is_some() { PATIENCE_WITH_FACTOR } else { PATIENCE };
        if let (solution, true) = system.iterate(right, tolerance, self.factor.as_ref(), patience) {
            return solution;
        }
        // Never hold two at once.
        self.factor = None;
        let factor = self.factor.insert(Factor::new(right.len(), system.edges, &system.weights));
        system.iterate(right, tolerance, Some(factor), 10 * PATIENCE).0
    }
}

/// The Laplacian of a connected graph.
pub(super) struct Laplacian<'a> {
    pub(super) edges: &'a [[usize; 2]],
    pub(super) weights: Vec<f64>,
    pub(super) diagonal: Vec<f64>,
}

impl<'a> Laplacian<'a> {
    pub(super) fn new(players: usize, edges: &'a [[usize; 2]], weights: Vec<f64>) -> Self {
        let mut diagonal = vec![0.0; players];
        for (&[a, b], weight) in edges.iter().zip(&weights) {
            diagonal[a] += weight;
            diagonal[b] += weight;
        }
        Self { edges, weights, diagonal }
    }

    /// At most `steps` of conjugate gradients, preconditioned by `factor` or else by the diagonal.
    /// Returns the solutions, and whether they are within the tolerance.
    fn iterate<const N: usize>(
        &self,
        right: &[[f64; N]],
        tolerance: f64,
        factor: Option<&Factor>,
        steps: usize,
    ) -> (Vec<[f64; N]>, bool) {
        let players = right.len();
        let mut residual = right.to_vec();
        let mut solution = vec![[0.0; N]; players];
        let mut direction = solution.clone();
        let mut image = solution.clone();
        let mut last = [0.0; N];
        let mut goal = None;
        for _ in 0..steps {
            // Rounding leaves a constant part in the residual, which no solution could remove.
            centre(&mut residual);
            let size = self.precondition(&residual, factor, &mut image);
            let goal: [f64; N] = *goal.get_or_insert(size.map(|s| s * tolerance * tolerance));
            if (0..N).all(|k| size[k] <= goal[k]) {
                return (solution, true);
            }
            let keep = ratios(size, last);
            for (p, guess) in direction.iter_mut().zip(&image) {
                *p = array::from_fn(|k| guess[k] + keep[k] * p[k]);
            }
            self.multiply(&direction, &mut image);
            let step = ratios(size, sum(direction.iter().zip(&image), |(p, q), k| p[k] * q[k]));
            for i in 0..players {
                for k in 0..N {
                    solution[i][k] += step[k] * direction[i][k];
                    residual[i][k] -= step[k] * image[i][k];
                }
            }
            last = size;
        }
        (solution, false)
    }

    /// Puts a rough solution for `residual` in `guess`, and returns the product of the two.
    fn precondition<const N: usize>(
        &self,
        residual: &[[f64; N]],
        factor: Option<&Factor>,
        guess: &mut [[f64; N]],
    ) -> [f64; N] {
        let Some(factor) = factor else {
            let scaled = residual.iter().zip(&self.diagonal);
            guess.iter_mut().zip(scaled.clone()).for_each(|(guess, (r, d))| *guess = r.map(|r| r / d));
            return sum(scaled, |(r, d), k| r[k] * r[k] / d);
        };
        guess.copy_from_slice(residual);
        factor.solve(guess);
        sum(residual.iter().zip(&*guess), |(r, guess), k| r[k] * guess[k])
    }

    /// The inverse with the row and column of `ground` held at zero, by Gauss-Jordan elimination.
    pub(super) fn inverse(&self, ground: usize) -> Vec<Vec<f64>> {
        let players = self.diagonal.len();
        let mut rows = vec![vec![0.0; players]; players];
        for (&[a, b], weight) in self.edges.iter().zip(&self.weights) {
            if a != ground && b != ground {
                rows[a][b] -= weight;
                rows[b][a] -= weight;
            }
        }
        let free = || (0..players).filter(|&player| player != ground);
        free().for_each(|i| rows[i][i] = self.diagonal[i]);
        for i in free() {
            let mut pivot_row = std::mem::take(&mut rows[i]);
            // Cancellation must not turn a tiny pivot into zero.
            let pivot = pivot_row[i].max(self.diagonal[i] * f64::EPSILON);
            pivot_row[i] = 1.0;
            pivot_row.iter_mut().for_each(|x| *x /= pivot);
            for row in rows.iter_mut().filter(|row| row.get(i).is_some_and(|&x| x != 0.0)) {
                let factor = std::mem::take(&mut row[i]);
                row.iter_mut().zip(&pivot_row).for_each(|(x, p)| *x -= factor * p);
            }
            rows[i] = pivot_row;
        }
        rows
    }

    fn multiply<const N: usize>(&self, vector: &[[f64; N]], product: &mut [[f64; N]]) {
        product.fill([0.0; N]);
        for (&[a, b], weight) in self.edges.iter().zip(&self.weights) {
            let flow = array::from_fn(|k| weight * (vector[a][k] - vector[b][k]));
            transfer(product, [a, b], flow);
        }
    }
}

/// Adds `amount` at one end of an edge and takes it from the other.
#[inline]
pub(super) fn transfer<const N: usize>(at: &mut [[f64; N]], [a, b]: [usize; 2], amount: [f64; N]) {
    at[a] = array::from_fn(|k| at[a][k] + amount[k]);
    at[b] = array::from_fn(|k| at[b][k] - amount[k]);
}

/// Shifts each of `N` vectors to a mean of zero.
fn centre<const N: usize>(vectors: &mut [[f64; N]]) {
    let mean: [f64; N] = mean(vectors);
    for vector in vectors {
        *vector = array::from_fn(|k| vector[k] - mean[k]);
    }
}

pub(super) fn mean<const N: usize>(vectors: &[[f64; N]]) -> [f64; N] {
    sum(vectors.iter(), |vector, k| vector[k]).map(|sum| sum / vectors.len() as f64)
}

fn sum<T: Copy, const N: usize>(items: impl Iterator<Item = T>, term: impl Fn(T, usize) -> f64) -> [f64; N] {
    items.fold([0.0; N], |sums, item| array::from_fn(|k| sums[k] + term(item, k)))
}

/// Quotients that are zero for a system that is already solved.
fn ratios<const N: usize>(above: [f64; N], below: [f64; N]) -> [f64; N] {
    array::from_fn(|k| if below[k] > 0.0 { above[k] / below[k] } else { 0.0 })
}
