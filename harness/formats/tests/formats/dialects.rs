//! Files in the manner of other programs.

use flankbench_board::{Color, Variant};
use flankbench_formats::{End, Record};

use crate::samples::*;

fn margins(records: &[Record]) -> Vec<Option<i32>> {
    records.iter().map(|record| record.outcome().and_then(|outcome| outcome.margin)).collect()
}

#[test]
fn pgn_as_edax_writes_it() {
    let records = parse(
        "[Event \"?\"]\n[Date \"????.??.??\"]\n[Date \"2020.02.03\"]\n[Black \"a\"]\n[White \"b\"]\n[Result \"*\"]\n\n\
         1. d3 c3 2. b3 {a comment\nover two lines} b2 (2. d2 $1) 3. f5! a3 4. a1 c1 5. pass e3 {1-0} *\n\n\
         [Black \"c \"the\" d\"]\n[Result \"0-1\"]\n[FEN \"8/8/8/3ppp2/3Pp3/8/8/8 w - - 0 1\"]\n\n1... d6 0-1\n",
    )
    .unwrap();
    assert_eq!(transcripts(&records), [WITH_PASS, "d6"]);
    assert_eq!((records[0].date.unwrap().to_string(), records[0].outcome()), ("2020-02-03".into(), None));
    assert_eq!(records[1].game.start(), record("f5", "", "").game.board());
    assert_eq!((records[1].black.as_str(), records[1].place.line()), ("c \"the\" d", Some(11)));
    assert_eq!(records[1].outcome().unwrap().winner, Some(Color::White));
}

#[test]
fn pgn_as_cassio_and_other_converters_write_it() {
    let records = parse(
        "[Event \"x\"]\n[Result \"13-0\"]\n[TheoreticalScore \"64-0\"]\n\n1. D3 C3\n2. B3 D2\n3. E1 D6\n4. D7 E3\n5. F4 --\n6. -- --\n13-0\n\
         [Event \"y\"]\n[Result \"20-44\"]\n1. F5 D6\n[Event \"z\"] [Result \"33-31\"]\n[Event \"w\"]\n1.f5",
    )
    .unwrap();
    assert_eq!(transcripts(&records), [WIPEOUT, "f5d6", "", "f5"]);
    assert_eq!(margins(&records), [Some(64), Some(-24), Some(2), None]);
    assert_eq!((records[0].recorded, records[1].end), (None, End::Unfinished));
}

#[test]
fn a_finished_board_settles_a_white_first_result() {
    for result in ["1-0", "0-1"] {
        let records =
            parse(format!("[White \"a\"]\n[Black \"b\"]\n[Result \"{result}\"]\n{WIPEOUT}")).unwrap();
        assert_eq!(margins(&records), [Some(64)]);
    }
}

#[test]
fn ggf_as_the_server_writes_it() {
    let records = parse(
        "2 (;GM[othello]PB[a]TY[s8r20]RE[-64.000:t]BO[8 -------- -------- -------- ---O*--- ---***-- -------- --------\n\
         -------- O]W[D6/1.5/0.01];)(;GM[Othello]TY[8k]KM[1.5]RE[+0.500]B[f5];)\n\
         chatter\n1 (;GM[Othello]TY[4]RE[?]BO[4 -----O*--*O----- *]B[b1];)",
    )
    .unwrap();
    assert_eq!(transcripts(&records), ["d6", "f5", "b1"]);
    assert_eq!((records[0].end, margins(&records)), (End::Timeout, vec![Some(-64), None, None]));
    assert_eq!(records[1].outcome().unwrap().winner, Some(Color::Black));
    assert_eq!((records[2].rules().variant, records[2].place.line()), (Variant::Four, Some(4)));
}

#[test]
fn obf_keeps_its_move_scores_and_a_side_that_must_pass() {
    let board = format!("XO------{}XO------", "-".repeat(48));
    let records = parse(format!("% two\n{board} X; C1:+64; c8 : 64 % either\n{board} O; PS:-64;\n")).unwrap();
    let scores = |record: &Record| {
        format!("{:?}", record.move_scores.iter().map(|it| (it.square, it.score)).collect::<Vec<_>>())
    };
    assert_eq!(scores(&records[0]), "[(Some(c1), 64), (Some(c8), 64)]");
    assert_eq!(
        (scores(&records[1]).as_str(), records[1].position().to_move()),
        ("[(None, -64)]", Color::White)
    );
    for extension in ["obf", "jsonl"] {
        assert_eq!(placeless(parse(bytes_of(&records, extension)).unwrap()), placeless(records.clone()));
    }
}

#[test]
fn json_lines_as_a_data_frame_writes_them() {
    let records = parse(r#"{"pair":3.0,"moves":"f5","score":-4.0,"move_scores":null,"mine":1}"#).unwrap();
    assert_eq!((records[0].pair, margins(&records)), (Some(3), vec![Some(-4)]));
}
