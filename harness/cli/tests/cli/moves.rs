//! The record of every move.

use flankbench::{
    board::{Game, Variant},
    players::Luck,
};
use serde_json::Value;

use crate::{
    minimax::minimax,
    shell::{FLANKBENCH, Shell, wait_until},
};

const HEADER: &str = "game,ply,player,move,eval,depth,nodes,seconds,time_left";
const EVAL: usize = 4;
const SECONDS: usize = 7;

/// The cells of a table, without the commas in names.
fn table(shell: &Shell, file: &str) -> Vec<Vec<String>> {
    let text = shell.read(file);
    let pieces = text.split('"').zip([",", ""].iter().cycle());
    let text = String::from_iter(pieces.map(|(piece, comma)| piece.replace(',', comma)));
    text.lines().skip(1).map(|row| row.split(',').map(str::to_owned).collect()).collect()
}

/// The rows of a run's `moves.csv`, which must be each move after each opening, once and in order.
fn moves(shell: &Shell, run: &str) -> Vec<Vec<String>> {
    assert_eq!(shell.read(&format!("{run}/moves.csv")).lines().next(), Some(HEADER));
    let mut expected = Vec::new();
    for row in table(shell, &format!("{run}/games.csv")) {
        let game = Game::parse(&row[5], Variant::Othello).unwrap();
        for (ply, step) in game.steps().enumerate().skip(row[4].len() / 2) {
            let player = &row[2 + step.board.to_move() as usize];
            expected.push(format!("{},{ply},{player},{}", row[0], step.square));
        }
    }
    let rows = table(shell, &format!("{run}/moves.csv"));
    assert!(rows.iter().map(|row| row[..EVAL].join(",")).eq(expected), "{run} has other moves");
    rows
}

fn timeless(shell: &Shell, run: &str) -> Vec<String> {
    moves(shell, run).iter().map(|row| row[..SECONDS].join(",")).collect()
}

fn served(player: &str, protocol: &str, name: &str) -> String {
    let command = shell_words::join([FLANKBENCH, "engine", player, "--protocol", protocol]);
    shell_words::quote(&format!("{protocol}:cmd={command},name={name}")).into_owned()
}

fn number(cell: &str) -> f64 {
    cell.parse().unwrap()
}

#[test]
fn each_player_gives_what_it_knows_and_the_games_do_not_change() {
    let shell = Shell::new();
    let run = "tournament random mcts:playouts=20 mobility:depth=2,exact=6,name=exact --pairs 3";
    let summary = shell.json(&format!("{run} --record-moves --out with"));
    assert_eq!(shell.json(&format!("{run} --out without"))["phases"], Value::Null);
    assert!(!shell.path("without/moves.csv").exists());
    assert_eq!(shell.read("with/games.csv"), shell.read("without/games.csv"));

    let games = table(&shell, "with/games.csv");
    let rows = moves(&shell, "with");
    for row in &rows {
        let known = Vec::from_iter(row[EVAL..].iter().map(|cell| !cell.is_empty()));
        assert_eq!(
            known,
            [row[2] != "random", row[2] == "exact", row[2] != "random", true, false],
            "{row:?}"
        );
        let ply = number(&row[1]) as usize;
        if row[2] == "exact" && ply >= 54 {
            let game = Game::parse(&games[number(&row[0]) as usize][5][..2 * ply], Variant::Othello).unwrap();
            assert_eq!([&*row[EVAL], &row[5]], [minimax(game.board()).to_string(), (60 - ply).to_string()]);
        } else if row[2] == "exact" {
            assert_eq!(row[5], "2");
        }
    }

    assert_eq!(summary["phases"].as_array().unwrap().len(), 9);
    for phase in summary["phases"].as_array().unwrap() {
        let empties = phase["fewest_empties"].as_f64().unwrap()..=phase["most_empties"].as_f64().unwrap();
        let is_in =
            |row: &&Vec<String>| phase["player"] == row[2] && empties.contains(&(60.0 - number(&row[1])));
        let rows = Vec::from_iter(rows.iter().filter(is_in));
        assert_eq!(phase["moves"], rows.len());
        for (field, column) in [("depth", 5), ("nodes", 6), ("seconds", SECONDS)] {
            let sum: Option<f64> = rows.iter().map(|row| row[column].parse::<f64>().ok()).sum();
            let errors =
                sum.zip(phase[field].as_f64()).map(|(sum, mean)| mean * rows.len() as f64 / sum - 1.0);
            assert!(
                errors.map_or(sum.is_none() && phase[field].is_null(), |error| error.abs() < 1e-9),
                "{phase}"
            );
        }
    }
    let text = shell.run(&format!("{run} --record-moves")).stdout;
    let row = text.lines().find(|line| line.starts_with("exact") && line.contains("60 to 45")).unwrap();
    assert_eq!(row.split_whitespace().nth(6), Some("2.0"), "{text}");
    assert_eq!(shell.json("resume with")["phases"], summary["phases"]);
}

