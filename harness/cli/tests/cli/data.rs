use std::time::Duration;

use flankbench::{board::Simd, players::Luck};
use flankbench_needs::needs;
use serde_json::Value;

use crate::shell::{Shell, wait_until};

#[test]
fn a_set_killed_at_random_points_ends_with_the_same_bytes_as_an_unbroken_one() {
    for command in [
        "selfplay random --games 20000 --shard-games 500 --variant 6x6 --format npy",
        "selfplay mobility --games 2000 --shard-games 50 --exact 4 --split 80,10,10 --unique",
    ] {
        let (shell, mut luck) = (Shell::new(), Luck::new(1, "kills"));
        shell.json(&format!("{command} --out whole"));
        let mut marks = [0; 4].map(|_| luck.below(32));
        marks.sort_unstable();
        for (at, (mark, simd)) in
            marks.into_iter().zip(Vec::from_iter(Simd::available()).iter().cycle()).enumerate()
        {
            let line = if at == 0 { format!("{command} --out broken") } else { "resume broken".into() };
            let mut child = shell.spawn(&format!("{line} --threads {} --simd {simd}", 1 + at % 3));
            wait_until(|| shell.path(&format!("broken/games/train/{mark:05}.npy")).exists());
            std::thread::sleep(Duration::from_micros(luck.below(20_000).into()));
            child.kill().and_then(|()| child.wait()).unwrap();
        }
        shell.json("resume broken");
        // The manifest holds the checksums, and a second resume compares them with the files.
        assert!(shell.read("broken/manifest.json") == shell.read("whole/manifest.json"), "{command}");
        assert!(!shell.run("resume broken").stderr.contains("made again"));
    }
}

/// The sets above may be killed before their first save, so this one is too long to finish.
#[test]
fn a_killed_set_goes_on_from_its_saved_shards() {
    let (shell, command) = (Shell::new(), "selfplay stability:depth=3 --shard-games 7 --unique --format npy");
    let shards = |set: &str| {
        let manifest = std::fs::read(shell.path(set).join("manifest.json")).unwrap_or_default();
        let manifest: Value = serde_json::from_slice(&manifest).unwrap_or_default();
        manifest["shards"].as_array().cloned().unwrap_or_default()
    };
    for line in [&format!("{command} --games 300000 --out broken"), "resume broken --simd scalar"] {
        let (saved, mut child) = (shards("broken").len(), shell.spawn(&format!("{line} --threads 1")));
        wait_until(|| shards("broken").len() > saved);
        child.kill().and_then(|()| child.wait()).unwrap();
    }
    shell.json(&format!("{command} --games {} --out whole", 7 * shards("broken").len()));
    assert!(shards("broken") == shards("whole"));
}

#[cfg(unix)]
#[test]
fn ctrl_c_keeps_the_games_of_a_shard_that_is_not_full() {
    let shell = Shell::new();
    let mut child = shell.spawn("selfplay mobility:depth=4 --games 1000000 --out set");
    wait_until(|| shell.path("set/pending.journal").exists());
    shell.fails("resume set", 4, "another flankbench is writing");
    crate::shell::interrupt(&child);
    assert_eq!(child.wait().unwrap().code(), Some(130));
    assert!(shell.read("set/pending.journal").contains(r#""games":{"start":0,"#));
    assert!(shell.json_with_code("verify set", 1)["problems"][0].as_str().unwrap().contains("resume"));
    shell.fails("resume set --seed 2", 2, "seed was 1 and is now 2");
}

#[test]
fn the_commands_print_their_fields_and_write_a_page() {
    let shell = Shell::new();
    let made = shell.json("selfplay random greedy --games 10 --split 0.8,0.2 --random-moves 2-6");
    assert_eq!((&made["games"], &made["splits"]["validation"]["games"]), (&Value::from(10), &Value::from(2)));
    assert!(made["seconds"].is_f64() && made["positions"].as_u64() > Some(400));
    assert_eq!(shell.json("dataset runs/selfplay-1 --format csv --out sheet")["games"], 10);
    assert_eq!(shell.json("verify sheet --out page")["ok"], true);
    assert!(
        shell.read("page/report.html").contains("Duplicates by phase")
            && !shell.read("sheet/report.html").contains("Duplicates by phase")
    );
}

#[needs(FLANKBENCH_RHINO)]
#[test]
fn an_outside_engine_plays_both_sides() {
    let shell = Shell::new();
    let engine = crate::shell::rhino("-b 0 -m 1 -e 1 -w 1");
    let made = shell.json(&format!("selfplay {engine} --games 4 --openings xot --out set"));
    assert_eq!((&made["games"], &made["forfeits"]), (&Value::from(4), &Value::from(0)));
    assert_eq!(shell.json("verify set")["played_again"], 0);
}

#[test]
fn bad_requests_are_refused_before_any_folder_is_made() {
    let shell = Shell::new();
    shell.write("notes/mine.txt", "keep");
    shell.fails("selfplay random --games 1 --out notes", 2, "holds other files");
    shell.fails("verify notes", 2, "no manifest.json");
    shell.fails("dataset absent.wtb", 2, "absent.wtb");
    for (options, cause) in [
        ("--games 0", "from 1 to"),
        ("--games 9 --split 90,20", "add up to 100"),
        ("--games 9 --split nan,5", "add up to 100"),
        ("--games 2 --split 90,5,5", "none for training"),
        ("--games 9 --augment", "choose npy, parquet or csv"),
        ("--games 999999 --format csv", "csv is for up to"),
        ("--games 999999 --shard-games 1", "at most 50000 shards"),
        ("--games 9 --exact 40", "30 empty squares at most"),
        ("--games 9 --random-moves 9-3", "smaller number first"),
        ("--games 9 --random-moves 12 --variant 4x4", "leave nothing to play"),
        ("--games 9 --teacher random", "cannot be a teacher"),
    ] {
        shell.fails(&format!("selfplay random {options}"), 2, cause);
    }
    shell.fails("selfplay gtp:cmd=./absent --games 1", 4, "absent");
    assert!(!shell.path("runs").exists());
}
