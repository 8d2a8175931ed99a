use std::sync::atomic::AtomicBool;

use flankbench_board::{Board, Color, Game, Variant};
use flankbench_solver::{Helpmates, estimate_helpmate_nodes, helpmate, shortest};

use crate::oracle::{endgame, endings, played};

static NEVER: AtomicBool = AtomicBool::new(false);

#[test]
fn the_shortest_games_are_those_of_the_reference() {
    let rows: Vec<_> = flankbench_data::reference::SHORTEST.lines().skip(1).collect();
    assert_eq!(rows.len(), 5);
    for row in rows {
        let variant = row.split(',').next().unwrap().parse().unwrap();
        let found = shortest(variant);
        assert_eq!(format!("{variant},{},{}", found.length, found.games.len()), row);
        assert!(found.games.is_sorted_by(|a, b| a < b));
        assert!(found.games.iter().all(|game| played(&Board::start(variant), game).is_over()));
    }
}

#[test]
fn fifty_seven_shortest_games_begin_with_f5_and_all_end_13_0() {
    let games = shortest(Variant::Othello).games;
    assert_eq!(games.iter().filter(|game| game[0].to_string() == "f5").count(), 57);
    for game in games {
        let end = *played(&Board::start(Variant::Othello), &game).board();
        assert_eq!([Color::Black, Color::White].map(|color| end.discs(color).len()), [13, 0]);
    }
}

#[test]
fn the_shortest_games_of_reversi_are_those_that_brute_force_finds() {
    let (found, start) = (shortest(Variant::Reversi), Game::new(Variant::Reversi));
    assert_eq!(found.games, endings(&start, found.length));
    assert!((0..found.length).all(|moves| endings(&start, moves).is_empty()));
}

#[test]
fn helpmates_are_those_that_brute_force_finds() {
    let mut solutions = 0;
    for &variant in Variant::ALL {
        for seed in 0..12 {
            let board = endgame(variant, seed % 8, seed.into());
            for moves in 0..9 {
                let (found, expected) =
                    (helpmate(&board, moves, &NEVER), endings(&Game::from_board(board), moves));
                assert_eq!(
                    (found.count, found.complete),
                    (expected.len() as u64, true),
                    "{board} in {moves}"
                );
                assert_eq!(found.solutions, expected, "{board} in {moves}");
                solutions += found.count;
            }
        }
    }
    assert!(solutions > 1000);
}

#[test]
fn solutions_past_the_limit_are_counted_but_not_kept() {
    let found = helpmate(&endgame(Variant::Othello, 11, 1), 11, &NEVER);
    assert!(found.complete && found.count > Helpmates::KEPT as u64, "{}", found.count);
    assert_eq!(found.solutions.len(), Helpmates::KEPT);
}

#[test]
fn a_hopeless_helpmate_is_foreseen_and_can_be_stopped() {
    let start = Board::start(Variant::Othello);
    assert!(!helpmate(&start, 30, &AtomicBool::new(true)).complete);
    // Perft counts 455,220 positions in the first eight plies.
    assert!((3e5..7e5).contains(&estimate_helpmate_nodes(&start, 8)));
    assert_eq!(helpmate(&start, u32::MAX, &NEVER).count, 0);
}
