//! Clocks, wherever games are played.

use crate::shell::Shell;

const LATE_POSITION: &str =
    "e6d6c5b6c4f6e7c3c6d8e8c7b3b4b5f4b7f8f3a7g6f7a8g7g8h7g4g3a6a4h3a2e3g5a3d3a1g2h6h5h2h4h1f2f1h8d2d7c8";

#[test]
fn every_job_takes_a_clock_and_says_how_each_player_on_it_used_it() {
    let shell = Shell::new();
    shell.write("suite.txt", LATE_POSITION);
    for (job, on_the_clock) in [
        ("match greedy:depth=1 random --pairs 1", 2),
        ("selfplay greedy:depth=1 --teacher mobility --games 1", 1),
        ("tune positional:depth=1 --param temperature=1:0:2 --pairs 8", 2),
        ("ladder greedy:depth=1 --pairs 2", 1),
        ("baseline save timed greedy:depth=1 --opponent random --pairs 2", 1),
        ("analyze suite.txt --player greedy:depth=1", 1),
    ] {
        let answer = shell.json(&format!("{job} --game-time 5000 --increment 1"));
        let clocks = answer["clocks"].as_array().unwrap_or_else(|| panic!("{job}: {answer}"));
        assert_eq!(clocks.len(), on_the_clock, "{job}");
        assert!(
            clocks[0]["closest_call"].as_f64() > Some(100.0) && clocks[0]["overruns"] == 0,
            "{job}: {answer}"
        );
        assert!(answer["warnings"].to_string().contains("of its time"), "{job}: {answer}");
    }
    let check = shell.json("baseline check timed --ignore-speed");
    assert_eq!(check["baselines"][0]["clocks"][0]["player"], "greedy:depth=1");
}

#[test]
fn time_odds_are_kept_through_a_resume_and_shown_in_every_summary() {
    let shell = Shell::new();
    shell.json("match greedy:depth=1,move_time=900,name=rich random --move-time 300 --pairs 1 --out run");
    let resumed = shell.json("resume run --pairs 2");
    let calls = [0, 1].map(|player| resumed["clocks"][player]["closest_call"].as_f64().unwrap());
    assert!(calls[0] > 600.0 && (100.0..=300.0).contains(&calls[1]), "{calls:?}");
    shell.json("report run");
    for file in ["run/summary.md", "run/report.html"] {
        assert!(shell.read(file).contains("by rich; closest call"), "{file}");
    }
}

#[test]
#[cfg(unix)]
fn a_move_that_comes_too_late_on_a_suite_counts_as_the_worst() {
    let shell = Shell::new();
    shell.write("suite.txt", LATE_POSITION);
    let moves = &shell.json("solve suite.txt --all")["positions"][0]["moves"];
    let scores =
        Vec::from_iter(moves.as_array().unwrap().iter().map(|scored| scored["score"].as_i64().unwrap()));
    let worst_loss = scores.iter().max().unwrap() - scores.iter().min().unwrap();
    assert!(worst_loss > 0);
    shell.write("slow.sh", "while read -r word rest; do [ $word = genmove ] || printf '=\\n\\n'; done\n");
    let slow = "'gtp:cmd=sh slow.sh,name=slow,tell_time=no,startup=1'";
    let answer = shell.json(&format!("analyze suite.txt --player {slow} --move-time 0.05 --out out"));
    assert_eq!(answer["players"][0]["discs_lost"], worst_loss);
    assert_eq!(answer["clocks"][0]["overruns"], 1);
    assert!(shell.read("out/logs/game-0.log").contains("genmove"));
}
