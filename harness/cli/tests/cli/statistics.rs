//! Errors that rest on openings, forfeits, and the options around them.

use serde_json::{Value, json};

use crate::shell::Shell;

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap_or_else(|| panic!("{value} is no number"))
}

/// A shell with `short.txt`, a list of this many openings.
fn with_list(count: usize) -> Shell {
    let shell = Shell::new();
    shell.write("short.txt", shell.run(&format!("openings --count {count} --judge stability")).stdout);
    shell
}

#[test]
fn going_round_a_short_list_is_worth_less_than_new_openings() {
    let shell = with_list(10);
    let command = "match stability:depth=2 stability --pairs 600";
    let long = shell.json(command);
    let short = shell.json(&format!("{command} --openings short.txt --out run"));
    assert_eq!([&long["effective_pairs"], &short["distinct_openings"]], [600, 10]);
    assert!(number(&short["effective_pairs"]) < number(&short["distinct_pairs"]) / 2.0, "{short}");
    assert!(number(&short["disc_margin_95"]) > 1.5 * number(&long["disc_margin_95"]), "{short}");
    assert!(short["warnings"].to_string().contains("the 10 different openings"));

    let lost = |file: &str| {
        let player = &shell.json(&format!("analyze {file} --empties 6"))["players"][0];
        [&player["discs_lost_per_move"], &player["discs_lost_per_move_95"]].map(number)
    };
    shell.json("convert run unnamed.ggf");
    let [by_opening, by_game] = [lost("run"), lost("unnamed.ggf")];
    assert!(by_opening[0] == by_game[0] && by_opening[1] > 1.5 * by_game[1], "{by_opening:?} {by_game:?}");
}

#[test]
fn rate_gives_a_run_the_errors_that_it_printed_whatever_the_order_of_the_games() {
    let shell = with_list(12);
    let played = shell
        .json("tournament mobility stability stability:exact=4 --pairs 30 --openings short.txt --out run");
    let games = shell.read("run/games.csv");
    let (header, rows) = games.split_once('\n').unwrap();
    shell
        .write("reversed.csv", [header].into_iter().chain(rows.lines().rev()).collect::<Vec<_>>().join("\n"));
    let rated = shell.json("rate run");
    assert_eq!(rated["ratings"], shell.json("rate reversed.csv")["ratings"]);
    for at in 0..3 {
        let [played, rated] = [&played, &rated].map(|json| number(&json["ratings"][at]["elo_95"]));
        assert!((played - rated).abs() < 1e-6, "{played} and {rated}");
    }
}

#[test]
fn one_position_gets_its_figure_with_a_remark() {
    let shell = Shell::new();
    shell.write("first-moves.txt", "f5\nd3\nc4\ne6\n");
    for openings in ["none", "first-moves.txt"] {
        let out = format!("run-{openings}");
        let played =
            shell.json(&format!("match mobility random --pairs 200 --openings {openings} --out {out}"));
        assert!(number(&played["elo_95"]) < 50.0, "{played}");
        for json in
            [played, shell.json(&format!("rate {out}")), shell.json(&format!("analyze {out} --empties 4"))]
        {
            assert!(json["warnings"].to_string().contains("that position alone"), "{json}");
        }
    }
}

#[test]
fn a_test_that_has_used_up_its_openings_says_so() {
    let output = with_list(20).run("sprt stability:exact=4 stability --elo0 0 --elo1 2 --openings short.txt");
    assert!(
        output.code == Some(3) && output.stdout.contains("undecided: it needs more openings"),
        "{output:?}"
    );
}

#[test]
fn the_anchor_takes_any_rating() {
    let shell = Shell::new();
    let command = "tournament random greedy mobility --pairs 30 --anchor random";
    let plain = shell.json(&format!("{command} --out plain"));
    assert!(!shell.read("plain/manifest.json").contains("anchor_elo"));
    let moved = shell.json(&format!("{command} --anchor-elo -1500.5 --out moved"));
    for json in
        [moved, shell.json("resume moved"), shell.json("rate plain --anchor random --anchor-elo -1500.5")]
    {
        for at in 0..3 {
            for (field, shift) in [("elo", -1500.5), ("lower", -1500.5), ("elo_95", 0.0)] {
                let [moved, plain] = [&json, &plain].map(|json| number(&json["ratings"][at][field]));
                assert!((moved - plain - shift).abs() < 1e-6, "{json}");
            }
        }
    }
    shell.fails("rate plain --anchor-elo 5", 2, "--anchor");
    shell.fails("rate plain --anchor random --anchor-elo nan", 2, "must lie between");
}

