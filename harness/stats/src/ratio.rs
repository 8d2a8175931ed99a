//! A ratio of two totals with its cluster-robust 95% error.

use crate::MeanEstimate;
use crate::elo::{Z_95, square};
use crate::mean::student_95;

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
///
/// With a [`Cluster`] for each opening, it gives the error of any mean over openings:
///
/// ```
/// use flankbench_stats::{Cluster, Ratio};
///
/// // Three openings, each played for 100 pairs.
/// let margins: Ratio = [400, 500, 600].map(|total| Cluster { total, size: 100 }).into_iter().collect();
/// assert_eq!(margins.clustered(0.0).to_string(), "+5.00 ± 2.48");
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Ratio {
    samples: u64,
    amount: i64,
    base: u64,
    /// The sums of amount², amount × base and base².
    products: [i128; 3],
    /// The sums of amount³, amount² × base, amount × base² and base³.
    cubes: [i128; 4],
}

/// Values that may depend on each other but on no others, such as the results from one opening.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cluster {
    /// Their sum.
    pub total: i64,
    /// How many there are.
    pub size: u64,
}

impl Cluster {
    /// Adds a value.
    pub fn push(&mut self, value: i32) {
        self.total += i64::from(value);
        self.size += 1;
    }
}

impl Ratio {
    /// Adds a sample, unless its `base` is zero.
    pub fn push(&mut self, amount: u32, base: u32) {
        self.replace(Cluster::default(), Cluster { total: amount.into(), size: base.into() });
    }

    /// Adds a value to a cluster, which is empty or already one of the samples.
    pub(crate) fn grow(&mut self, cluster: &mut Cluster, value: i32) {
        let before = *cluster;
        cluster.push(value);
        self.replace(before, *cluster);
    }

    fn replace(&mut self, old: Cluster, new: Cluster) {
        if new.size == 0 {
            return;
        }
        self.samples += u64::from(old.size == 0);
        self.amount += new.total - old.total;
        self.base += new.size - old.size;
        for (sign, cluster) in [(-1, old), (1, new)] {
            let a = i128::from(cluster.total);
            let b = i128::from(cluster.size);
            let [aa, ab, bb] = [sign * a * a, sign * a * b, sign * b * b];
            let sums = self.products.iter_mut().chain(&mut self.cubes);
            sums.zip([aa, ab, bb, aa * a, aa * b, bb * a, bb * b]).for_each(|(sum, term)| *sum += term);
        }
    }

    /// The total of the amounts (0 if it is negative), and that of the bases.
    pub fn totals(&self) -> [u64; 2] {
        [self.amount.try_into().unwrap_or(0), self.base]
    }

    /// The number of samples.
    pub fn samples(&self) -> u64 {
        self.samples
    }

    /// The ratio of the totals, with the error of `distinct` (at most all) of the samples.
    pub fn estimate(&self, distinct: u64) -> MeanEstimate {
        let freedom = distinct.min(self.samples).saturating_sub(1);
        let error = |scatter: f64| {
            student_95(freedom) * (scatter * self.samples as f64 / freedom as f64).sqrt() / self.base as f64
        };
        MeanEstimate { mean: self.ratio(), error_95: self.scatter().filter(|_| freedom > 0).map(error) }
    }

    /// The ratio of the totals, with an error that allows for few, unequal and skewed samples.
    ///
    /// A few samples can miss rare large values altogether. To allow for that, the error includes one
    /// imagined sample whose own ratio is `imagined` away from the others'.
    pub fn clustered(&self, imagined: f64) -> MeanEstimate {
        let error = |variance: f64| Z_95 * (variance + square(imagined / self.even_samples())).sqrt();
        MeanEstimate { mean: self.ratio(), error_95: self.variance().map(error) }
    }

    /// How many independent values of this `variance` would give the error that the clusters do:
    /// the effective sample size of Korn and Graubard. It is at least one for each cluster, and at
    /// most `distinct`. With one cluster, the figure is for that one alone, and the size is `distinct`.
    ///
    /// Clusters that all look alike may have missed a rare one that does not. So the error is at
    /// least that of one imagined cluster whose own ratio is `imagined` away from the others'.
    pub(crate) fn effective_size(&self, variance: f64, imagined: f64, distinct: u64) -> u64 {
        if self.samples <= 1 || self.samples == self.base {
            return distinct;
        }
        // There is no term for skewness, since an interval from the five classes has its own.
        let observed = self.scatter().unwrap_or(0.0) * self.variance_per_scatter();
        let size = variance / observed.max(square(imagined / self.even_samples())).max(f64::MIN_POSITIVE);
        (size.max(self.even_samples()).round() as u64).min(distinct)
    }

    /// How many samples of equal size would be worth as much: Kish's effective number.
    pub(crate) fn even_samples(&self) -> f64 {
        square(self.base as f64) / self.products[2].max(1) as f64
    }

    fn ratio(&self) -> Option<f64> {
        (self.samples > 0).then(|| self.amount as f64 / self.base as f64)
    }

    /// The sandwich variance of the ratio, widened so that the normal 95% interval holds.
    fn variance(&self) -> Option<f64> {
        let scatter = self.scatter().filter(|_| self.samples > 1)?;
        let ratio = self.ratio()?;
        let [aaa, aab, abb, bbb] = self.cubes.map(|sum| sum as f64);
        let cubes = aaa - ratio * (3.0 * aab - ratio * (3.0 * abb - ratio * bbb));
        Some(skew_corrected(scatter, cubes) * self.variance_per_scatter())
    }

    fn variance_per_scatter(&self) -> f64 {
        square(few_clusters(self.even_samples()) / self.base as f64)
    }

    /// The sum of (amount - ratio × base)², unless all samples agree and it is only rounding error.
    fn scatter(&self) -> Option<f64> {
        let ratio = self.ratio()?;
        let [aa, ab, bb] = self.products.map(|sum| sum as f64);
        Some(aa - 2.0 * ratio * ab + square(ratio) * bb).filter(|&scatter| scatter > 1e-12 * aa)
    }
}

impl Extend<Cluster> for Ratio {
    fn extend<I: IntoIterator<Item = Cluster>>(&mut self, clusters: I) {
        clusters.into_iter().for_each(|cluster| self.replace(Cluster::default(), cluster));
    }
}

impl FromIterator<Cluster> for Ratio {
    fn from_iter<I: IntoIterator<Item = Cluster>>(clusters: I) -> Self {
        let mut ratio = Self::default();
        ratio.extend(clusters);
        ratio
    }
}

/// The factor by which a sandwich error from more than one cluster must grow. Residuals are too
/// small, since the fit has moved towards them, and the error is itself uncertain (Student's t).
pub(crate) fn few_clusters(clusters: f64) -> f64 {
    let freedom = clusters - 1.0;
    (clusters / freedom).sqrt() * student_95((freedom.round() as u64).max(1)) / Z_95
}

/// A sum of squared residuals, widened by the leading term of Edgeworth's expansion for the sum of
/// their `cubes`. An error that comes from `k` rare events on one side grows by the factor `1 + 1/k`.
pub(crate) fn skew_corrected(squares: f64, cubes: f64) -> f64 {
    let skew = if squares > 0.0 { square(cubes / squares) / squares } else { 0.0 };
    squares * square(1.0 + skew.min(1.0))
}
