//! Released names that the functions of the crate `flankbench` have replaced.

#![allow(missing_docs)]

use flankbench_job::{Executor, Result, Workers};
use flankbench_players::Registry;

use crate::{Run, Summary};

#[doc(hidden)]
impl Run {
    #[deprecated = "use `flankbench::dataset`"]
    pub fn play(&mut self, workers: &Workers, mut progress: impl FnMut(&Self)) -> Result<Summary> {
        // The players are prepared, so no registry is asked.
        let executor = Executor::new(&Registry::built_in(), workers);
        self.watch_pace(&executor);
        executor.run_watched(self, &mut progress)?;
        if let Some(mut rest) = self.by_whole_shards() {
            executor.run_watched(&mut rest, |rest| progress(rest.run))?;
        }
        self.finish()
    }
}
