use flankbench_board::{Board, Color, Game, Rules, Turn, Variant};

fn game(text: &str) -> Game {
    Game::parse(text, Variant::Othello).unwrap()
}

#[test]
fn a_side_without_a_move_passes_and_the_game_goes_on() {
    let board = Board::parse("d3c3b3b2f5a3a1c1", Variant::Othello).unwrap();
    assert_eq!((board.to_move(), board.turn()), (Color::Black, Turn::Pass));
    assert_eq!(game("d3c3b3b2f5a3a1c1").legal_moves().to_string(), "e3, f6");
    let passes: Vec<_> = game("d3c3b3b2f5a3a1c1e3").steps().map(|step| step.after_pass).collect();
    assert_eq!(passes.iter().position(|&passed| passed), Some(8));
}

#[test]
fn empty_squares_go_to_the_winner() {
    let game = game("d3c3b3d2e1d6d7e3f4");
    assert!(game.is_over());
    assert_eq!((game.board().discs(Color::Black).len(), game.board().score()), (13, 64));
}

#[test]
fn a_level_game_is_a_draw_unless_the_half_disc_rule_is_on() {
    let game = game(
        "e6d6c5b6c4f6e7c3c6d8e8c7b3b4b5f4b7f8f3a7g6f7a8g7g8h7g4g3a6a4\
         h3a2e3g5a3d3a1g2h6h5h2h4h1f2f1h8d2d7c8e2e1a5b2c2b1g1f5b8d1c1",
    );
    assert_eq!((game.is_over(), game.board().score()), (true, 0));
    assert_eq!(Rules::new(Variant::Othello, false).winner(0), None);
    assert_eq!(Rules::new(Variant::Othello, true).winner(0), Some(Color::Black));
}

#[test]
fn the_first_moves_of_a_game_are_a_game() {
    let whole = game("d3c3b3b2f5a3a1c1e3");
    assert_eq!(whole.first_moves(8), game("d3c3b3b2f5a3a1c1"));
    assert_eq!(whole.first_moves(20), whole);
}

#[test]
fn scattered_discs_are_not_plausible() {
    assert!(game("d3c3b3b2f5a3a1c1").board().is_plausible());
    assert!(!game(&format!("X{}OX------XO{} X", "-".repeat(26), "-".repeat(27))).board().is_plausible());
    assert!(!game(&format!("XO{} X", "-".repeat(62))).board().is_plausible());
}
