//! A function for each job. All that the command line and Python do is done here.

mod analysis;
mod baselines;
mod data;
mod ladder;
mod moves;
mod openings;
mod resume;
mod runs;
mod training;
mod tuning;

pub use analysis::analyze;
pub use baselines::{BaselineChecks, check_baselines, renew_baselines, save_baseline};
pub use data::{dataset, verify};
pub use ladder::ladder;
pub use moves::{ChosenMove, choose_move, perft};
pub use openings::{RatedList, balance, openings};
#[doc(hidden)]
pub use resume::share;
pub use resume::{Outcome, Revision, resume};
pub use runs::{Replayed, add_entries, play, replay, report};
pub use training::{Trained, train};
pub use tuning::tune;
