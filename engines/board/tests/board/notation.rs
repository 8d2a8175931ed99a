use flankbench_board::{Board, Color, Game, Variant};
use proptest::prelude::*;

use crate::oracle::{boards, seeded};

#[test]
fn every_spelling_of_a_transcript_is_the_same_game() {
    for text in [
        "D3C3B3B2F5A3A1C1PAE3",
        "d3, c3, b3, b2, f5, a3, a1, c1, pass, e3",
        "1. d3 c3 2. b3 b2 3. f5 a3 4. a1 c1 5. -- e3 6. -- --",
        "d3-c3-b3-b2-f5-a3-a1-c1-ps-e3",
        "\td3\u{a0}c3 b3 b2 f5 a3 a1 c1 e3 ",
    ] {
        assert_eq!(Game::parse(text, Variant::Othello).unwrap().to_string(), "d3c3b3b2f5a3a1c1e3", "{text}");
    }
}

#[test]
fn a_written_pass_hands_over_the_turn() {
    assert_eq!(Board::parse("d3c3b3b2f5a3a1c1 pass", Variant::Othello).unwrap().to_move(), Color::White);
}

#[test]
fn an_error_says_what_is_wrong_and_what_would_work() {
    let sixty_four = "-".repeat(64);
    for (text, message) in [
        ("f5d6c3d3a1", "move 5 (a1) is not legal after f5d6c3d3; legal moves are c2, e3, c4, c5, c6, c7"),
        ("f5 pass d6", "move 2 (pass) is not legal after f5"),
        ("d3c3b3d2e1d6d7e3f4a1", "move 10 (a1) comes after the end of the game"),
        ("f5 hello", "move 2: `hello` is not a square"),
        ("f55", "move 1: `f55` is not a square"),
        ("1234", "`1234` is not a square"),
        (&sixty_four, "lacks the side to move"),
        ("--XO X", "has 4 cells before the side to move; othello has 64"),
    ] {
        let error = Game::parse(text, Variant::Othello).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn a_board_string_reads_back_as_its_board(board in boards()) {
        prop_assert_eq!(Board::parse(&board.to_string(), board.variant()), Ok(board));
    }

    #[test]
    fn any_text_is_a_game_that_reads_back_or_an_error(text in "(f5|d6|c3|j10|pa|--|[ .0-9aXO#é-]){0,8}") {
        if let Ok(game) = Game::parse(&text, Variant::Othello) {
            prop_assert_eq!(Game::parse(&game.to_string(), Variant::Othello), Ok(game));
        }
    }
}
