//! What other programs write, and what they get wrong.

use std::fs;

use flankbench_board::{Color, Variant};
use flankbench_formats::{End, Format, Input, Reader, Record, Results, ResultsPgn};

use crate::samples::*;

const BLACK: Option<Color> = Some(Color::Black);
const WHITE: Option<Color> = Some(Color::White);

fn file(name: &str) -> Vec<u8> {
    fs::read(path(&format!("inputs/files/{name}"))).unwrap()
}

fn with_warnings(bytes: impl AsRef<[u8]>) -> (Vec<Record>, String) {
    let mut reader = Reader::new(Input::from_bytes("f", bytes), Variant::Othello).unwrap();
    let records = reader.by_ref().map(Result::unwrap).collect();
    (records, reader.warnings().join("\n"))
}

fn one(bytes: impl AsRef<[u8]>) -> Record {
    let [record] = parse(bytes).unwrap().try_into().unwrap();
    record
}

/// The winner and the margin.
fn result(record: &Record) -> Option<(Option<Color>, Option<i32>)> {
    record.outcome().map(|outcome| (outcome.winner, outcome.margin))
}

fn results(name: &str) -> Vec<Option<(Option<Color>, Option<i32>)>> {
    parse(file(name)).unwrap().iter().map(result).collect()
}

#[test]
fn the_marks_of_edax_for_nothing_are_no_results_moves_or_names() {
    assert_eq!(results("ggf-no-result.ggf"), [None, None]);
    let problems = parse(file("obf-end-mark.obf")).unwrap();
    assert_eq!([problems[0].move_scores.len(), problems[1].move_scores.len()], [2, 5]);
    assert_eq!(one("(;GM[othello]PC[Edax]PB[?]RE[+127.000];)").black, "");
    assert_eq!(one("(;FF[4]GM[2]AP[edax:4.6]PB[?])").black, "");

    let mut archive = bytes_of(&[record("f5d6", "", "")], "wtb");
    archive[22..24].fill(0xe1);
    archive[26..].fill(0x5c);
    let padded = one(archive);
    assert_eq!((padded.game.to_string().as_str(), result(&padded)), ("f5d6", None));
}

