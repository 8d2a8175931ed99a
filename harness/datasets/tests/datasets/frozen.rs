//! Sets that each version of the format wrote. Never write these again: later versions must read them.

use std::path::{Path, PathBuf};

use flankbench_datasets::Dataset;

use crate::sets::{files, make, verify};

fn sample(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/frozen").join(name)
}

#[test]
fn every_frozen_sample_is_still_sound() {
    for name in ["games-1", "npy-1", "parquet-1", "csv-1", "scale-1", "npy-2", "bare-2"] {
        let found = verify(sample(name), 0);
        assert!(found.ok && found.solved > 0, "{name}: {:?}", found.problems);
    }
}

#[test]
fn the_same_plan_still_gives_the_same_shards() {
    let shards = |mut files: std::collections::BTreeMap<_, _>| files.remove("manifest.json").map(|_| files);
    let plan = Dataset::open(&sample("games-1")).unwrap().plan().clone();
    assert_eq!(shards(files(make(&plan).0)), shards(files(sample("games-1"))));
}
