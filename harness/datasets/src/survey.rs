//! Counting distinct games and positions in fixed memory.

use serde::{Deserialize, Serialize};

/// The standard error of an estimate is one over the root of this: 0.8%.
const KEPT: usize = 16_384;

/// The smallest fingerprints of a stream. How small they are tells how many others there were.
///
/// The count does not depend on the order of the stream, and is exact while all are kept.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub(crate) struct Sketch {
    smallest: Vec<u64>,
    /// No fingerprint from here up can be among the smallest.
    bound: Option<u64>,
}

impl Sketch {
    #[inline]
    pub fn add(&mut self, fingerprint: u64) {
        if self.bound.is_none_or(|bound| fingerprint < bound) {
            self.smallest.push(fingerprint);
            if self.smallest.len() >= 2 * KEPT {
                self.trim();
            }
        }
    }

    fn trim(&mut self) {
        self.smallest.sort_unstable();
        self.smallest.dedup();
        self.smallest.truncate(KEPT);
        self.bound = self.smallest.get(KEPT - 1).copied().or(self.bound);
    }

    /// Takes the bound of a sketch into which this one will be merged, which saves most of the work.
    fn within(other: &Self) -> Self {
        Self { smallest: Vec::new(), bound: other.bound }
    }

    fn merge(&mut self, other: &Self) {
        other.smallest.iter().for_each(|&fingerprint| self.add(fingerprint));
    }

    /// How many of the `added` fingerprints were distinct.
    pub fn distinct(&self, added: u64) -> u64 {
        let mut trimmed = self.clone();
        trimmed.trim();
        let estimate = |bound: u64| ((KEPT as u128 - 1) << 64) / u128::from(bound);
        trimmed.bound.map_or(trimmed.smallest.len() as u128, estimate).min(added.into()) as u64
    }
}

impl From<Sketch> for String {
    fn from(mut sketch: Sketch) -> Self {
        sketch.trim();
        sketch.smallest.iter().map(|fingerprint| format!("{fingerprint:x}")).collect::<Vec<_>>().join(" ")
    }
}

impl TryFrom<String> for Sketch {
    type Error = std::num::ParseIntError;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let smallest = text.split_whitespace().map(|word| u64::from_str_radix(word, 16));
        Ok(Self { smallest: smallest.collect::<Result<_, _>>()?, bound: None })
    }
}

/// The sketches of a set's games and positions.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Survey {
    pub games: Sketch,
    pub positions: Sketch,
    /// How many positions of each shard were added.
    pub surveyed: Vec<u64>,
}

impl Survey {
    /// An empty survey, fit only to be merged into this one.
    pub fn part(&self) -> Self {
        Self {
            games: Sketch::within(&self.games),
            positions: Sketch::within(&self.positions),
            surveyed: Vec::new(),
        }
    }

    pub fn merge(&mut self, part: &Self) {
        self.games.merge(&part.games);
        self.positions.merge(&part.positions);
        self.surveyed.extend(&part.surveyed);
    }
}

/// How much of a set was new, before anything was left out. Mirror images count as the same.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Distinct {
    pub games: u64,
    pub positions: u64,
    /// The positions among which those were counted.
    pub of_positions: u64,
}

impl Survey {
    pub fn distinct(&self, games: u64) -> Distinct {
        let of_positions = self.surveyed.iter().sum();
        Distinct {
            games: self.games.distinct(games),
            positions: self.positions.distinct(of_positions),
            of_positions,
        }
    }
}

/// A count of distinct things among `all`, in words: exact if it is, and else to the figures that can be trusted.
pub(crate) fn about(count: u64, all: u64) -> String {
    if count < KEPT as u64 {
        return count.to_string();
    }
    let step = 10_u64.pow(count.ilog10() - 1);
    format!("about {}", ((count + step / 2) / step * step).min(all))
}
