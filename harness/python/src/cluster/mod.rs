//! The two ends of a cluster. `flankbench._cluster` carries bytes between them.

mod driver;
mod worker;

use std::{collections::BTreeMap, path::PathBuf};

pub use driver::{Dask, command};
use flankbench_arena::Experiment;
use flankbench_datasets::Plan;
use serde::{Deserialize, Serialize};
pub use worker::Share;

/// All that a worker needs but its players' files. Both ends are of one build, so it has no version.
#[derive(Serialize, Deserialize)]
struct Job {
    work: Work,
    /// In the order of the rounds.
    openings: String,
    /// Where the players' paths start, as seen from the driver's working folder.
    relative_folder: PathBuf,
    absolute_folder: PathBuf,
    /// Of the players' files.
    hashes: BTreeMap<String, String>,
}

#[derive(Serialize, Deserialize)]
enum Work {
    Pairs(Experiment),
    Games(Plan),
}
