//! A mean with its 95% error.

use std::fmt;
use std::ops::AddAssign;

use serde::Serialize;

use crate::elo::{Z_95, square};

/// Accumulates whole numbers exactly, so that their order cannot change the result.
///
/// For a disc margin, push the sum of each pair's two margins and halve the estimate:
///
/// ```
/// let mut margins = flankbench_stats::Mean::default();
/// for pair in [12, -4, 30, 8, 0, 14] {
///     margins.push(pair);
/// }
/// assert_eq!(margins.estimate(6).scaled(0.5).to_string(), "+5.00 ± 6.30");
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Mean {
    count: u64,
    sum: i128,
    squares: i128,
}

/// A mean and its error. It prints as `+1.25 ± 0.40`, `+1.25` or `unknown`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct MeanEstimate {
    /// The mean; `None` without values.
    pub mean: Option<f64>,
    /// Half the width of Student's 95% interval; `None` until two distinct values differ.
    pub error_95: Option<f64>,
}

impl Mean {
    /// Adds a value.
    pub fn push(&mut self, value: i32) {
        let sum = i128::from(value);
        *self += Self { count: 1, sum, squares: sum * sum };
    }

    /// The number of values.
    pub fn count(&self) -> u64 {
        self.count
    }

    /// The mean of all values, with the error of a sample of `distinct` (at most all) of them.
    pub fn estimate(&self, distinct: u64) -> MeanEstimate {
        let Some((mean, variance)) = self.moments() else {
            return MeanEstimate::default();
        };
        let freedom = distinct.min(self.count).saturating_sub(1);
        let error_95 =
            (freedom > 0 && variance > 0.0).then(|| student_95(freedom) * (variance / freedom as f64).sqrt());
        MeanEstimate { mean: Some(mean), error_95 }
    }

    /// The mean, and the mean squared distance from it.
    pub(crate) fn moments(&self) -> Option<(f64, f64)> {
        // Measuring from a whole number near the mean keeps the subtraction exact.
        let count = i128::from(self.count);
        let origin = self.sum.checked_div(count)?;
        let rest = self.sum - origin * count;
        let squares = self.squares - origin * (self.sum + rest);
        let count = count as f64;
        let variance = squares as f64 / count - square(rest as f64 / count);
        Some((self.sum as f64 / count, variance.max(0.0)))
    }
}

impl AddAssign for Mean {
    fn add_assign(&mut self, other: Self) {
        self.count += other.count;
        self.sum += other.sum;
        self.squares += other.squares;
    }
}

impl MeanEstimate {
    /// The estimate in other units: every value multiplied by `factor`.
    pub fn scaled(self, factor: f64) -> Self {
        Self {
            mean: self.mean.map(|mean| mean * factor),
            error_95: self.error_95.map(|error| error * factor.abs()),
        }
    }
}

impl fmt::Display for MeanEstimate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // A small loss would print as -0.00.
        let mean = self.mean.map(|mean| if mean.abs() < 0.005 { 0.0 } else { mean });
        f.pad(&match (mean, self.error_95) {
            (Some(mean), Some(error)) => format!("{mean:+.2} ± {error:.2}"),
            (Some(mean), None) => format!("{mean:+.2}"),
            (None, _) => "unknown".to_owned(),
        })
    }
}

/// The 97.5% point of Student's distribution, to within 0.1%.
pub fn student_95(freedom: u64) -> f64 {
    match freedom {
        1 => 12.7062,
        2 => 4.3027,
        3 => 3.1824,
        _ => {
            // The Cornish-Fisher expansion around the normal distribution.
            let x = 1.0 / freedom as f64;
            Z_95 + x * (2.372_27 + x * (2.822_5 + x * (2.555_8 + x * 1.589_5)))
        }
    }
}
