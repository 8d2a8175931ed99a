//! Games and results from elsewhere.

mod convert;
mod rate;
mod reading;
mod stats;

pub use convert::range;
use flankbench_arena::Result;
pub use reading::Reading;

use crate::{Context, Exit};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Rank the players in game files, run folders and result tables
    Rate(rate::Rate),
    /// Convert game files from any format to any other
    Convert(convert::Convert),
    /// Work out Elo and likelihood ratios from counts of pairs
    Stats(stats::Stats),
}

impl Command {
    pub fn run(self, context: &Context) -> Result<Exit> {
        match self {
            Self::Rate(command) => command.run(context),
            Self::Convert(command) => command.run(context),
            Self::Stats(command) => command.run(context),
        }
    }
}
