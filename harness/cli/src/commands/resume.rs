use std::path::PathBuf;

use flankbench_job::Stamp;
use flankbench_players::PlayerSpec;

use super::{
    data, learning, perfect, regression,
    runs::{self, league::Certainty},
};
use crate::{Context, Error, Exit, Outcome, Result, Revision, Sweep};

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
    /// Add a player to a run, and play only its games. Old players that are gone or rebuilt keep their results
    #[arg(long, value_name = "PLAYER")]
    add: Vec<PlayerSpec>,
    /// Add values to a run's sweep, or a sweep for the players that are added
    #[arg(long, value_name = "NAME=VALUES")]
    sweep: Vec<Sweep>,
    /// Let a player of a run keep its results and play no more
    #[arg(long, value_name = "NAME")]
    retire: Vec<String>,
    #[command(flatten)]
    certainty: Certainty,
}

impl Resume {
    pub fn run(self, context: &Context) -> Result<Exit> {
        let Self {
            folder,
            pairs,
            games,
            generations,
            add,
            sweep,
            retire,
            certainty: Certainty { error, adaptive },
        } = self;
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
            &Revision {
                pairs,
                games,
                generations,
                add,
                sweep,
                retire,
                error,
                adaptive,
                ..context.globals.revision()
            },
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
