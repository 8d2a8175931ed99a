//! Released names that the functions of the crate `flankbench` have replaced.

#![allow(missing_docs)]

use std::path::Path;

use flankbench_job::{Event, Executor, Folder, Journaled, Result, Resumable, Stamp, Workers};
use flankbench_players::{Entrant, Registry};

use crate::{Analysis, AnalysisOptions, Analyzing, Request};

#[doc(hidden)]
impl Analysis {
    #[deprecated = "use `flankbench::analyze`"]
    pub fn of_games(
        files: &[impl AsRef<Path>],
        options: &AnalysisOptions,
        workers: &Workers,
        listen: impl FnMut(Event),
    ) -> Result<Self> {
        run(Request::new(files, options), &[], workers, listen)
    }

    #[deprecated = "use `flankbench::analyze`"]
    pub fn of_suite(
        files: &[impl AsRef<Path>],
        entrants: &[Entrant],
        options: &AnalysisOptions,
        workers: &Workers,
        listen: impl FnMut(Event),
    ) -> Result<Self> {
        run(Request::new(files, options), entrants, workers, listen)
    }

    #[deprecated = "give `flankbench::analyze` a folder"]
    pub fn write(&self, folder: &Path, png: bool) -> Result<()> {
        let holds_one = Stamp::of(folder).is_ok_and(|stamp| stamp.format == Analyzing::FORMAT);
        let folder = if holds_one { Folder::open(folder)? } else { Folder::create(folder)? };
        // Version 1 has the results, and nothing to resume from.
        folder.write_manifest(&Stamp::new(Analyzing::FORMAT, 1))?;
        folder.write("analysis.csv", self.to_csv())?;
        self.report().write(folder.path(), png)
    }
}

fn run(
    request: Request,
    entrants: &[Entrant],
    workers: &Workers,
    mut listen: impl FnMut(Event),
) -> Result<Analysis> {
    // The players are prepared, so no registry is asked.
    let executor = Executor::new(&Registry::built_in(), workers);
    let job = Journaled::from(Analyzing::of(request, entrants.to_vec(), &executor)?);
    Ok(Analyzing::run(job, &executor, &mut listen)?.0)
}
