//! The numbers that training finds.

use std::ops::RangeInclusive;

use crate::features::Features;

/// What a disc of final margin is worth.
pub const DISC: i32 = 16;
/// The stages of a game, each with tables of its own.
pub const STAGES: usize = 12;
/// The depths of search whose distance from a shallow search is measured.
pub const PROBED_DEPTHS: RangeInclusive<u32> = 2..=8;

/// The stage of a position, from 0 at the end of the game. Each covers four moves, and the last also
/// all before them.
#[inline(always)]
pub fn stage(empties: u32) -> usize {
    (empties.saturating_sub(1) as usize / 4).min(STAGES - 1)
}

/// The depth of the search that predicts one of `depth`: about half, with the same side at the leaves.
#[inline(always)]
pub fn probe_depth(depth: u32) -> u32 {
    depth / 4 * 2 + depth % 2
}

/// By stage and depth: the root mean square of a search's value less that of its probe, or 0 where that
/// is not known.
pub type Spreads = [[i16; *PROBED_DEPTHS.end() as usize + 1]; STAGES];

/// The contents of a weights file.
#[derive(Clone, PartialEq, Eq)]
pub struct Weights {
    /// Stage by stage, [`Features::weights`] for each.
    pub values: Vec<i16>,
    /// The parameters of selective search.
    pub spreads: Spreads,
}

/// No knowledge.
impl Default for Weights {
    fn default() -> Self {
        Self { values: vec![0; STAGES * Features::get().weights()], spreads: Default::default() }
    }
}
