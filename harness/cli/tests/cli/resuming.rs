use std::{fs, path::Path};

use flankbench::players::Luck;

use crate::shell::{Shell, wait_until};

const TOURNAMENT: &str = "tournament random mobility:depth=2 mcts:playouts=8 --pairs 400";
const TEST: &str = "sprt stability:depth=2 stability --elo0 0 --elo1 1";

fn length(shell: &Shell, file: &str) -> usize {
    shell.path(file).metadata().map_or(0, |file| file.len() as usize)
}

fn assert_same(shell: &Shell, run: &str) {
    for file in ["games.csv", "ratings.csv"] {
        assert!(
            shell.read(&format!("{run}/{file}")) == shell.read(&format!("whole/{file}")),
            "{run}/{file} differs"
        );
    }
}

#[test]
fn a_run_killed_at_many_random_points_writes_the_same_bytes_as_an_unbroken_one() {
    for command in [TOURNAMENT, TEST] {
        let (shell, mut luck) = (Shell::new(), Luck::new(1, "kills"));
        let whole = shell.json(&format!("{command} --out whole"));
        let mut marks = [0; 12].map(|_| luck.below(length(&shell, "whole/games.csv") as u32) as usize);
        marks.sort_unstable();
        for (at, mark) in [0].into_iter().chain(marks).enumerate() {
            let line = if at == 0 { format!("{command} --out broken") } else { "resume broken".into() };
            let mut child = shell.spawn(&format!("{line} --threads {}", 1 + at % 3));
            wait_until(|| {
                shell.path("broken/manifest.json").exists() && length(&shell, "broken/games.csv") >= mark
            });
            child.kill().and_then(|()| child.wait()).unwrap();
        }
        let resumed = shell.json("resume broken");
        assert_same(&shell, "broken");
        assert_eq!(
            [&resumed["verdict"], &resumed["llr"], &resumed["games"]],
            [&whole["verdict"], &whole["llr"], &whole["games"]]
        );
    }
}

#[test]
fn a_file_cut_off_at_any_byte_of_a_pair_is_mended() {
    let shell = Shell::new();
    shell.json("match random greedy --pairs 3 --variant 4x4 --out whole");
    shell.json("match random greedy --pairs 3 --variant 4x4 --out cut");
    let games = shell.read("whole/games.csv");
    for length in games.match_indices('\n').nth(4).unwrap().0..games.len() {
        shell.write("cut/games.csv", &games[..length]);
        shell.json("resume cut");
        assert_same(&shell, "cut");
    }
}

#[cfg(unix)]
#[test]
fn ctrl_c_keeps_what_is_finished_and_a_second_writer_is_refused() {
    let shell = Shell::new();
    let mut child = shell.spawn("match mobility:depth=3 random --pairs 1000000 --out run");
    wait_until(|| length(&shell, "run/games.csv") > 5000);
    shell.fails("resume run", 4, "another flankbench is writing");
    crate::shell::interrupt(&child);
    assert_eq!(child.wait().unwrap().code(), Some(130));
    let games = shell.read("run/games.csv");
    shell.json(&format!("match mobility:depth=3 random --pairs {} --out whole", games.lines().count() / 2));
    assert_same(&shell, "run");
}

#[cfg(unix)]
#[test]
fn a_run_that_cannot_write_more_ends_with_code_4_and_resumes() {
    let shell = Shell::new();
    shell.json(&format!("{TOURNAMENT} --openings none --out whole"));
    // A limit on the size of files fails a write half-way, as a full disk does.
    let script = format!("trap '' XFSZ; ulimit -f 100; exec \"$0\" {TOURNAMENT} --openings none --out full");
    let output = std::process::Command::new("sh")
        .args(["-c", &script, crate::shell::FLANKBENCH])
        .current_dir(shell.path(""))
        .output()
        .unwrap();
    assert_eq!(output.status.code(), Some(4));
    assert!(String::from_utf8_lossy(&output.stderr).contains("flankbench resume full"));
    shell.json("resume full");
    assert_same(&shell, "full");
}

