use std::sync::Arc;

use flankbench_board::{Board, Color, Game, Rules, Square, Turn, Variant};
use flankbench_neural::Leaves;

use crate::{Function, choose, constant, entrant, prepare, random_game};

fn ignorant(leaves: &Leaves) -> Result<flankbench_neural::Answers, String> {
    constant(leaves, &vec![0.0; leaves.shape()[1].pow(2) + 1], 0.0)
}

/// 1, 0 or -1 for Black under perfect play.
fn result(board: &Board, rules: Rules) -> i32 {
    let sign = board.to_move().sign();
    match board.turn() {
        Turn::Play(moves) => {
            sign * moves
                .iter()
                .map(|square| sign * result(&board.play(square).unwrap(), rules))
                .max()
                .unwrap()
        }
        Turn::Pass => result(&board.pass(), rules),
        Turn::Over => rules.winner(board.score()).map_or(0, Color::sign),
    }
}

#[test]
fn search_alone_plays_small_endgames_perfectly() {
    for seed in 0..90 {
        let rules = Rules::new(Variant::ALL[seed as usize % Variant::ALL.len()], seed % 5 == 0);
        let game = random_game(rules.variant, seed, 5);
        for spec in ["net:playouts=2000", "net:playouts=2000,search=gumbel"] {
            let choice = choose(&prepare(spec, rules, Function(Arc::new(ignorant))), &game, seed).unwrap();
            assert_eq!(
                result(&game.board().play(choice.square).unwrap(), rules),
                result(game.board(), rules),
                "{spec}: {game}"
            );
            assert_eq!(choice.visits.iter().map(|visits| visits.1).sum::<u32>(), 2000);
        }
    }
}

#[test]
fn visits_follow_the_priors_when_values_say_nothing() {
    let network = entrant("net:playouts=1000", |leaves| {
        let mut logits = [0.0; 65];
        // d3, c4, f5 and e6; then an illegal move and the pass, which must not count.
        for (action, weight) in [(19, 1.0), (26, 2.0), (37, 3.0), (44, 4.0), (0, 99.0), (64, 99.0_f32)] {
            logits[action] = weight.ln();
        }
        constant(leaves, &logits, 0.0)
    });
    let visits = choose(&network, &Game::new(Variant::Othello), 1).unwrap().visits;
    assert_eq!(format!("{visits:?}"), "[(e6, 400), (f5, 300), (c4, 200), (d3, 100)]");
}

#[test]
fn planes_hold_the_mover_first_row_by_row() {
    let network = entrant("net:playouts=1", |leaves| {
        let planes = leaves.planes();
        let ones = (0..planes.len()).filter(|&at| planes[at] == 1.0).map(|at| (at / 16, at / 2 % 8, at % 2));
        Err(format!("{:?}", ones.collect::<Vec<_>>()))
    });
    let error = choose(&network, &Game::parse("f5", Variant::Othello).unwrap(), 1).unwrap_err().to_string();
    assert!(error.ends_with("[(3, 3, 0), (3, 4, 1), (4, 3, 1), (4, 4, 1), (4, 5, 1)]"), "{error}");
}

#[test]
fn ties_noise_and_temperature_each_spread_the_moves_evenly() {
    let game = Game::new(Variant::Othello);
    for (spec, liking) in
        [("net:playouts=2", 0.0), ("net:playouts=5,noise=1", 9.0), ("net:playouts=99,temperature=100", 1.0)]
    {
        let network = entrant(spec, move |leaves| {
            constant(
                leaves,
                &std::array::from_fn::<_, 65, _>(|action| if action == 37 { liking } else { 0.0 }),
                0.0,
            )
        });
        let chosen: Vec<_> = (0..300).map(|seed| choose(&network, &game, seed).unwrap().square).collect();
        for square in game.legal_moves().iter() {
            // Four standard deviations either side of 75.
            assert!((45..=105).contains(&chosen.iter().filter(|&&other| other == square).count()), "{spec}");
        }
    }
}

#[test]
fn planes_show_every_disc_of_every_variant() {
    for &variant in Variant::ALL.iter() {
        let check = |leaves: &Leaves| {
            let (board, size) = (leaves.boards()[0], leaves.shape()[1]);
            for (at, &plane) in leaves.planes().iter().enumerate() {
                let square = Square::new((at / 2 % size) as u32, (at / 2 / size) as u32).unwrap();
                let color = if at % 2 == 0 { board.to_move() } else { !board.to_move() };
                assert_eq!(plane, f32::from(board.disc(square) == Some(color)));
            }
            ignorant(leaves)
        };
        let network = prepare("net:playouts=9", Rules::new(variant, false), Function(Arc::new(check)));
        choose(&network, &random_game(variant, 1, 4), 1).unwrap();
    }
}
