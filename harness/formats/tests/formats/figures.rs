//! The figures of moves, in each format that has them.

use std::fs;

use flankbench_board::Variant;
use flankbench_formats::{Detail, MoveFigures, Reader, Record, Result};

use crate::samples::*;

const START: &str = "BO[8 ---------------------------O*------*O--------------------------- *]";

/// The evaluation, depth, nodes, seconds and time left of each move that has any, after its ply.
pub fn listed(record: &Record) -> Vec<String> {
    let list = |(ply, figures): (usize, &MoveFigures)| {
        let MoveFigures { eval, depth, nodes, seconds, time_left, .. } = *figures;
        let cells = [eval, depth.map(f64::from), nodes.map(|nodes| nodes as f64), seconds, time_left];
        format!("{ply}:{}", cells.map(|cell| cell.map_or(String::new(), |cell| cell.to_string())).join(","))
    };
    record.figures.iter().enumerate().filter(|(_, figures)| !figures.is_empty()).map(list).collect()
}

pub fn run() -> Vec<Record> {
    read(path("frozen/moves-1"), Variant::Othello)
}

/// The sample run, with each of its files changed.
fn edited(games: impl Fn(String) -> String, moves: impl Fn(String) -> String) -> Result<Vec<Vec<String>>> {
    let folder = tempfile::tempdir().unwrap();
    let sample = |name| fs::read_to_string(path("frozen/moves-1").join(name)).unwrap();
    fs::write(folder.path().join("games.csv"), games(sample("games.csv"))).unwrap();
    fs::write(folder.path().join("moves.csv"), moves(sample("moves.csv"))).unwrap();
    Reader::open(folder.path(), Variant::Othello)?.map(|record| Ok(listed(&record?))).collect()
}

fn with_lines(order: &'static [usize]) -> impl Fn(String) -> String {
    move |text| order.iter().map(|&line| text.split_inclusive('\n').nth(line).unwrap()).collect()
}

#[test]
fn the_frozen_run_gives_each_game_its_own_rows() {
    let expected = [
        &[
            "2:2.5,6,1234,0.25,9.75",
            "3:-1.125,,,0.000000042,",
            "4:0,6,0,0.5,9.25",
            "5:,4,,1,",
            "6:,,5000000000,9.25,0",
            "7:12,,,,",
            "8:,,,0.01,",
        ][..],
        &[],
        &["8:64,52,7,0.001,3"],
    ];
    assert_eq!(Vec::from_iter(run().iter().map(listed)), expected);
    assert_eq!(edited(with_lines(&[0, 3]), |moves| moves).unwrap(), expected[2..]);
    let by_r = |moves: String| moves.replace(",,", ",NA,").replace('\n', "\r\n");
    assert_eq!(edited(|games| games, by_r).unwrap(), expected);
}

#[test]
fn figures_survive_the_formats_that_hold_them_and_the_others_say_so() {
    let folder = tempfile::tempdir().unwrap();
    for extension in EXTENSIONS {
        let file = folder.path().join("f").with_extension(extension);
        let is_lost =
            write(&file, &run()).iter().any(|loss| loss.detail == Detail::Figures && loss.games == 2);
        let is_kept = read(file, Variant::Othello).iter().map(listed).eq(run().iter().map(listed));
        let holds = ["ggf", "pgn", "jsonl"].contains(&extension);
        assert_eq!((is_kept, is_lost), (holds, !holds), "{extension}");
    }
}

#[test]
fn figures_are_written_as_frozen() {
    for extension in ["ggf", "pgn", "jsonl"] {
        let frozen = fs::read(path("frozen/moves-1/converted").with_extension(extension)).unwrap();
        assert_eq!(String::from_utf8(bytes_of(&run(), extension)), String::from_utf8(frozen));
    }
}

#[test]
fn a_moves_file_that_does_not_fit_its_games_is_refused_at_its_line() {
    let fault = |read: Result<_>| read.unwrap_err().to_string();
    let in_moves = |from: &str, to: &str| fault(edited(|games| games, |moves| moves.replace(from, to)));
    assert!(in_moves("f5", "f6").contains("moves.csv line 4: game 0 of games.csv does not have f6 at ply 4"));
    assert!(in_moves("2,8,", "2,80,").contains("line 9: game 2 of games.csv does not have f4 at ply 80"));
    assert!(in_moves("2.5", "good").contains("line 2: `eval` is `good`, not a number"));
    assert!(in_moves("0.25", "-0.25").contains("line 2: `seconds` is `-0.25`, not a time"));
    assert!(
        fault(edited(|games| games, with_lines(&[0, 1, 1])))
            .contains("line 3: ply 2 of game 0 follows ply 2")
    );
    // The row of a game that is not there must not hide the rows behind it.
    assert!(fault(edited(with_lines(&[0, 1]), with_lines(&[0, 8, 1]))).contains("sort them by game and ply"));
    assert!(
        fault(edited(with_lines(&[0, 3, 1]), |moves| moves))
            .contains("games.csv line 3: game 0 follows game 2")
    );
    assert!(edited(|games| games, |_| "my,notes\n".into()).unwrap().iter().all(Vec::is_empty));
}

#[test]
fn a_clock_in_ggf_gives_the_time_left_and_a_pass_takes_no_place() {
    let moves = "B[d3//1:00]W[c3/-1.5/2]B[b3/x/y]W[b2]B[f5//4]W[a3]B[a1]W[c1]B[PA/9/5]W[e3/+3/1]";
    let game = parse(format!("(;GM[Othello]TI[05:00/00:02/02:00]TW[10]TY[8]{START}{moves};)")).unwrap();
    assert_eq!(listed(&game[0]), ["0:,,,60,240", "1:-1.5,,,2,8", "4:,,,4,240", "8:3,,,1,7"]);
}

#[test]
fn comments_in_pgn_give_figures_from_the_side_that_their_form_has() {
    let pgn = "[Black \"Ann\"]\n[White \"Bo\"]\n{+9.00/9}\n\
        1.d3 {+0.25/12 0.5s, tl=9.8s, latency=0.001s,\nn=77} c3 {-1,5/3 2s, Black wins}\n\
        2. b3 { [%eval 2.50,12] [%clk 0:01:30.5] } {[%emt 0:00:01.25]} b2 {good [%eval 2.50]}\n\
        3. f5 {+2.5 was possible} (3. e3 {+7.00/7}) a3 {33-31} 4. {+8.00} a1 {book} c1 {+12}\n\
        5. pass {+6.00/6} e3! {0.00} *";
    let expected = ["0:0.25,12,77,0.5,9.8", "1:-1.5,3,,2,", "2:-2.5,12,,1.25,90.5", "3:2.5,,,,", "8:0,,,,"];
    assert_eq!(listed(&parse(pgn).unwrap()[0]), expected);
}

#[test]
fn json_lines_need_an_entry_for_each_move() {
    let line = |figures: &str| parse(format!(r#"{{"moves":"f5d6","move_figures":{figures}}}"#));
    assert_eq!(
        listed(&line(r#"[null,{"eval":-2,"depth":4.0,"nodes":null,"pv":"c3"}]"#).unwrap()[0]),
        ["1:-2,4,,,"]
    );
    assert_eq!(line("[{}]").unwrap_err().cause(), "`move_figures` has 1 entries for 2 moves");
    assert!(line(r#"[{"seconds":-1},{}]"#).unwrap_err().cause().contains("negative time for move 1"));
}
