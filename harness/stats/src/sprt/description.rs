//! What a sequential test asks, and how it weighs the evidence.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::elo::{NORMALIZED_ELO_PER_DEVIATION, square};
use crate::likelihood::{Classes, Sample};
use crate::{Mean, PairCounts, Trinomial, expected_score};

/// The least distance between hypotheses, which keeps the expected length finite.
const MIN_GAP: f64 = 0.001;
/// The least error rate, which keeps the bounds finite.
const MIN_ERROR_RATE: f64 = 1e-9;
/// The margin test adds one imagined pair this many discs a game from the mean to the variance,
/// so that a few similar margins do not look like certainty.
const IMAGINED_MARGIN: f64 = 64.0;

/// The scale of a test's hypotheses. It prints and parses as its name in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Model {
    /// Logistic Elo, which fixes the expected score.
    Logistic,
    /// Normalized Elo, in which a test's length does not depend on how often pairs are level.
    Normalized,
    /// The mean margin in discs per game. Winning by more is not the same as winning more often.
    Margin,
}

impl Model {
    /// The unit of the hypotheses, for people.
    pub fn unit(self) -> &'static str {
        match self {
            Self::Logistic => "logistic Elo",
            Self::Normalized => "normalized Elo",
            Self::Margin => "discs per game",
        }
    }

    /// The largest size of a hypothesis.
    fn limit(self) -> f64 {
        match self {
            Self::Logistic => 1000.0,
            Self::Normalized => 400.0,
            Self::Margin => 100.0,
        }
    }

    /// The distance between the hypotheses of a preset.
    fn preset_gap(self) -> f64 {
        match self {
            Self::Logistic | Self::Normalized => 10.0,
            Self::Margin => 1.0,
        }
    }
}

impl fmt::Display for Model {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Logistic => "logistic",
            Self::Normalized => "normalized",
            Self::Margin => "margin",
        })
    }
}

impl FromStr for Model {
    type Err = SprtError;

    fn from_str(name: &str) -> Result<Self, SprtError> {
        [Self::Logistic, Self::Normalized, Self::Margin]
            .into_iter()
            .find(|model| model.to_string().eq_ignore_ascii_case(name))
            .ok_or_else(|| SprtError::UnknownModel(name.to_owned()))
    }
}

/// Why a sequential test cannot be set up.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum SprtError {
    /// No model has this name.
    #[error("unknown model `{0}`; the models are logistic, normalized and margin")]
    UnknownModel(String),
    /// A hypothesis is too large for its model, or is not a number.
    #[error("a hypothesis must lie between -{limit} and {limit} {unit}, not {0}", limit = .1.limit(), unit = .1.unit())]
    OutOfRange(f64, Model),
    /// The hypotheses are in the wrong order or too close.
    #[error("the second hypothesis ({1}) must be at least {MIN_GAP} above the first ({0})")]
    Order(f64, f64),
    /// The named error rate is not a usable probability.
    #[error("{0} must be at least {MIN_ERROR_RATE:e} and below 0.5, not {1}; 0.05 is usual")]
    ErrorRate(&'static str, f64),
}

/// A valid description of a sequential test: is the first player `h1` stronger, or only `h0`?
///
/// It serializes as `model`, `h0`, `h1`, `alpha` and `beta`, and is validated when read. The
/// error rates may be left out, and `elo0` and `elo1` are read as `h0` and `h1`.
///
/// ```
/// use flankbench_stats::{Model, PairCounts, Sprt};
///
/// let sprt = Sprt::new(Model::Logistic, 0.0, 20.0, 0.05, 0.05)?;
/// let llr = sprt.llr_of_counts(&PairCounts([12, 1, 40, 2, 45]), 100).unwrap();
/// assert!(llr > sprt.bounds().1);
/// # Ok::<(), flankbench_stats::SprtError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Unchecked")]
pub struct Sprt {
    model: Model,
    h0: f64,
    h1: f64,
    alpha: f64,
    beta: f64,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Unchecked {
    model: Model,
    #[serde(alias = "elo0")]
    h0: f64,
    #[serde(alias = "elo1")]
    h1: f64,
    alpha: Option<f64>,
    beta: Option<f64>,
}

impl TryFrom<Unchecked> for Sprt {
    type Error = SprtError;

    fn try_from(read: Unchecked) -> Result<Self, SprtError> {
        let [alpha, beta] = [read.alpha, read.beta].map(|rate| rate.unwrap_or(Self::ERROR_RATE));
        Self::new(read.model, read.h0, read.h1, alpha, beta)
    }
}

impl Sprt {
    /// The usual `alpha` and `beta`, and those of the presets.
    pub const ERROR_RATE: f64 = 0.05;