#[test]
fn a_finished_run_can_be_extended_but_not_changed() {
    let shell = Shell::new();
    shell.write("weights.txt", "1 2 3 4 5 6 7 8\n".repeat(8));
    let command = "tournament random greedy positional:weights=weights.txt";
    shell.json(&format!("{command} --pairs 50 --out whole"));
    shell.json(&format!("{command} --pairs 20 --out run"));
    shell.fails("resume run --seed 2", 2, "seed was 1 and is now 2");
    shell.fails("resume run --pairs 10", 2, "pairs was 20 and is now 10");
    shell.fails(&format!("{command} --gauntlet --out run"), 2, "gauntlet was false and is now true");
    shell.json("resume run --pairs 50");
    assert_same(&shell, "run");
    shell.write("weights.txt", "8 7 6 5 4 3 2 1\n".repeat(8));
    shell.fails("resume run --pairs 60", 2, "weights.txt has changed");
}

#[test]
fn a_run_folder_and_an_experiment_of_version_1_still_give_their_games() {
    let (shell, frozen) = (Shell::new(), Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/frozen/run-1"));
    for file in fs::read_dir(frozen).unwrap().map(Result::unwrap) {
        shell.write(&format!("run/{}", file.file_name().to_str().unwrap()), fs::read(file.path()).unwrap());
    }
    let (games, ratings) = (shell.read("run/games.csv"), shell.read("run/ratings.csv"));
    shell.json("report run");
    // The stored errors took the pairs from one opening for independent, so only the ratings must stay.
    let without_errors = |table: &str| -> Vec<String> {
        table.lines().map(|row| row.rsplitn(6, ',').last().unwrap().to_owned()).collect()
    };
    assert_eq!(without_errors(&shell.read("run/ratings.csv")), without_errors(&ratings));
    assert!(shell.path("run/cost.svg").exists() && shell.path("run/perft.svg").exists());
    assert_eq!(shell.json("replay run 5")["identical"], true);
    shell.write("lines.txt", "f5d6\nf5f6\nf5f4\n");
    shell.write("experiment.toml", shell.read("run/experiment.toml"));
    shell.json("run experiment.toml --pairs 6 --out whole");
    shell.json("resume run --pairs 6");
    assert_same(&shell, "run");
    assert!(shell.read("run/games.csv").starts_with(&games));

    shell.write(
        "run/manifest.json",
        shell.read("run/manifest.json").replace("\"format_version\": 1", "\"format_version\": 99"),
    );
    shell.fails("report run", 2, "needs a newer flankbench");
}

#[test]
fn a_resumed_tournament_leaves_no_stale_chart_or_temporary_file_and_has_a_summary() {
    let shell = Shell::new();
    shell.json("tournament random greedy mobility --pairs 2 --out run --png");
    let picture = fs::read(shell.path("run/elo.png")).unwrap();
    for left in ["elo-2.svg", ".flankbench-abc.tmp", "logs/.flankbench-def.tmp", "mine.svg"] {
        shell.write(&format!("run/{left}"), "");
    }
    shell.json("resume run --pairs 30");
    assert_ne!(fs::read(shell.path("run/elo.png")).unwrap(), picture);
    for gone in ["elo-2.svg", ".flankbench-abc.tmp", "logs/.flankbench-def.tmp"] {
        assert!(!shell.path("run").join(gone).exists(), "{gone}");
    }
    assert!(shell.path("run/mine.svg").exists());
    let summary = shell.read("run/summary.md");
    assert!(summary.starts_with("### Tournament") && summary.contains("| mobility | "), "{summary}");
}

#[test]
fn the_experiment_in_a_run_folder_finds_its_files_where_the_run_did() {
    let shell = Shell::new();
    shell.write("lists/mine.txt", "f5d6\nf5f6\nf5f4\n");
    shell.write("weights.txt", "1 2 3 4 4 3 2 1\n".repeat(8));
    shell.json("match positional:weights=weights.txt random --openings lists/mine.txt --pairs 3 --out first");
    shell.json("run first/experiment.toml --out second");
    assert_eq!(shell.read("second/games.csv"), shell.read("first/games.csv"));

    let edited = shell.read("second/experiment.toml").replace("weights.txt", "other.txt");
    shell.write("second/experiment.toml", edited.replace("lists/mine.txt", "openings.txt"));
    shell.write("second/other.txt", "4 3 2 1 1 2 3 4\n".repeat(8));
    shell.json("run second/experiment.toml --out third");
}
