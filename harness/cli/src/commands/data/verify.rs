use std::path::PathBuf;

use flankbench_arena::{Folder, Result};
use flankbench_datasets::Dataset;

use crate::{
    Context, Exit,
    context::{note, warn},
    grid::list,
    progress::Progress,
};

#[derive(clap::Args)]
#[command(after_help = "The page goes into the set's folder. With --out, that folder is only read.")]
pub struct Verify {
    /// A data set
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// Let the players make this many games of each shard again, which confirms their values and visits
    #[arg(long, value_name = "GAMES", default_value_t = 1)]
    play_again: u64,
}

impl Verify {
    pub fn run(self, context: &Context) -> Result<Exit> {
        let set = Dataset::open(&self.folder)?;
        let out = context.out().filter(|&out| out != self.folder).map(Folder::create).transpose()?;
        let mut progress = Progress::new("shards", 0, Some(set.shards().len() as u64));
        let found = set.verify(self.play_again, &context.registry, &context.workers, |done| {
            progress.set(done, String::new)
        })?;
        drop(progress);
        context.answer(&found, || list(found.facts()))?;
        warn(&found.summary.warnings);
        found.problems.iter().for_each(|problem| note(format!("problem: {problem}")));

        let folder = out.as_ref().map_or(self.folder.as_path(), Folder::path);
        match found.report().write(folder, context.globals.png) {
            Ok(()) => note(format!("the report is {}", folder.join("report.html").display())),
            // A set that may only be read can still be sound.
            Err(error) if out.is_none() => {
                warn([format!("there is no report, for which --out names a folder: {error}")])
            }
            Err(error) => return Err(error),
        }
        Ok(Exit::passed(found.ok))
    }
}