    /// A test that passes a player at `h0` with chance `alpha` and fails one at `h1` with chance
    /// `beta`.
    pub fn new(model: Model, h0: f64, h1: f64, alpha: f64, beta: f64) -> Result<Self, SprtError> {
        for hypothesis in [h0, h1] {
            if !(-model.limit()..=model.limit()).contains(&hypothesis) {
                return Err(SprtError::OutOfRange(hypothesis, model));
            }
        }
        if h1 < h0 + MIN_GAP {
            return Err(SprtError::Order(h0, h1));
        }
        for (name, rate) in [("alpha", alpha), ("beta", beta)] {
            if !(MIN_ERROR_RATE..0.5).contains(&rate) {
                return Err(SprtError::ErrorRate(name, rate));
            }
        }
        Ok(Self { model, h0, h1, alpha, beta })
    }

    /// Is it stronger? Tests 0 against 10 Elo, or against one disc a game.
    pub fn stronger(model: Model) -> Self {
        let (alpha, beta) = (Self::ERROR_RATE, Self::ERROR_RATE);
        Self { model, h0: 0.0, h1: model.preset_gap(), alpha, beta }
    }

    /// Is it no worse? Tests a loss of 10 Elo, or of one disc a game, against 0.
    pub fn no_worse(model: Model) -> Self {
        Self { h0: -model.preset_gap(), h1: 0.0, ..Self::stronger(model) }
    }

    /// The scale of the hypotheses.
    pub fn model(&self) -> Model {
        self.model
    }

    /// The difference at which the test should fail.
    pub fn h0(&self) -> f64 {
        self.h0
    }

    /// The difference at which the test should pass.
    pub fn h1(&self) -> f64 {
        self.h1
    }

    /// The chance of passing at `h0`.
    pub fn alpha(&self) -> f64 {
        self.alpha
    }

    /// The chance of failing at `h1`.
    pub fn beta(&self) -> f64 {
        self.beta
    }

    /// Wald's bounds on the log-likelihood ratio: fail at the first, pass at the second.
    pub fn bounds(&self) -> (f64, f64) {
        (libm::log(self.beta / (1.0 - self.alpha)), libm::log((1.0 - self.beta) / self.alpha))
    }

    /// The generalized log-likelihood ratio of pairs of which `distinct` are distinct; `None` in
    /// the margin model, which counts do not determine.
    pub fn llr_of_counts(&self, counts: &PairCounts, distinct: u64) -> Option<f64> {
        let sample = Sample::new(counts.0, counts.distinct_share(distinct));
        let log_ratios = self.log_ratios(&sample)?;
        Some(if counts.pairs() == 0 { 0.0 } else { sample.total(&log_ratios) })
    }

    /// The same for games that were not played in pairs.
    pub fn llr_of_games(&self, games: Trinomial) -> Option<f64> {
        let scale = if self.model == Model::Normalized { Trinomial::NORMALIZED_SCALE } else { 1.0 };
        Self { h0: self.h0 / scale, h1: self.h1 / scale, ..*self }
            .llr_of_counts(&games.classes(), games.games())
    }

    /// What a pair of each class adds to the ratio, in the Elo models.
    pub(super) fn log_ratios(&self, sample: &Sample) -> Option<Classes> {
        let fit = |elo| match self.model {
            Model::Logistic => Some(sample.fit_score(expected_score(elo))),
            Model::Normalized => Some(sample.fit_effect(elo / NORMALIZED_ELO_PER_DEVIATION)),
            Model::Margin => None,
        };
        Some(fit(self.h1)?.log_ratios(&fit(self.h0)?))
    }

    /// The generalized ratio for normal margins of unknown variance, given each pair's sum and how
    /// many independent pairs they are worth.
    pub(super) fn llr_of_margins(&self, sums: &Mean, effective_pairs: u64) -> f64 {
        let Some((mean, variance)) = sums.moments() else {
            return 0.0;
        };
        let pairs = effective_pairs.max(1) as f64;
        let variance = variance / 4.0 + square(IMAGINED_MARGIN) / pairs;
        let spread = |hypothesis: f64| variance + square(mean / 2.0 - hypothesis);
        0.5 * pairs * libm::log(spread(self.h0) / spread(self.h1))
    }
}

/// Prints as `0 against 10 normalized Elo (alpha 0.05, beta 0.05)`.
impl fmt::Display for Sprt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { model, h0, h1, alpha, beta } = self;
        write!(f, "{h0} against {h1} {} (alpha {alpha}, beta {beta})", model.unit())
    }
}
