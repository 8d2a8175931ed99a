use std::path::PathBuf;

use flankbench_job::Stamp;

use super::{data, learning, perfect, regression, runs};
use crate::{Context, Error, Exit, Outcome, Result, Revision};

#[derive(clap::Args)]
pub struct Resume {
    /// The folder of a run, a data set, a training, a tuning, a placement, a baseline's games or an analysis
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// Extend a run to this many pairs for each pairing; or a tuning, a placement or a new baseline to this many
    #[arg(long, visible_alias = "max-pairs", value_name = "N")]
    pairs: Option<u64>,
    /// Extend a data set from self-play to this many games
    #[arg(long, value_name = "N")]
    games: Option<u64>,
    /// Extend a training to this many generations
    #[arg(long, value_name = "N")]
    generations: Option<u32>,
}

impl Resume {
    pub fn run(self, context: &Context) -> Result<Exit> {
        let Self { folder, pairs, games, generations } = self;
        if context.out().is_some_and(|out| out != folder) {
            return Err(Error::bad_input(
                "resume goes on in the folder that it is given, so it takes no --out",
            ));
        }
        if context.globals.png && ["dataset", "baseline-games"].contains(&&*Stamp::of(&folder)?.format) {
            return Err(Error::bad_input("the work in this folder has no chart, so it takes no --png"));
        }
        match crate::resume(
            &folder,
            &Revision { pairs, games, generations, ..context.globals.revision() },
            context,
        )? {
            Outcome::Run(summary) => runs::play::tell(&summary, context),
            Outcome::Dataset(summary) => data::tell(&summary, context),
            Outcome::Training(trained) => learning::train::tell(&trained, context),
            Outcome::Tuning(tuned) => regression::tune::tell(&tuned, context),
            Outcome::Placement(placement) => regression::ladder::tell(&placement, context),
            Outcome::SavedBaseline(saved) => regression::baseline::tell_saved(&saved, context),
            Outcome::CheckedBaseline(checks) => regression::baseline::tell_checks(&checks, false, context),
            Outcome::Analysis(analysis) => perfect::analyze::tell(&analysis, false, context),
        }
    }
}
