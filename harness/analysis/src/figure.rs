//! An amount for each move or game, with an error over openings.

use std::collections::HashMap;

use flankbench_stats::{Cluster, MeanEstimate, Ratio};

/// What a sample may depend on. A sample is a pair, a lone game or a position of a suite.
#[derive(Clone, Copy)]
pub(crate) struct Origin {
    /// The hash of its opening, which other samples may share.
    pub opening: Option<u64>,
    /// A repeat counts in the figures but does not narrow the errors.
    pub is_repeat: bool,
}

#[derive(Default)]
pub(crate) struct Figure {
    all: Ratio,
    /// The samples that repeat no other.
    distinct: u64,
    /// Those of them that name no opening.
    independent: Ratio,
    by_opening: HashMap<u64, Cluster>,
}

impl Figure {
    /// Adds a sample in which `total` is spread over `size` moves or games.
    pub fn add(&mut self, origin: Origin, total: impl Into<i64>, size: u32) {
        if size == 0 {
            return;
        }
        let sample = Cluster { total: total.into(), size: size.into() };
        self.all.extend([sample]);
        self.distinct += u64::from(!origin.is_repeat);
        if let Some(opening) = origin.opening {
            let cluster = self.by_opening.entry(opening).or_default();
            cluster.total += sample.total;
            cluster.size += sample.size;
        } else if !origin.is_repeat {
            self.independent.extend([sample]);
        }
    }

    /// The same for an amount of discs that need not be whole.
    pub fn add_discs(&mut self, origin: Origin, discs: f64, size: u32) {
        self.add(origin, (100.0 * discs).round() as i64, size);
    }

    /// The sum of the amounts, and that of the sizes.
    pub fn totals(&self) -> [u64; 2] {
        self.all.totals()
    }

    pub fn estimate(&self) -> MeanEstimate {
        let mut estimate = self.all.estimate(self.distinct);
        let mut clusters = self.independent;
        clusters.extend(self.by_opening.values().copied());
        // From a single opening, the figure holds for that one alone.
        if !self.by_opening.is_empty() && clusters.samples() > 1 {
            estimate.error_95 = clusters.clustered(0.0).error_95;
        }
        estimate
    }

    /// The estimate of what [`add_discs`](Self::add_discs) was given.
    pub fn discs(&self) -> MeanEstimate {
        self.estimate().scaled(0.01)
    }
}
