use std::path::PathBuf;

use serde_json::json;

use crate::{Conditioned, Context, Exit, Result, StoredRun, context::warn};

#[derive(clap::Args)]
#[command(after_help = "The run may be under way. With --out, its folder is only read.")]
pub struct Rebuild {
    /// A run folder
    #[arg(value_name = "DIR")]
    folder: PathBuf,
}

impl Rebuild {
    pub fn run(self, context: &Context) -> Result<Exit> {
        let conditions = StoredRun::open(&self.folder)?.experiment().conditions();
        context.globals.revision().confirm(&conditions, &self.folder)?;
        let summary = crate::report(&self.folder, context.out(), context)?;
        let page = context.out().unwrap_or(&self.folder).join("report.html");
        context.answer(&json!({ "out": summary.out }), || page.display().to_string())?;
        warn(&summary.warnings);
        Ok(Exit::Done)
    }
}