#[test]
fn a_finished_board_counts_against_any_stated_result() {
    let mut archive = bytes_of(&[record(WIPEOUT, "a", "b")], "wtb");
    archive[22] = 0;
    let sgf = String::from_utf8(bytes_of(&[record(WIPEOUT, "a", "b")], "sgf")).unwrap();
    let table = format!("black,white,moves,score\na,b,{WIPEOUT},-64");
    let texts = [
        sgf.replace("B+64", "W+64"),
        format!("[Black \"a\"][White \"b\"] {WIPEOUT} 0-1"),
        format!("[Black \"a\"][White \"b\"] {WIPEOUT} 33-31"),
        format!(r#"{{"moves":"{WIPEOUT}","score":-64}}"#),
        format!("{WIPEOUT} -64"),
        table.clone(),
    ];
    for bytes in texts.map(String::into_bytes).into_iter().chain([archive, file("result-against-board.ggf")])
    {
        let (records, warnings) = with_warnings(bytes);
        assert_eq!(result(&records[0]), Some((BLACK, Some(64))));
        assert!(warnings.contains("contradicts the finished board"), "{warnings}");
    }
    let mut rated = Results::new(Input::from_bytes("f", table), Variant::Othello).unwrap();
    assert_eq!(rated.next().unwrap().unwrap().outcome.winner, BLACK);
    let (_, warnings) = with_warnings(file("result-against-board.ggf").repeat(300));
    assert!(warnings.starts_with("f line 1 and 299 more: ") && !warnings.contains('\n'));
}

#[test]
fn what_explains_another_result_lets_it_stand() {
    let ggf = String::from_utf8(file("result-against-board.ggf")).unwrap();
    for (tags, winner) in
        [("RE[-64.000:t]", WHITE), ("TY[8k]KM[65]RE[-1.000]", WHITE), ("RE[+13.000]", BLACK)]
    {
        let (records, warnings) = with_warnings(ggf.replace("RE[-64.000]", tags));
        assert_eq!((records[0].outcome().unwrap().winner, warnings.as_str()), (winner, ""), "{tags}");
    }
    let (records, warnings) = with_warnings(format!("[Black \"a\"] {LEVEL} 1-0"));
    assert!(result(&records[0]) == Some((BLACK, None)) && warnings.contains("tie-break"));
}

#[test]
fn a_result_after_the_moves_is_kept() {
    assert_eq!(results("transcript-plus-score.txt"), [Some((WHITE, Some(-16))), Some((BLACK, Some(2)))]);
    assert_eq!(results("transcript-result.txt"), [BLACK, WHITE, BLACK].map(|winner| Some((winner, None))));
    for line in
        ["f5d6 -28", "f5d6,-28", "f5d6;−28,0", "f5d6: -28", "1. f5 d6 18-46", "f5d6\tW+28", "f5d6 -28 Cow"]
    {
        assert_eq!(result(&one(line)), Some((WHITE, Some(-28))), "{line}");
    }
    for line in ["1. f5 d6 2.", "f5d6 *", "f5d6 +0.25", "f5d6 1234", "7 f5d6", "f5d6 -- --"] {
        assert_eq!((one(line).game.moves().len(), result(&one(line))), (2, None), "{line}");
    }
    assert_eq!(with_warnings(format!("{LEVEL} 32\n{LEVEL} 0\n{WIPEOUT} 1")).1, "");
}

#[test]
fn names_beside_the_moves_are_not_moves() {
    assert_eq!(
        transcripts(&parse(file("named-openings.txt")).unwrap()),
        ["c4c3e6d6", "c4c3e6d6c2f7", "d3c3c4c5c6e6c2"]
    );
    for line in [
        "f5d6 Parallel",
        "f5 d6 - Rose-v-Toth",
        "f5d6\tCow, c5 line",
        "f5d6 虎",
        "Cow: f5 d6",
        "Old Mill\tf5d6",
    ] {
        assert_eq!(one(line).game.to_string(), "f5d6", "{line}");
    }
    assert!(parse("Openings from f5\nf5d6").is_err());
}

#[test]
fn boards_are_read_in_other_spellings() {
    let board = record("f5d6c3", "", "").position();
    let cells = board.cells();
    let spelled = |black, white, empty| cells.replace('X', black).replace('O', white).replace('-', empty);
    for line in [
        spelled("b", "w", ".") + " w",
        spelled("B", "W", "_") + "W",
        spelled("●", "○", "-") + " White to move",
        spelled("*", "o", "-") + "; O;",
        cells.clone() + ",white",
        cells.clone() + " O % box",
        cells.clone() + " O # Bob",
        cells.clone() + " O // box",
        cells.clone() + " O; d3:+0; % x",
        cells.clone() + " O (FFO 40)",
        cells.clone() + " O  Wiggle",
    ] {
        assert_eq!(one(&line).position(), board, "{line}");
    }
    assert_eq!(one(spelled("b", "w", ".") + " w d3 c4 b3").game.to_string(), "d3c4b3");
    assert!(parse("........\n...OX...\n...XO...\nX").unwrap_err().cause().contains("over several lines"));
    assert_eq!(one(file("board-spelling.txt")).position().to_move(), Color::Black);
    assert_eq!(results("board-and-score.txt"), [16, 30, 22].map(|score| Some((BLACK, Some(score)))));
    assert_eq!(result(&one(format!("{cells} -4"))), Some((WHITE, Some(-4))));
    assert_eq!(result(&one(format!("{cells} O +4"))), Some((WHITE, Some(-4))));
    let set_up = one(file("board-semicolon-moves.txt"));
    assert_eq!((set_up.game.moves().len(), set_up.is_finished()), (40, true));
}

#[test]
fn xot_is_othello_from_an_opening() {
    let game = one(file("pgn-variant-xot.pgn"));
    assert_eq!(
        (game.rules().variant, game.opening, result(&game)),
        (Variant::Othello, 8, Some((BLACK, Some(2))))
    );
}

#[test]
fn an_ambiguous_result_stops_only_those_who_need_it() {
    let (records, warnings) = with_warnings(file("pgn-white-first.pgn"));
    assert_eq!((records[0].game.moves().len(), result(&records[0])), (46, None));
    assert!(warnings.contains("only the moves were read") && !warnings.contains("--"));
    let mut rated =
        Results::new(Input::from_bytes("f", file("pgn-white-first.pgn")), Variant::Othello).unwrap();
    assert!(rated.next().unwrap().unwrap_err().cause().contains("--first-is"));
}

#[test]
fn sgf_is_read_along_its_main_line() {
    let game = one(file("sgf.sgf"));
    assert_eq!(
        [game.black, game.white, game.game.to_string()],
        ["Quillon", "Marrow", "c4c3e6d6c2f7c5f4f5b3"]
    );
    let game = one(
        "(\n;GM[2]SZ[8]PB[a\\]b]RE[W+Resign]C[a (;comment\\]\n# here)]\n;B[fe](;W[df];B[cc](;W[dc])(;W[ge]))(;W[ff]))",
    );
    assert_eq!((game.game.to_string().as_str(), game.black.as_str()), ("f5d6c3d3", "a]b"));
    assert_eq!((game.end, result(&game)), (End::Resign, Some((WHITE, None))));
    let set_up = one("(;FF[4]GM[2];AB[ed][de:fe]AW[dd];W[df])");
    assert_eq!(set_up.game.start(), record("f5", "", "").game.board());
    for pass in [";B[]", ";B[tt]", ";B[pass]", ""] {
        let moves = format!("(;GM[2];B[d3];W[c3];B[b3];W[b2];B[f5];W[a3];B[a1];W[c1]{pass};W[e3])");
        assert_eq!(one(moves).game.to_string(), WITH_PASS);
    }
}

#[test]
fn othello_quest_is_read_however_its_json_is_laid_out() {
    let text = String::from_utf8(file("quest.json")).unwrap();
    let value: serde_json::Value = serde_json::from_str(&text).unwrap();
    let layouts = [
        format!("{value}\n{value}"),
        format!("[{value},{value}]"),
        format!("{:#}", serde_json::json!({"games": [value, value]})),
    ];
    for json in layouts {
        let reader = Reader::new(Input::from_bytes("f", json), Variant::Othello).unwrap();
        assert_eq!(reader.format(), Format::OthelloQuest);
        let games: Vec<_> = reader.map(Result::unwrap).collect();
        assert_eq!(transcripts(&games), ["c4c3e6d6c2f7c5f4f5b3f3g3"; 2]);
        assert_eq!(
            (games[1].black.as_str(), games[1].white.as_str(), result(&games[1])),
            ("Quillon", "Marrow", None)
        );
    }
    let ending = |moves: &str, status: &str| {
        let moves: String = moves.split(' ').map(|name| format!(r#"{{"m":"{name}"}},"#)).collect();
        let game = one(format!(r#"{{"position":{{"moves":[{moves}{{"s":"{status}"}}]}}}}"#));
        (game.end, game.outcome().unwrap().winner)
    };
    assert_eq!(ending("f5", "LOSE:TIMEUP"), (End::Timeout, BLACK));
    assert_eq!(ending("d3 c3 b3 b2 f5 a3 a1 c1", "LOSE:RESIGN"), (End::Resign, WHITE));
    assert_eq!(ending("d3 c3 b3 b2 f5 a3 a1 c1 -", "LOSE:RESIGN"), (End::Resign, BLACK));
}

#[test]
fn a_player_called_question_mark_comes_back_from_the_pgn_for_rating_programs() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("r.pgn");
    let mut pgn = ResultsPgn::create(&path).unwrap();
    let mut table =
        Results::new(Input::from_bytes("f", "black,white,score\n?,b,-2"), Variant::Othello).unwrap();
    pgn.write(&table.next().unwrap().unwrap()).unwrap();
    pgn.finish().unwrap();
    assert_eq!(Results::open(path, Variant::Othello).unwrap().next().unwrap().unwrap().black, "?");
}
