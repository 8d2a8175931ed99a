use std::sync::atomic::AtomicBool;

use flankbench_board::{Color, Game, Variant};
use flankbench_neural::{Answers, Leaves};

use crate::{choose, constant, entrant, hashed, together};

#[test]
fn a_senseless_answer_is_an_error_that_says_where_and_why() {
    type Evaluate = fn(&Leaves) -> Result<Answers, String>;
    let cases: [(Evaluate, &str); 9] = [
        (|_| Err("out of memory".into()), "out of memory"),
        (|_| panic!("a panic that this test expects"), "it panicked"),
        (
            |leaves| constant(leaves, &[0.0; 60], 0.0),
            "the policy has the shape [1, 60], where [1, 65] is needed",
        ),
        (|leaves| constant(leaves, &[f32::NAN; 65], 0.0), "the policy has NaN for action 0"),
        (|leaves| constant(leaves, &[f32::NEG_INFINITY; 65], 0.0), "-inf for every legal move"),
        (|leaves| constant(leaves, &[0.0; 65], f32::NAN), "the value is NaN"),
        (|leaves| constant(leaves, &[0.0; 65], 12.0), "the value is 12, where a number from -1 to 1"),
        (|_| Ok(Answers::new((vec![0.0; 65], vec![1, 65]), (vec![0.0; 3], vec![1, 3]))), "shape [1, 3]"),
        (|_| Ok(Answers::new((vec![0.0; 9], vec![1, 65]), (vec![0.0], vec![1]))), "has 9 numbers"),
    ];
    let game = Game::new(Variant::Othello);
    for (evaluate, cause) in cases {
        let message = choose(&entrant("net", evaluate), &game, 1).unwrap_err().to_string();
        assert!(message.contains(cause) && message.contains(&game.board().to_string()), "{message}");
    }
}

#[test]
fn only_the_game_whose_leaf_breaks_a_batch_fails() {
    let network = entrant("net:playouts=8,batch=6", |leaves| {
        let has_corner = leaves.boards().iter().any(|board| board.discs(Color::Black).bits() & 1 == 1);
        if has_corner { Err("a corner".into()) } else { hashed(leaves) }
    });
    let games = ["f5", "f5", "f5", "f5", "d3c3b3b2f5a3a1", "f5"]
        .map(|moves| Game::parse(moves, Variant::Othello).unwrap());
    let choices = together(&network, &games, &AtomicBool::new(false)).unwrap();
    assert_eq!(Vec::from_iter(choices.iter().map(Result::is_err)), [false, false, false, false, true, false]);
}