#[test]
fn stats_takes_games_that_were_not_played_in_pairs() {
    let shell = Shell::new();
    let answer = shell.json("stats --games 600,0,400");
    let elo = |score: f64| -400.0 * (1.0 / score - 1.0).log10();
    let error = 1.959_964 * (0.24_f64 / 1000.0).sqrt();
    assert!((number(&answer["elo"]) - elo(0.6)).abs() < 0.01);
    assert!((number(&answer["elo_95"]) - (elo(0.6 + error) - elo(0.6 - error)) / 2.0).abs() < 0.01);
    assert_eq!(answer["games"], json!(1000));
    shell.fails("stats --games 1,2", 2, "wins, draws and losses");
    shell.fails("stats --games 1,2,3 --pairs 1,2,3,4,5", 2, "cannot be used with");
}

/// A GTP engine that dies at its first move.
#[cfg(unix)]
fn crashing(shell: &Shell) -> &'static str {
    shell.write(
        "crash.sh",
        "while read -r word rest && [ \"$word\" != genmove ]; do printf '=\\n\\n'; done\n",
    );
    "'gtp:cmd=sh crash.sh'"
}

#[cfg(unix)]
#[test]
fn too_many_forfeits_of_the_first_player_fail_any_run_for_good() {
    let shell = Shell::new();
    let engine = crashing(&shell);
    for command in ["match", "tournament", "sprt"] {
        let failed =
            shell.json_with_code(&format!("{command} {engine} random --max-forfeits 4 --out {command}"), 1);
        assert_eq!([&failed["forfeits"], &failed["too_many_forfeits"]], [&json!(6), &json!(true)]);
        assert_eq!(shell.json_with_code(&format!("resume {command}"), 1)["games"], 6);
    }
    shell.json(&format!("match {engine} random --pairs 2 --max-forfeits 4"));
    shell.json(&format!("match random {engine} --pairs 2 --max-forfeits 0"));
}

#[cfg(unix)]
#[test]
fn the_printed_counts_give_the_printed_ratio_whoever_forfeits() {
    let shell = Shell::new();
    let engine = crashing(&shell);
    for (players, code) in [(format!("random {engine}"), 3), (format!("{engine} random"), 1)] {
        let test = shell.json_with_code(&format!("sprt {players} --elo0 -50 --elo1 0"), code);
        let again = shell.json(&format!("stats --pairs {} --elo0 -50 --elo1 0", test["pair_counts"]));
        assert_eq!(again["llr_logistic"], test["llr"]);
    }
}

#[test]
fn results_written_for_ordo_keep_their_openings() {
    let shell = Shell::new();
    let list = shell.run("openings --count 10 --judge greedy --balance 9").stdout;
    shell.write("ten.txt", list);
    shell.json("match stability:depth=2 stability --pairs 100 --openings ten.txt --out run");
    let error = |line: &str| {
        shell.json(&format!("rate {line} --anchor stability"))["ratings"][0]["elo_95"].as_f64().unwrap()
    };
    let of_run = error("run --pgn results.pgn");
    assert!((error("results.pgn") / of_run - 1.0).abs() < 0.15);
}

#[test]
fn points_beside_white_first_are_the_first_players_only_if_that_is_said() {
    let shell = Shell::new();
    shell.write("chess.csv", "white,black,score\nA,B,1\nB,A,0\nA,B,0\nA,B,1\n");
    shell.fails("rate chess.csv --score-is points", 2, "--first-is");
    for (first, best) in [("white", "A"), ("black", "B")] {
        let rated = shell.json(&format!("rate chess.csv --score-is points --first-is {first}"));
        assert_eq!(rated["ratings"][0]["player"], best);
    }
}

#[test]
fn analyze_keeps_namesakes_apart_and_rate_warns_of_different_boards() {
    let shell = Shell::new();
    shell.json("match greedy:name=new random --pairs 2 --out monday");
    shell.json("match mobility:name=new random --pairs 2 --out tuesday");
    assert_eq!(shell.json("analyze monday tuesday --empties 4")["players"].as_array().unwrap().len(), 3);
    shell.json("match greedy:name=new random --pairs 2 --variant 6x6 --out small");
    assert!(shell.run("rate monday small").stderr.contains("different boards (6x6, othello)"));
}

#[test]
fn a_log_of_an_engine_is_not_added_to_a_file_of_games() {
    let shell = Shell::new();
    shell.json("match greedy random --pairs 1 --out run");
    shell.fails("match gtp:cmd=engine,log=run/games.csv random", 2, "holds something else");
}
