//! Other programs' game files, through every command that reads them.

use crate::shell::{Shell, project_file};

fn file(name: &str) -> String {
    project_file(&format!("harness/formats/tests/inputs/files/{name}"))
}

#[test]
fn every_file_converts_to_every_format_with_all_its_games() {
    let shell = Shell::new();
    for (name, games, finished) in [
        ("ggf-no-result.ggf", 2, 0),
        ("result-against-board.ggf", 1, 1),
        ("obf-end-mark.obf", 2, 0),
        ("pgn-variant-xot.pgn", 1, 1),
        ("transcript-plus-score.txt", 2, 2),
        ("transcript-result.txt", 3, 0),
        ("board-and-score.txt", 3, 0),
        ("board-semicolon-moves.txt", 1, 1),
        ("board-spelling.txt", 1, 0),
        ("named-openings.txt", 3, 0),
        ("sgf.sgf", 1, 0),
        ("quest.json", 1, 0),
    ] {
        let mut input = file(name);
        for extension in ["sgf", "ggf", "pgn", "csv", "jsonl", "txt"] {
            let output = format!("{name}-out.{extension}");
            let done = shell.json(&format!("convert {input} {output}"));
            assert_eq!([&done["games"], &done["finished"]], [games, finished], "{input}");
            input = output;
        }
    }
}

#[test]
fn ratings_take_only_results_that_are_true() {
    let shell = Shell::new();
    shell.fails(&format!("rate {}", file("ggf-no-result.ggf")), 2, "no game has a result");
    let rated = shell.json(&format!("rate {}", file("result-against-board.ggf")));
    assert!(rated["black"]["wins"] == 1 && rated["warnings"].to_string().contains("so the board counts"));
    let rated = shell.json(&format!("rate {}", file("wthor-names/WTH_2019.wtb")));
    assert!(["Quillon", "Marrow"].iter().all(|name| rated["ratings"].to_string().contains(name)));
}

#[test]
fn the_solver_agrees_with_the_scores_in_the_files() {
    let shell = Shell::new();
    let suite = shell.json(&format!("solve {}", file("obf-end-mark.obf")));
    assert_eq!([&suite["checked"], &suite["wrong"]], [2, 0]);
    assert_eq!(
        shell.json(&format!("analyze {} --player greedy", file("obf-end-mark.obf")))["position_count"],
        2
    );
    let solved = shell.json(&format!("solve {}", file("board-and-score.txt")));
    assert_eq!([0, 1, 2].map(|at| &solved["positions"][at]["score"]), [16, 30, 22]);
}

#[test]
fn only_commands_that_have_the_option_ask_for_it() {
    let shell = Shell::new();
    let ambiguous = file("pgn-white-first.pgn");
    shell.json(&format!("show {ambiguous}"));
    shell.json(&format!("solve {ambiguous}"));
    shell.json(&format!("analyze {ambiguous}"));
    shell.json(&format!("match greedy random --pairs 1 --openings {ambiguous}"));
    let set = shell.json(&format!("dataset {ambiguous} {} --out set", file("pgn-variant-xot.pgn")));
    assert_eq!(set["games"], 1);
    for command in [format!("rate {ambiguous}"), format!("convert {ambiguous} out.ggf")] {
        shell.fails(&command, 2, "--first-is");
        shell.json(&format!("{command} --first-is white"));
    }
}

#[test]
fn named_openings_give_the_games_of_bare_ones() {
    let shell = Shell::new();
    shell.write("bare.txt", "c4c3e6d6\nc4c3e6d6c2f7\nd3c3c4c5c6e6c2\n");
    shell.json("match greedy random --pairs 3 --out bare --openings bare.txt");
    shell.json(&format!(
        "match greedy random --pairs 3 --out named --openings {}",
        file("named-openings.txt")
    ));
    assert_eq!(shell.read("named/games.csv"), shell.read("bare/games.csv"));
}
