//! Linear algebra on weighted graphs. The curvature of the likelihood and the variance of its
//! slope are both graph Laplacians, with an edge for each pairing.

use std::array;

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

    /// Solves `N` systems at once by conjugate gradients, scaled by the diagonal, until each
    /// residual has shrunk to `tolerance` of its size. Each solution is fixed up to a constant.
    pub(super) fn solve<const N: usize>(&self, right: &[[f64; N]], tolerance: f64) -> Vec<[f64; N]> {
        let players = right.len();
        let mut residual = right.to_vec();
        let mut solution = vec![[0.0; N]; players];
        let (mut direction, mut image) = (solution.clone(), solution.clone());
        let (mut last, mut goal) = ([0.0; N], None);
        for _ in 0..10 * players + 100 {
            // Rounding leaves a constant part in the residual, which no solution could remove.
            centre(&mut residual);
            let size = sum(residual.iter().zip(&self.diagonal), |(r, d), k| r[k] * r[k] / d);
            let goal: [f64; N] = *goal.get_or_insert(size.map(|s| s * tolerance * tolerance));
            if (0..N).all(|k| size[k] <= goal[k]) {
                break;
            }
            let keep = ratios(size, last);
            for ((p, r), d) in direction.iter_mut().zip(&residual).zip(&self.diagonal) {
                *p = array::from_fn(|k| r[k] / d + keep[k] * p[k]);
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
        solution
    }

    /// The inverse with the row and column of `ground` held at zero, by Gauss-Jordan elimination.
    pub(super) fn inverse(&self, ground: usize) -> Vec<Vec<f64>> {
        let players = self.diagonal.len();
        let mut rows = vec![vec![0.0; players]; players];
        for (&[a, b], weight) in self.edges.iter().zip(&self.weights) {
            if a != ground && b != ground {
                (rows[a][b], rows[b][a]) = (-weight, -weight);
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
