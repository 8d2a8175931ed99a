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
/// assert_eq!(margins.clustered().to_string(), "+5.00 ± 2.48");
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Ratio {
    samples: u64,
    amount: i64,
    base: u64,
    /// The sums of amount², amount × base and base².
    products: [i128; 3],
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
        let products = |cluster: Cluster| {
            let [amount, base] = [cluster.total.into(), i128::from(cluster.size)];
            [amount * amount, amount * base, base * base]
        };
        self.samples += u64::from(old.size == 0);
        self.amount += new.total - old.total;
        self.base += new.size - old.size;
        for ((sum, old), new) in self.products.iter_mut().zip(products(old)).zip(products(new)) {
            *sum += new - old;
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

    /// The ratio of the totals, with an error that allows for few samples and for unequal ones.
    pub fn clustered(&self) -> MeanEstimate {
        let error =
            |scatter: f64| Z_95 * few_clusters(self.even_samples()) * scatter.sqrt() / self.base as f64;
        MeanEstimate { mean: self.ratio(), error_95: self.scatter().filter(|_| self.samples > 1).map(error) }
    }

    /// How many independent values of this `variance` would give the error that the clusters do:
    /// the effective sample size of Korn and Graubard. It is at least one for each cluster, and at
    /// most `distinct`. With one cluster, the figure is for that one alone, and the size is `distinct`.
    pub(crate) fn effective_size(&self, variance: f64, distinct: u64) -> u64 {
        if self.samples <= 1 || self.samples == self.base {
            return distinct;
        }
        let size = match self.scatter() {
            Some(scatter) => {
                variance * square(self.base as f64 / few_clusters(self.even_samples())) / scatter
            }
            None => 0.0,
        };
        (size.max(self.even_samples()).round() as u64).min(distinct)
    }

    /// How many samples of equal size would be worth as much: Kish's effective number.
    pub(crate) fn even_samples(&self) -> f64 {
        square(self.base as f64) / self.products[2].max(1) as f64
    }

    fn ratio(&self) -> Option<f64> {
        (self.samples > 0).then(|| self.amount as f64 / self.base as f64)
    }

    /// The sum of (amount - ratio × base)², unless all samples agree and it is only rounding error.
    fn scatter(&self) -> Option<f64> {
        let ratio = self.ratio()?;
        let [aa, ab, bb] = self.products.map(|sum| sum as f64);
        Some(aa - 2.0 * ratio * ab + square(ratio) * bb).filter(|&scatter| scatter > 1e-12 * aa)
    }
}

impl FromIterator<Cluster> for Ratio {
    fn from_iter<I: IntoIterator<Item = Cluster>>(clusters: I) -> Self {
        let mut ratio = Self::default();
        clusters.into_iter().for_each(|cluster| ratio.replace(Cluster::default(), cluster));
        ratio
    }
}

/// The factor by which a sandwich error from more than one cluster must grow. Residuals are too
/// small, since the fit has moved towards them, and the error is itself uncertain (Student's t).
pub(crate) fn few_clusters(clusters: f64) -> f64 {
    let freedom = clusters - 1.0;
    (clusters / freedom).sqrt() * student_95((freedom.round() as u64).max(1)) / Z_95
}
