use std::{fs, sync::atomic::AtomicBool};

use flankbench_datasets::{Plan, Run};
use flankbench_players::Registry;
use serde_json::json;
use tempfile::TempDir;

use crate::sets::{files, make, plan, resume, start, two_workers};

fn sieved() -> Plan {
    plan(
        json!({"players": ["mcts:playouts=5,temperature=1"], "variant": "4x4", "games": 20, "shard_games": 4,
        "format": "npy", "split": [60, 20, 20], "unique": true, "passes": true}),
    )
}

fn stopped_after(games: u64, plan: &Plan) -> TempDir {
    let (folder, mut run) = start(plan, &two_workers());
    // Saving after every game gives the journal several lines.
    for game in 0..games {
        let batch = run.schedule().seats().play_games(game..game + 1, &AtomicBool::new(false)).unwrap();
        run.commit(batch).unwrap();
        assert_eq!(run.finish().unwrap().complete, game + 1 == plan.games);
    }
    folder
}

#[test]
fn a_set_stopped_after_any_game_keeps_it_and_ends_with_the_same_bytes() {
    let whole = files(make(&sieved()).0);
    for games in 0..=20 {
        let folder = stopped_after(games, &sieved());
        let mut run = Run::resume(folder.path(), &Registry::built_in(), &two_workers()).unwrap();
        assert_eq!(run.remaining(), games..20);
        run.play(&two_workers(), |_| {}).unwrap();
        assert_eq!(files(&folder), whole, "after {games}");
    }
}

#[test]
fn what_is_damaged_is_made_again() {
    let whole = files(make(&sieved()).0);
    for (games, file) in
        [(20, "positions/train/00001.npy"), (14, "games/train/00002.npy"), (14, "pending.journal")]
    {
        let folder = stopped_after(games, &sieved());
        let bytes = fs::read(folder.path().join(file)).unwrap();
        fs::write(folder.path().join(file), &bytes[..bytes.len() / 2]).unwrap();
        fs::write(folder.path().join("games/train/.flankbench-abc.tmp"), "half a shard").unwrap();
        resume(&folder).unwrap();
        assert_eq!(files(&folder), whole, "{file}");
    }
}

#[test]
fn a_change_to_the_seed_the_openings_or_a_players_file_is_refused() {
    let inputs = tempfile::tempdir().unwrap();
    let (openings, weights) = (inputs.path().join("openings.txt"), inputs.path().join("weights.txt"));
    let plan = plan(json!({"players": ["positional:weights=weights.txt"], "games": 9, "shard_games": 2,
        "openings": "openings.txt", "random_moves": 4, "folder": inputs.path()}));
    for (from, to, cause) in [
        ("d6", "f6", "openings have changed"),
        ("7", "8", "weights.txt has changed"),
        ("\"seed\": 1", "\"seed\": 2", "differently"),
    ] {
        fs::write(&openings, "f5d6\n").unwrap();
        fs::write(&weights, "7 1 1 1 1 1 1 7\n".repeat(8)).unwrap();
        let folder = stopped_after(5, &plan);
        let file = match from {
            "d6" => openings.clone(),
            "7" => weights.clone(),
            _ => folder.path().join("manifest.json"),
        };
        fs::write(&file, fs::read_to_string(&file).unwrap().replace(from, to)).unwrap();
        let before = files(&folder);
        let error = resume(&folder).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
        assert_eq!(files(&folder), before);
    }
}
