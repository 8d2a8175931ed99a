//! Games, players and positions measured against perfect play.
//!
//! - [`solve`] answers many positions, and checks the answers that their file gives.
//! - [`Analysis`] counts the discs that players lose, in games or on a suite of positions.
//! - [`Puzzles`] are seeded problems with one answer, and their diagrams.
//!
//! This crate may depend on the `engines` crates, the arena, the report and what those depend on.
//!
//! ```
//! use flankbench_analysis::solver;
//! use flankbench_arena::Workers;
//! use flankbench_board::{Board, Variant};
//! use flankbench_solver::Limits;
//!
//! assert_eq!(solver(&Workers::default()).score(&Board::start(Variant::Four), &Limits::NONE)?, -10);
//! # Ok::<(), flankbench_solver::Stopped>(())
//! ```

mod analysis;
mod effort;
mod games;
mod judged;
mod puzzles;
mod report;
mod solved;
mod solving;
mod suite;
mod tally;

pub use analysis::{Accuracy, Analysis, AnalysisOptions, Phase, PlayerAccuracy};
pub use effort::{caution, solver};
pub use flankbench_job::Event;
pub use puzzles::{Posed, PuzzleKind, Puzzles};
pub use solved::{ScoredMove, Solved};
pub use solving::{Question, Solutions, SolveOptions, solve};
