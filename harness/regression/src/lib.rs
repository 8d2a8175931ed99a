//! Following one engine over time. `docs/regression.md` and `docs/ladder.md` are the manual.
//!
//! | To ask | Settings | Job |
//! |---|---|---|
//! | Has it changed, or got weaker or slower, since last time? | [`BaselineRecipe`], [`Baseline`] | `Replay` |
//! | Which values of its options are best? | [`Tuning`] | [`Tuner`] |
//! | How strong is it, on a scale that others can use too? | [`PlacementRecipe`], [`Ladder`] | `Placing` |
//!
//! All three jobs have one kind of work, `Pairs`. Programs run them through the crate `flankbench`; what is
//! hidden here is internal. This crate may depend on `games`, `report` and on what they do.

mod baseline;
mod deprecated;
mod ladder;
mod pairs;
mod tuning;

pub use baseline::{Baseline, BaselineRecipe, CheckedBaseline, Comparison, Finding, SavedBaseline};
#[doc(hidden)]
pub use baseline::{BaselineOutcome, BaselineTask, Replay};
#[allow(deprecated)]
pub use deprecated::Climb;
#[doc(hidden)]
pub use ladder::Placing;
pub use ladder::{Ladder, Placement, PlacementRecipe, Rung, RungResult};
#[doc(hidden)]
pub use pairs::Pairs;
pub use tuning::{Parameter, Tuned, TunedValue, Tuner, Tuning};