#[test]
fn a_served_player_gives_the_figures_of_the_built_in_one_over_each_protocol() {
    let shell = Shell::new();
    let player = "stability:ties=first";
    let figures = |first: &str, run: &str| {
        shell.json(&format!("match {first} random --pairs 2 --out {run}"));
        let read = |row: Vec<String>| (row[EVAL].parse::<f64>().ok(), row[5..SECONDS].join(","));
        Vec::from_iter(moves(&shell, run).into_iter().map(read))
    };
    let own = figures(&format!("{player},name=it --record-moves"), "own");
    for protocol in ["gtp", "nboard"] {
        let told = figures(&served(player, protocol, "it"), protocol);
        assert_eq!(told.len(), own.len());
        for (told, own) in told.iter().zip(&own) {
            let is_near = told.0.zip(own.0).map_or(told.0 == own.0, |(told, own)| (told - own).abs() < 0.006);
            assert!(is_near && told.1 == own.1, "{protocol}: {told:?} for {own:?}");
        }
    }
}

#[test]
fn a_clock_turns_the_record_on_and_its_times_add_up() {
    let shell = Shell::new();
    let run = "match greedy:depth=1 random --pairs 1 --game-time 100 --increment 2";
    shell.json(&format!("{run} --out run"));
    let mut left = 100.0;
    for row in moves(&shell, "run").iter().filter(|row| row[0] == "0" && row[2] == "random") {
        left -= number(&row[SECONDS]);
        assert!((number(&row[8]) - left).abs() < 1e-7, "{row:?}");
        left += 2.0;
    }
    assert!(left > 110.0);
    shell.json(&format!("{run} --no-record-moves --out off"));
    assert!(!shell.path("off/moves.csv").exists());

    // A folder from before the record has it from the next game on.
    std::fs::remove_file(shell.path("run/moves.csv")).unwrap();
    shell.json("resume run --pairs 2");
    assert_eq!(table(&shell, "run/moves.csv")[0][..2], ["2", "8"]);

    shell.json("ladder random --pairs 2 --move-time 10 --out placed");
    shell.json("resume placed --pairs 3");
    assert!(moves(&shell, "placed").iter().any(|row| row[0] == "5"));
}

#[cfg(unix)]
#[test]
fn a_move_that_forfeits_has_no_row() {
    let shell = Shell::new();
    shell.write(
        "bad.sh",
        "while read word rest; do [ $word = genmove ] && word='= d4' || word==; echo \"$word\"; echo; done",
    );
    assert_eq!(shell.json("match 'gtp:cmd=sh bad.sh' random --pairs 1 --out run")["forfeits"], 2);
    assert_eq!(moves(&shell, "run").len(), 1);
}

#[test]
fn no_row_is_lost_or_doubled_by_kills_and_an_extension_or_played_beyond_a_verdict() {
    let shell = Shell::new();
    let run = "match mobility:depth=2 mcts:playouts=4 --record-moves";
    shell.json(&format!("{run} --pairs 150 --out whole"));
    let length = |run: &str| shell.path(run).join("moves.csv").metadata().map_or(0, |file| file.len() as u32);
    let mut luck = Luck::new(1, "kills");
    let mut marks = [0; 6].map(|_| 1 + luck.below(length("whole") / 2));
    marks.sort_unstable();
    for (at, mark) in marks.into_iter().enumerate() {
        let line = if at == 0 { format!("{run} --pairs 100 --out broken") } else { "resume broken".into() };
        let mut child = shell.spawn(&format!("{line} --threads {}", 1 + at % 3));
        wait_until(|| length("broken") >= mark);
        child.kill().and_then(|()| child.wait()).unwrap();
    }
    shell.json("resume broken --pairs 150");
    assert!(timeless(&shell, "broken") == timeless(&shell, "whole"));

    shell.json("sprt mobility:depth=2 random --elo0 0 --elo1 50 --record-moves --out test");
    assert!(!moves(&shell, "test").is_empty());
}

#[test]
fn a_record_that_was_cut_off_or_saved_by_a_spreadsheet_is_mended() {
    let shell = Shell::new();
    shell.write("run.toml", "players = ['greedy', 'random']\npairs = 2\nrecord_moves = true\n");
    shell.json("run run.toml --out run");
    let whole = timeless(&shell, "run");
    let [games, rows] = ["run/games.csv", "run/moves.csv"].map(|file| shell.read(file));
    let first_pair = String::from_iter(games.split_inclusive('\n').take(3));
    let second_pair = rows.find("\n2,").unwrap() + 1;
    let saved = rows.replace(',', ";").replace('.', ",").replace('\n', "\r\n");
    let cuts = (0..45).step_by(4).map(|more| &rows[..second_pair + more]);
    for damaged in cuts.chain([&*rows, &saved]) {
        shell.write("run/games.csv", &first_pair);
        shell.write("run/moves.csv", damaged);
        shell.json("resume run");
        assert!(timeless(&shell, "run") == whole, "{damaged}");
        assert!(shell.read("run/moves.csv").starts_with(&rows[..second_pair]));
    }

    let sorted = String::from_iter(
        [HEADER].into_iter().chain(rows[HEADER.len() + 1..].lines().rev()).flat_map(|row| [row, "\n"]),
    );
    shell.write("run/moves.csv", &sorted);
    shell.fails("resume run --pairs 3", 2, "sort them by game and ply again");
    assert_eq!(shell.read("run/moves.csv"), sorted);
}
