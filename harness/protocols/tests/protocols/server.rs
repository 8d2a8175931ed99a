//! What GUIs, other harnesses and people hear from us.

use std::io::Cursor;

use flankbench_board::Color;
use flankbench_protocols::Protocol;

use crate::{BLACK_PASSES, game, serve, server};

const PLAYER: &str = "greedy:ties=first";
const START: &str = "BO[8 ---------------------------O*------*O--------------------------- *]";

/// The replies to `commands`, after the moves of a transcript.
fn gtp(transcript: &str, commands: &str) -> Vec<String> {
    let game = game(transcript);
    let plays: String =
        game.steps().map(|step| format!("play {} {}\n", step.board.to_move(), step.square)).collect();
    let said = serve(PLAYER, Protocol::Gtp, plays + commands);
    said.split_terminator("\n\n").skip(game.moves().len()).map(|reply| reply.trim_end().into()).collect()
}

#[test]
fn gtp_takes_ids_any_case_comments_and_blank_lines() {
    let commands = "\u{feff}1 PROTOCOL_VERSION\r\n\r\n# note\n2\tplay B F5 # mine\ngenmove W\nkomi 6.5\nfly\nquit\nname\n";
    assert_eq!(gtp("start", commands), ["=1 2", "=2", "= F4", "=", "? unknown command", "="]);
}

#[test]
fn a_forced_pass_may_be_sent_asked_for_or_left_out() {
    assert_eq!(gtp(BLACK_PASSES, "play b pass\nplay w e3\n"), ["=", "="]);
    assert_eq!(gtp(BLACK_PASSES, "genmove b\nplay w e3\n"), ["= pass", "="]);
    assert_eq!(
        gtp(BLACK_PASSES, "play w e3\nundo\ngogui-rules_legal_moves\ngogui-rules_side_to_move\n"),
        ["=", "=", "= pass", "= black"]
    );
    assert!(
        gtp("f5", "play w pass\nplay b d6\nplay w a1\ngenmove b\n")
            .iter()
            .all(|reply| reply.starts_with('?'))
    );
}

#[test]
fn the_score_gives_empty_squares_to_the_winner() {
    assert_eq!(
        gtp("d3c3b3d2e1d6d7e3f4", "final_score\ngenmove w\ngogui-rules_legal_moves\n"),
        ["= B+64", "= pass", "="]
    );
    assert!(gtp("f5", "final_score\n")[0].starts_with('?'));
}

#[test]
fn quarry_and_gogui_get_what_they_ask_for() {
    let commands = "list_games\nset_game Reversi\nboardsize 8\ntime_settings 0 1 0\nboardsize 19\nboardsize 4\nplay b b1\ngogui-rules_board\n";
    assert_eq!(
        gtp("start", commands),
        ["= Othello", "=", "=", "=", "? unacceptable size", "=", "=", "= ....\n.XO.\n.XX.\n.X.."]
    );
    for command in gtp("start", "list_commands\n")[0][2..].lines() {
        assert_ne!(gtp("start", &format!("{command}\n")), ["? unknown command"]);
    }
}

#[test]
fn a_line_past_the_limit_is_refused_and_the_next_is_answered() {
    let replies = gtp("start", &("x".repeat(200_000) + "\nprotocol_version\n"));
    assert_eq!(replies, ["? a line has at most 65536 bytes", "= 2"]);
}

#[test]
fn a_clock_ends_a_search_that_nothing_else_would() {
    for clock in ["time_settings 1 0 0", "time_left b 0 1", "flankbench-clock 0.01"] {
        let said = serve("mobility:depth=60", Protocol::Gtp, format!("{clock}\ngenmove b\n"));
        assert!(said.starts_with("= \n\n= ") && said.len() == 10, "{said}");
    }
    assert!(
        serve(
            "mobility:depth=60",
            Protocol::NBoard,
            format!("set game (;GM[Othello]TI[00:01//]TY[8]{START};)\ngo\n")
        )
        .contains("=== ")
    );
}

#[test]
fn nboard_answers_go_without_playing_and_ranks_hints() {
    let commands = format!(
        "nboard 2\nset contempt 0\nset game (;GM[Othello]TY[8]{START}B[F5//0.1];)\ngo\ngo\nmove F4/1.0/0.1\nhint 2\nlearn\n"
    );
    let said = serve(PLAYER, Protocol::NBoard, commands);
    let starts = [
        "set myname flankbench",
        "search F4 ",
        "nodestats",
        "=== F4/",
        "search F4 ",
        "nodestats",
        "=== F4/",
        "search ",
        "search ",
        "learned",
    ];
    assert!(
        said.lines().count() == starts.len()
            && said.lines().zip(starts).all(|(line, start)| line.starts_with(start)),
        "{said}"
    );
}

#[test]
fn nboard_passes_when_it_must_and_a_ping_cuts_a_search_short() {
    let moves: String = game(BLACK_PASSES).moves().iter().map(|square| format!("move {square}\n")).collect();
    let said = serve(PLAYER, Protocol::NBoard, moves + "go\nmove PA\ngo\nmove a8\n");
    assert!(said.starts_with("=== PA\nsearch ") && said.contains("status error: "), "{said}");
    assert!(serve("mobility", Protocol::NBoard, "set depth 60\ngo\nping 7\n").ends_with("\npong 7\n"));
}

#[test]
fn a_person_can_err_take_back_and_play_to_the_end() {
    let play = |from: &str, color, typed: &str| {
        let mut screen = Vec::new();
        let game =
            server(PLAYER).play(game(from), color, Cursor::new(typed.to_owned()), &mut screen).unwrap();
        (game.to_string(), String::from_utf8(screen).unwrap())
    };
    let (moves, screen) =
        play("start", Color::Black, "undo\na1\nwhat\npass\nd3\nundo\n F5 \nhint\nquit\nd3\n");
    assert_eq!(moves, "f5f4");
    for words in ["no move of yours", "`what` is not a square", "White plays f4.", "It would play"] {
        assert!(screen.contains(words), "{screen}");
    }
    assert!(play(BLACK_PASSES, Color::Black, "").1.contains("Black has no move, and passes.\nWhite plays"));
    assert_eq!(play("d3c3b3d2e1d6d7e3", Color::Black, "f4\nundo\n").0, "d3c3b3d2e1d6d7e3f4");
}
