use std::path::PathBuf;

use flankbench_arena::{Folder, Result, StoredRun};
use flankbench_report::write_run;
use serde_json::json;

use crate::{Context, Exit, context::warn};

#[derive(clap::Args)]
#[command(after_help = "With --out, the run folder is only read.")]
pub struct Rebuild {
    /// A run folder
    #[arg(value_name = "DIR")]
    folder: PathBuf,
}

impl Rebuild {
    pub fn run(self, context: &Context) -> Result<Exit> {
        let summary = StoredRun::open(&self.folder)?.summary()?;
        let out = match context.out().filter(|&out| out != self.folder) {
            Some(out) => Folder::create(out)?,
            None => Folder::open(&self.folder)?,
        };
        out.write("ratings.csv", summary.ranking.to_csv())?;
        write_run(&self.folder, out.path(), &summary, context.globals.png)?;
        warn(&summary.warnings);
        let json = json!({ "out": out.path().display().to_string() });
        context.answer(&json, || out.path().join("report.html").display().to_string())?;
        Ok(Exit::Done)
    }
}
