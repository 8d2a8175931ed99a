//! Sequential probability ratio tests.

mod description;
mod length;
mod running;

pub use description::{Model, Sprt, SprtError};
pub use length::ExpectedPairs;
pub use running::{SequentialTest, Verdict};
