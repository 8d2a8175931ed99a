//! A ratio of two totals with its 95% error.

use crate::{MeanEstimate, elo::square, mean::student_95};

/// Accumulates independent samples of an amount and of what it is spread over, such as the discs
/// that a player lost in a game and its moves in that game. The moves need not be independent.
///
/// ```
/// let mut lost = flankbench_stats::Ratio::default();
/// for (discs, moves) in [(12, 8), (0, 7), (6, 8), (22, 9)] {
///     lost.push(discs, moves);
/// }
/// assert_eq!(lost.estimate(4).to_string(), "+1.25 ± 1.67");
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Ratio {
    samples: u64,
    totals: [u64; 2],
    /// The sums of amount², amount × base and base².
    products: [u128; 3],
}

impl Ratio {
    /// Adds a sample, unless its `base` is zero.
    pub fn push(&mut self, amount: u32, base: u32) {
        if base > 0 {
            self.samples += 1;
            self.totals = [self.totals[0] + u64::from(amount), self.totals[1] + u64::from(base)];
            for (sum, (a, b)) in
                self.products.iter_mut().zip([(amount, amount), (amount, base), (base, base)])
            {
                *sum += u128::from(a) * u128::from(b);
            }
        }
    }

    /// The total of the amounts, and that of the bases.
    pub fn totals(&self) -> [u64; 2] {
        self.totals
    }

    /// The ratio of the totals, with the error of `distinct` (at most all) of the samples.
    pub fn estimate(&self, distinct: u64) -> MeanEstimate {
        if self.samples == 0 {
            return MeanEstimate::default();
        }
        let ([amount, base], [aa, ab, bb]) = (self.totals.map(|x| x as f64), self.products.map(|x| x as f64));
        let ratio = amount / base;
        // The sum of (amount - ratio × base)², which is only rounding error if all samples agree.
        let scatter = aa - 2.0 * ratio * ab + square(ratio) * bb;
        let freedom = distinct.min(self.samples).saturating_sub(1);
        let error_95 = (freedom > 0 && scatter > 1e-12 * aa)
            .then(|| student_95(freedom) * (scatter * self.samples as f64 / freedom as f64).sqrt() / base);
        MeanEstimate { mean: Some(ratio), error_95 }
    }
}
