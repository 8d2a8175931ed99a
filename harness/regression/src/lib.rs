//! Following one engine over time. `docs/regression.md` and `docs/ladder.md` are the manual.
//!
//! | To ask | Use |
//! |---|---|
//! | Has it changed, or got weaker or slower, since last time? | [`Baseline`] |
//! | Which values of its options are best? | [`Tuning`] and [`Tuner`] |
//! | How strong is it, on a scale that others can use too? | [`Ladder`] |
//!
//! This crate may depend on the `engines` crates, `arena`, `stats`, `charts`, `text` and `formats`.

mod baseline;
mod court;
mod ladder;
mod tuning;

pub use baseline::{Baseline, BaselineRecipe, Comparison, Finding};
pub use ladder::{Climb, Ladder, Placement, Rung, RungResult};
pub use tuning::{Parameter, Tuned, TunedValue, Tuner, Tuning};
