//! Many positions or games at once, as the arrays that learners use.
//!
//! [`Positions`] holds the user's own boards, and applies the rules, the solver or a player to them all. A
//! [`VectorEnv`] steps many games for reinforcement learning.
//!
//! Programs use these through the crate `flankbench`; what is hidden here is internal. This crate may depend on
//! `analysis`, and on what that does.

mod asking;
mod environment;
mod evaluation;
mod positions;
mod searching;
mod solving;

pub use environment::{Ending, EnvSettings, SavedGames, Seat, VectorEnv};
pub use evaluation::Evaluation;
#[doc(hidden)]
pub use evaluation::evaluate;
pub use positions::Positions;
pub use searching::Searches;
#[doc(hidden)]
pub use searching::search;
pub use solving::ExactScores;
#[doc(hidden)]
pub use solving::solve;
