use std::sync::atomic::AtomicBool;

use flankbench_board::{Color, Rules, Variant};
use flankbench_solver::{Puzzle, PuzzleError, Solver};

use crate::oracle::{endings, minimax, move_scores, played, random};

static NEVER: AtomicBool = AtomicBool::new(false);

#[test]
fn a_helpmate_has_one_solution_and_none_shorter() {
    for &variant in Variant::ALL {
        let after = if variant == Variant::Reversi { 9 } else { 5 };
        for seed in 0..3 {
            let Puzzle { game, answer, .. } =
                Puzzle::helpmate(variant, after, 4, &mut random(seed), &NEVER).unwrap();
            assert_eq!(
                (game.moves().len(), endings(&game, 4)),
                (after as usize, vec![answer]),
                "{variant} {game}"
            );
            assert!((0..4).all(|moves| endings(&game, moves).is_empty()), "{variant} {game}");
        }
    }
}

#[test]
fn an_endgame_has_a_choice_and_one_winning_move() {
    let (mut solver, mut level_wins) = (Solver::new(), 0);
    for rules in Variant::ALL.iter().flat_map(|&variant| [false, true].map(|half| Rules::new(variant, half)))
    {
        for seed in 0..10 {
            let puzzle = Puzzle::endgame(&mut solver, rules, 6, &mut random(seed), &NEVER).unwrap();
            let board = puzzle.game.board();
            let least = if rules.half_disc && board.to_move() == Color::Black { 0 } else { 1 };
            let wins: Vec<_> = move_scores(board).into_iter().filter(|&(_, score)| score >= least).collect();
            assert_eq!(wins, [(puzzle.answer[0], minimax(board))], "{board}");
            assert!(board.moves().len() > 1 && board.empties().len() == 6);
            assert_eq!(
                [puzzle.score, board.to_move().sign() * played(board, &puzzle.answer).board().score()],
                [wins[0].1; 2]
            );
            level_wins += u32::from(puzzle.score == 0);
        }
    }
    assert!(level_wins > 0);
}

#[test]
fn a_request_that_nothing_fits_ends_with_its_reason() {
    let helpmate = |played, moves, stop| Puzzle::helpmate(Variant::Four, played, moves, &mut random(1), stop);
    assert!(matches!(helpmate(10, 3, &NEVER), Err(PuzzleError::Impossible(_))));
    assert!(matches!(helpmate(3, 0, &NEVER), Err(PuzzleError::Impossible(_))));
    assert!(matches!(helpmate(0, 1, &NEVER), Err(PuzzleError::NotFound { .. })));
    let set = AtomicBool::new(true);
    assert_eq!(helpmate(4, 4, &set), Err(PuzzleError::Stopped));
    let endgame = Puzzle::endgame(&mut Solver::new(), Rules::default(), 1, &mut random(1), &NEVER);
    assert!(matches!(endgame, Err(PuzzleError::Impossible(_))));
}
