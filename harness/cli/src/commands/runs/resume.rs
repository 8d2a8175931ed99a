use std::path::PathBuf;

use flankbench_arena::{Error, Experiment, Result, Run, Stamp};
use flankbench_regression::Tuner;

use super::{
    conditions::apply_globals,
    play::{Style, play},
};
use crate::{Context, Exit, commands::learning::Train, commands::regression::tune};

#[derive(clap::Args)]
pub struct Resume {
    /// The folder
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// Extend a run to this many pairs for each pairing
    #[arg(long, visible_alias = "max-pairs", value_name = "N")]
    pairs: Option<u64>,
}

impl Resume {
    pub fn run(self, context: &Context) -> Result<Exit> {
        if context.out().is_some_and(|out| out != self.folder) {
            return Err(Error::bad_input(
                "resume goes on in the folder that it is given, so it takes no --out",
            ));
        }
        match Stamp::of(&self.folder)?.format.as_str() {
            "run" => self.resume_run(context),
            Tuner::FORMAT if context.cluster.is_some() => Err(Error::bad_input("tuning takes no --cluster")),
            Tuner::FORMAT => tune::resume(&self.folder, self.pairs, context),
            flankbench_datasets::FOLDER_FORMAT if self.pairs.is_none() => {
                crate::commands::data::resume(&self.folder, context)
            }
            flankbench_datasets::FOLDER_FORMAT => {
                Err(Error::bad_input("--pairs extends a run; a data set keeps its size"))
            }
            flankbench_training::FOLDER_FORMAT if self.pairs.is_none() => {
                Train::of(&self.folder).run(context)
            }
            flankbench_training::FOLDER_FORMAT => {
                Err(Error::bad_input("--pairs extends a run; `train DIR --generations N` extends a training"))
            }
            other => Err(Error::bad_input(format!("{}: a {other} cannot be resumed", self.folder.display()))),
        }
    }

    fn resume_run(&self, context: &Context) -> Result<Exit> {
        let revise = |experiment: &mut Experiment| {
            apply_globals(experiment, context);
            experiment.pairs = self.pairs.unwrap_or(experiment.pairs);
        };
        play(Run::resume(&self.folder, revise, &context.registry, &context.workers)?, Style::Plain, context)
    }
}
