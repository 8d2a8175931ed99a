use std::collections::HashSet;

use flankbench::board::{Game, Variant};
use serde_json::json;

use crate::shell::Shell;

const LEVEL_GAME: &str = "e6d6c5b6c4f6e7c3c6d8e8c7b3b4b5f4b7f8f3a7g6f7a8g7g8h7g4g3a6a4h3a2e3g5a3d3a1g2h6h5h2h4h1f2f1h8d2d7c8e2e1a5b2c2b1g1f5b8d1c1";

#[test]
fn show_knows_passes_early_ends_and_the_half_disc_rule() {
    let shell = Shell::new();
    let start = shell.json("show start");
    assert_eq!(
        (&start["moves"], &start["to_move"], &start["score"]),
        (&json!(["d3", "c4", "f5", "e6"]), &json!("X"), &json!(null))
    );
    let pass = shell.json("show d3c3b3b2f5a3a1c1");
    assert_eq!(
        (&pass["must_pass"], &pass["to_move"], &pass["finished"]),
        (&json!(true), &json!("X"), &json!(false))
    );
    let wiped = shell.json("show d3c3b3d2e1d6d7e3f4");
    assert_eq!((&wiped["score"], &wiped["black"], &wiped["to_move"]), (&json!(64), &json!(13), &json!(null)));
    assert_eq!(shell.json(&format!("show {LEVEL_GAME}"))["winner"], "draw");
    assert_eq!(shell.json(&format!("show {LEVEL_GAME} --half-disc"))["winner"], "black");
}

#[test]
fn a_position_may_be_a_board_string_a_file_or_standard_input() {
    let shell = Shell::new();
    let expected = shell.json("show f5d6");
    shell.write("game.pgn", "[Black \"a\"]\n[White \"b\"]\n1. F5 D6 *\n");
    assert_eq!(shell.json("show game.pgn"), expected);
    assert_eq!(shell.json(&format!("show '{} X'", expected["board"].as_str().unwrap())), expected);
    assert_eq!(shell.run_with_input("show - --json", "F5 D6\r\n").stdout.trim(), expected.to_string());
    shell.write("two.txt", "f5\nd3\n");
    shell.fails("show two.txt", 2, "two.txt line 2");
    shell.fails("show missing.txt", 2, "missing.txt");
}

#[test]
fn perft_gives_the_reference_counts_on_any_number_of_threads() {
    let shell = Shell::new();
    let rows = flankbench_data::reference::PERFT.lines().skip(1);
    for (row, threads) in rows.zip([1, 2, 3].into_iter().cycle()) {
        let [variant, convention, depth, leaves] = row.split(',').collect::<Vec<_>>()[..] else {
            panic!("{row}")
        };
        if (4..=8).contains(&leaves.len()) {
            let count = shell.json(&format!(
                "perft {depth} --variant {variant} --convention {convention} --threads {threads} --divide"
            ));
            let parts: u64 =
                count["divide"].as_object().unwrap().values().map(|part| part.as_u64().unwrap()).sum();
            assert_eq!([count["leaves"].to_string(), parts.to_string()], [leaves; 2], "{row}");
        }
    }
}

#[test]
fn move_gives_a_legal_move_or_a_forced_pass() {
    let shell = Shell::new();
    assert_eq!(shell.json("move positional:depth=3 d3c3b3b2f5a3")["move"], "a1");
    assert_eq!(shell.json("move mcts:playouts=64 start")["nodes"], 64);
    assert_eq!(shell.json("move greedy d3c3b3b2f5a3a1c1")["move"], "pass");
    shell.fails("move greedy d3c3b3d2e1d6d7e3f4", 2, "the game is over");
}

#[test]
fn players_lists_the_kinds_of_the_contract() {
    let players = Shell::new().json("players");
    let kinds: Vec<_> =
        players["players"].as_array().unwrap().iter().map(|kind| kind["kind"].as_str().unwrap()).collect();
    for kind in ["random", "greedy", "mobility", "positional", "stability", "mcts", "gtp", "nboard"] {
        assert!(kinds.contains(&kind), "{kind}");
    }
}

#[test]
fn openings_differ_up_to_symmetry_and_follow_the_seed_alone() {
    let shell = Shell::new();
    let make = |more: &str| {
        shell.json(&format!("openings --count 200 --judge stability:depth=2 {more}"))["openings"].clone()
    };
    let list = make("--threads 3");
    let games: Vec<_> = list
        .as_array()
        .unwrap()
        .iter()
        .map(|text| Game::parse(text.as_str().unwrap(), Variant::Othello).unwrap())
        .collect();
    assert!(games.iter().all(|game| game.moves().len() == 8));
    assert_eq!(games.iter().map(|game| game.board().canonical()).collect::<HashSet<_>>().len(), 200);
    assert_eq!(list, make("--threads 1 --simd scalar"));
    assert_ne!(list, make("--seed 2"));
    assert!(shell.run("openings --variant 4x4 --count 5000").stderr.contains("ran out"));
}

#[test]
fn bad_arguments_get_a_message_and_code_2() {
    let shell = Shell::new();
    for (line, cause) in [
        ("show f5d6c3d3e6", "move 5 (e6) is not legal after f5d6c3d3"),
        ("show start --variant 9x9", "unknown variant"),
        ("perft 40", "out of reach"),
        ("perft 3 --threads 0", "--threads"),
        ("perft 3 --simd neon", "not available"),
        ("move mobilty start", "did you mean `mobility`?"),
        ("move mobility:dept=3 start", "did you mean `depth`?"),
        ("move mobility:depth=1000 start", "depth must be"),
        ("openings --count 99999999999", "the count must be"),
    ] {
        shell.fails(line, 2, cause);
    }
}

#[test]
fn bench_adds_its_figures_to_a_history_of_version_1() {
    let (shell, old) = (Shell::new(), include_str!("../frozen/history-1.csv"));
    shell.write("history.csv", old);
    let bench = shell.json(
        "bench perft mcts positional solver --variant 4x4 --seconds 0 --history history.csv --label new",
    );
    let results = bench["results"].as_array().unwrap();
    assert!(
        results.len() == 4 && results.iter().all(|figure| figure["value"].as_f64() > Some(0.0)),
        "{bench}"
    );
    let history = shell.read("history.csv");
    assert_eq!(history.strip_prefix(old).unwrap().lines().filter(|row| row.starts_with("1,3,")).count(), 4);
    assert!(shell.read("history.csv.svg").contains("positional"));
    shell.write("notes.csv", "name,value\nmine,1\n");
    shell.fails("bench perft --history notes.csv", 2, "notes.csv");
}

#[test]
fn the_chart_of_a_new_history_replaces_no_chart_of_a_run() {
    let shell = Shell::new();
    shell.json("match greedy random --pairs 2 --out run");
    shell.fails("bench perft-single --seconds 0 --history run/elo", 2, "belongs to the results stored in");
}
