//! Making and reading small sets.

use std::{collections::BTreeMap, fs, path::Path};

use flankbench_board::{Board, Simd, Symmetry};
use flankbench_datasets::{Dataset, Plan, Run, Schedule, Split, StoredGame, Summary, Verification};
use flankbench_job::Workers;
use flankbench_players::Registry;
use serde_json::Value;
use tempfile::TempDir;

pub fn plan(fields: Value) -> Plan {
    serde_json::from_value(fields).unwrap()
}

pub fn two_workers() -> Workers {
    Workers::new(2, Simd::best())
}

pub fn start(plan: &Plan, workers: &Workers) -> (TempDir, Run) {
    let folder = tempfile::tempdir().unwrap();
    let run = Run::start(plan.clone(), &Registry::built_in(), workers, folder.path()).unwrap();
    (folder, run)
}

pub fn make_with(plan: &Plan, workers: &Workers) -> (TempDir, Summary) {
    let (folder, mut run) = start(plan, workers);
    (folder, run.play(workers, |_| {}).unwrap())
}

pub fn make(plan: &Plan) -> (TempDir, Summary) {
    make_with(plan, &two_workers())
}

/// Something of every game of a set.
pub fn map_games<T>(folder: impl AsRef<Path>, mut map: impl FnMut(Split, &StoredGame) -> T) -> Vec<T> {
    let (set, mut all) = (Dataset::open(folder.as_ref()).unwrap(), Vec::new());
    for (index, shard) in set.shards().iter().enumerate() {
        set.read(index, Simd::best(), |game| all.push(map(shard.split, game))).unwrap();
    }
    all
}

/// The checksum of every file under a folder, but for its lock.
pub fn files(folder: impl AsRef<Path>) -> BTreeMap<String, String> {
    let mut all = BTreeMap::new();
    for entry in fs::read_dir(&folder).unwrap().map(Result::unwrap) {
        let name = entry.file_name().into_string().unwrap();
        if entry.path().is_dir() {
            all.extend(
                files(entry.path()).into_iter().map(|(inner, hash)| (format!("{name}/{inner}"), hash)),
            );
        } else if name != ".lock" {
            all.insert(name, flankbench_job::file_hash(&entry.path()).unwrap());
        }
    }
    all
}

/// The same for boards that a network could not tell apart but by their orientation.
pub fn shape(board: &Board) -> [u128; 2] {
    let sides = [board.to_move(), !board.to_move()];
    Symmetry::ALL
        .map(|way| sides.map(|color| board.transformed(way).discs(color).bits()))
        .into_iter()
        .min()
        .unwrap()
}

pub fn verify(folder: impl AsRef<Path>, again: u64) -> Verification {
    let set = Dataset::open(folder.as_ref()).unwrap();
    set.verify(again, &Registry::built_in(), &two_workers(), |_| {}).unwrap()
}

pub fn resume(folder: impl AsRef<Path>) -> flankbench_job::Result<Summary> {
    Run::resume(folder.as_ref(), &Registry::built_in(), &two_workers())?.play(&two_workers(), |_| {})
}

pub fn refusal(plan: Plan) -> String {
    Schedule::new(plan, &Registry::built_in(), &two_workers()).err().expect("the plan is refused").to_string()
}
