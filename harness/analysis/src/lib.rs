//! Games, players and positions measured against perfect play.
//!
//! - [`solve`] answers many positions, and checks the answers that their file gives.
//! - [`Analysis`] counts the discs that players lose, in games or on a suite of positions, and finds where.
//! - [`Puzzles`] are seeded problems with one answer, and their diagrams.
//!
//! Programs use these through the crate `flankbench`; what is hidden here is internal. This crate may depend on
//! `report`, and on what that does.
//!
//! ```
//! use flankbench_analysis::solver;
//! use flankbench_job::Workers;
//! use flankbench_board::{Board, Variant};
//! use flankbench_solver::Limits;
//!
//! assert_eq!(solver(&Workers::default()).score(&Board::start(Variant::Four), &Limits::NONE)?, -10);
//! # Ok::<(), flankbench_solver::Stopped>(())
//! ```

mod analysis;
mod comparison;
mod correlation;
mod deprecated;
mod effort;
mod evaluations;
mod figure;
mod findings;
mod games;
mod job;
mod judged;
mod judgement;
mod judging;
mod mistakes;
mod puzzles;
mod records;
mod report;
mod request;
mod solved;
mod solving;
mod suite;
mod tally;

pub use analysis::{Accuracy, Analysis, AnalysisOptions, Phase, PlayerAccuracy};
pub use comparison::{Difference, HeadToHead, Weakness};
#[doc(hidden)]
pub use effort::solver_among;
pub use effort::{caution, solver};
pub use evaluations::OwnEvaluation;
pub use flankbench_job::Event;
#[doc(hidden)]
pub use job::Analyzing;
pub use judgement::Judgement;
#[doc(hidden)]
pub use judging::Judging;
pub use mistakes::Mistake;
pub use puzzles::{Posed, PuzzleKind, Puzzles};
#[doc(hidden)]
pub use report::Listing;
#[doc(hidden)]
pub use request::Request;
pub use solved::{ScoredMove, Solved};
pub use solving::{Question, Solutions, SolveOptions, solve};
pub use suite::Attempt;
