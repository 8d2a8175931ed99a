//! The memory of positions behind de-duplication and splits that do not leak.

use std::{
    collections::HashSet,
    hash::{BuildHasherDefault, Hasher},
};

use crate::{Plan, Split};

/// A set that grows holds its old table and its new one at once, so there are many small ones.
const PARTS: usize = 256;

type Part = HashSet<u64, BuildHasherDefault<Unchanged>>;

/// Decides which positions are stored, if it is shown them in the order of the games.
///
/// Two positions with one fingerprint count as the same. That can drop a position but never leak one.
pub(crate) struct Sieve {
    unique: bool,
    last: Split,
    seen: Vec<[Part; 3]>,
}

/// Why a position is left out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Refusal {
    /// This earlier split has it.
    Leak(Split),
    /// Its own split has it.
    Duplicate,
}

impl Sieve {
    /// The sieve of a plan, if it needs one.
    pub fn of(plan: &Plan) -> Option<Self> {
        let last = Split::ALL.into_iter().rfind(|&split| plan.split[split as usize] > 0.0)?;
        plan.needs_sieve().then(|| Self { unique: plan.unique, last, seen: vec![Default::default(); PARTS] })
    }

    #[inline]
    pub fn admit(&mut self, fingerprint: u64, split: Split) -> Result<(), Refusal> {
        // The sets themselves go by the lowest bits and the highest.
        let seen = &mut self.seen[(fingerprint >> 40) as usize % PARTS];
        let mut earlier = Split::ALL[..split as usize].iter();
        if let Some(&owner) = earlier.find(|&&earlier| seen[earlier as usize].contains(&fingerprint)) {
            return Err(Refusal::Leak(owner));
        }
        let is_repeat = (self.unique || split != self.last) && !seen[split as usize].insert(fingerprint);
        if is_repeat && self.unique { Err(Refusal::Duplicate) } else { Ok(()) }
    }
}

/// A fingerprint is its own hash.
#[derive(Clone, Default)]
struct Unchanged(u64);

impl Hasher for Unchanged {
    fn write(&mut self, _: &[u8]) {
        unreachable!("only fingerprints are hashed")
    }

    #[inline]
    fn write_u64(&mut self, fingerprint: u64) {
        self.0 = fingerprint;
    }

    #[inline]
    fn finish(&self) -> u64 {
        self.0
    }
}
