use std::path::{Path, PathBuf};

use flankbench_arena::{Folder, Result, StoredRun, Summary};
use flankbench_report::{Report, markdown};
use flankbench_text::write_atomically;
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
        write_report(&self.folder, out.path(), &summary, context)?;
        warn(&summary.warnings);
        let json = json!({ "out": out.path().display().to_string() });
        context.answer(&json, || out.path().join("report.html").display().to_string())?;
        Ok(Exit::Done)
    }
}

/// Writes what people read of the run in `folder` to `out`.
pub fn write_report(folder: &Path, out: &Path, summary: &Summary, context: &Context) -> Result<()> {
    let run = StoredRun::open(folder)?;
    if summary.only_pairing().is_some() {
        write_atomically(out.join("summary.md"), markdown(run.experiment(), summary))?;
    }
    Report::of_run(&run, summary)?.write(out, context.globals.png)
}
