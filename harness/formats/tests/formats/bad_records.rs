//! Every fault is named, and reading goes on where it can.

use std::io::{self, Read};

use flankbench_board::Variant;
use flankbench_formats::{ErrorKind, Input, Reader};

use crate::samples::*;

#[test]
fn a_bad_record_is_named_and_the_next_is_read() {
    let ggf = "(;GM[Othello]B[f5];)";
    let sgf = "(;GM[2];B[f5])";
    let pgn = "[Event \"e\"]\n1. f5 *";
    let json = r#"{"moves":"f5"}"#;
    let quest = r#"{"position":{"moves":[{"m":"f5"}]}}"#;
    let csv = "game,opening,moves,score,end\n0,,f5,,";
    let obf = format!("{} X; A1:+2", record("start", "", "").position().cells());
    for (good, bad, message) in [
        ("f5", "f5d6z9", "line 2: move 3: `z9` is not a square"),
        ("f5", &obf, "line 2: the scored move `A1` is not legal"),
        (ggf, "(;GM[Othello]B[f5]W[a1];)", "line 2: move 2 (a1) is not legal"),
        (ggf, "(;GM[Othello]B[f5]B[d6];)", "line 2: move 2 (d6) is Black's, but White is to move"),
        (ggf, "(;GM[Othello]B[PA];)", "line 2: move 1: Black passes but can play d3"),
        (ggf, "(;GM[Othello]B[f", "line 2: the game is cut short"),
        (ggf, "lo]B[f5];)", "line 2: a game ends here"),
        (ggf, "(;GM[Othello]TY[8a];)", "line 2: type `8a` is anti-Othello"),
        (ggf, "(;GM[Othello]TY[12];)", "line 2: board size 12 is not supported"),
        ("f5", "f5 d6 cc c3", "line 2: move 3: `cc` is not a square"),
        ("f5", "f5 d6 oops c3", "line 2: move 3: `oops` is not a square"),
        ("f5", "Tiger", "line 2: move 1: `Tiger` is not a square"),
        ("f5", "+28", "line 2: move 1: `+28` is not a square"),
        ("f5", &obf[1..], "line 2: the board string lacks the side to move"),
        ("f5", &obf.replacen("X-", "XZ", 1), "line 2: `Z` in a board string"),
        (sgf, "(;GM[1];B[dd])", "line 2: the game is GM[1]"),
        (sgf, "(;GM[2];B[fe];W[aa])", "line 2: move 2 (a1) is not legal"),
        (sgf, "(;GM[2];B[f5];AB[aa])", "line 2: AB changes the board after move 1"),
        (sgf, "(;GM[2]RE[won])", "line 2: RE[won] is not a result"),
        (sgf, "(;GM[2];B[f", "line 2: the game is cut short"),
        (quest, r#"{"position":{"moves":[{"m":"-"}]}}"#, "line 2: move 1: Black passes but can play"),
        (quest, r#"{"gtype":"go9","position":{"moves":[]}}"#, "line 2: the game is `go9`"),
        (quest, r#"{"id":"a"}"#, "line 2: missing field `position`"),
        (pgn, "[Event \"e\"]\n1. f5 f5", "line 3: move 2 (f5) is not legal"),
        (pgn, "[Event \"e\"]\n1. f5 {open", "line 3: a comment or variation is never closed"),
        (pgn, "[Event e]\n1. f5", "line 3: `[Event e]` is not of the form"),
        (json, r#"{"version":2,"moves":[]}"#, "line 2: the record has format version 2"),
        (json, r#"{"moves":"f5","score":4,"winner":"white"}"#, "line 2: `winner` and `score` disagree"),
        (json, r#"{"moves":"f5"#, "line 2: in JSON Lines each line is one whole object"),
        (csv, "1,,f5d6,4,normal", "line 3: the end is given as `normal`, but the game is not over"),
        (csv, "1,d3,f5d6,,", "line 3: the moves do not begin with the opening d3"),
        (csv, "1,,f5d6,-6", "line 3: the row is cut short"),
        (csv, "1,,f5d6,4,lost", "line 3: unknown end `lost`"),
    ] {
        let input = Input::from_bytes("f", format!("{good}\n{bad}\n{good}\n"));
        let items: Vec<_> = Reader::new(input, Variant::Othello).unwrap().collect();
        assert_eq!(items.iter().map(Result::is_ok).collect::<Vec<_>>(), [true, false, true], "{bad}");
        let error = items[1].as_ref().unwrap_err().to_string();
        assert!(error.starts_with(&format!("f {message}")), "{error}");
    }
}

#[test]
fn an_endless_record_is_refused_at_the_limit() {
    for (start, byte) in [
        ("f5", b' '),
        ("(;GM[", b'\n'),
        ("(;GM[2]C[", b'\n'),
        ("[Event \"e\"]\n{", b'\n'),
        ("game,moves\n\"", b'\n'),
    ] {
        let input = Input::new("f", start.as_bytes().chain(io::repeat(byte))).unwrap();
        let items: Vec<_> = Reader::new(input, Variant::Othello).unwrap().collect();
        let [Err(error)] = &items[..] else { panic!("{start} gave {items:?}") };
        assert!(
            error.kind() == ErrorKind::Unreadable && error.cause().contains("limit of 1048576"),
            "{error}"
        );
    }
}

#[test]
fn files_of_other_kinds_are_refused_whole() {
    assert!(parse("Dear Ann,\nhow are you?").unwrap_err().cause().contains("is not a transcript"));
    assert!(parse("black,white,score\na,(;b,4").unwrap_err().cause().contains("holds no games"));
    assert!(parse("z9\nf5").unwrap_err().cause().contains("`z9` is not a square"));
    assert_eq!(parse("# nothing yet\n"), Ok(vec![]));
}
