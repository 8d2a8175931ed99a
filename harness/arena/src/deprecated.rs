//! Released names that have moved to other crates, or that the crate `flankbench` has replaced.

#![allow(missing_docs)]

#[doc(hidden)]
pub use flankbench_games::{
    Balance, Clock, Cost, DEFAULT_SEED, OpeningRecipe, Openings, Played, Referee, variant_name,
};
use flankbench_job::Executor;
#[doc(hidden)]
pub use flankbench_job::{
    Error, ErrorKind, Folder, Result, Stamp, Workers, difference, file_hash, hash, player_file_hashes,
};
#[doc(hidden)]
pub use flankbench_perft::{PerftCount, PerftSpeed, perft};
use flankbench_players::Registry;
#[doc(hidden)]
pub use flankbench_ratings::{Ranking, RateOptions, Rated, RatedPlayer, Results, rate};

use crate::{Run, Summary};

#[doc(hidden)]
impl Run {
    #[deprecated = "use `flankbench::play`"]
    pub fn play(&mut self, workers: &Workers, progress: impl FnMut(&Self)) -> Result<Summary> {
        // The players are prepared, so no registry is asked.
        let executor = Executor::new(&Registry::built_in(), workers);
        self.timed(workers, |run| executor.run_watched(run, progress))
    }
}
