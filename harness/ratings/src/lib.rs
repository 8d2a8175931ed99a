//! Ratings with names: of the players of a run, or of any files of games and results.
//!
//! This crate is internal. Programs use what it offers them through the crate `flankbench`. It may depend on
//! `games`, `stats` and on what they do.

mod namesakes;
mod ranking;
mod rate;
mod results;

#[doc(hidden)]
pub use namesakes::Namesakes;
pub use ranking::{Ranking, RatedPlayer};
#[doc(hidden)]
pub use ranking::{check_anchor_elo, find_anchor};
pub use rate::{RateOptions, Rated, rate};
pub use results::Results;

/// The warning for games that share their only opening.
#[doc(hidden)]
pub const ONE_POSITION: &str =
    "Every game started from the same position, so the figures hold for that position alone.";
