use flankbench_board::{Board, Kernel, KernelTask, Position, Simd, Square, Symmetry, Variant};
use flankbench_players::{Evaluator, Positional, Registry, Setup, Stability, Value};

use crate::{choose, random_game};

struct Evaluate<'a, E>(&'a E, Board);

impl<E: Evaluator> KernelTask for Evaluate<'_, E> {
    type Output = Value;

    fn run<K: Kernel>(self, kernel: K) -> Value {
        self.0.evaluate(&Position::new(kernel, &self.1))
    }
}

fn evaluate(evaluator: &impl Evaluator, board: Board) -> Value {
    Simd::best().run(board.variant(), Evaluate(evaluator, board))
}

#[test]
fn evaluators_are_fair_to_every_orientation_and_to_both_sides() {
    for (seed, &variant) in (0..).zip(Variant::ALL.iter().cycle().take(60)) {
        let (board, positional) =
            (*random_game(variant, seed as u32, seed).board(), Positional::new(variant));
        let values = |board| [evaluate(&positional, board), evaluate(&Stability, board)];
        assert_eq!(values(board.pass()), values(board).map(|value| -value));
        for symmetry in Symmetry::ALL {
            assert_eq!(values(board.transformed(symmetry)), values(board), "{board:?}");
        }
    }
}

#[test]
fn square_weights_are_summed_square_by_square() {
    let weight = |square: Square| f64::from(square.column() * 1000 + square.row() * 10_000) - 20_000.0;
    for &variant in &[Variant::Othello, Variant::Octagon] {
        let board = *random_game(variant, 20, 1).board();
        let sum = |color| board.discs(color).iter().map(weight).sum::<f64>();
        let value = evaluate(&Positional::from_weights(variant, weight), board);
        assert_eq!(f64::from(value), sum(board.to_move()) - sum(!board.to_move()));
    }
}

fn with_weights<T>(bytes: &[u8], work: impl FnOnce(String) -> T) -> T {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("weights.txt"), bytes).unwrap();
    work(format!("positional:depth=2,weights={}", folder.path().join("weights.txt").display()))
}

#[test]
fn a_weight_table_means_the_same_however_it_was_saved() {
    let game = random_game(Variant::Four, 9, 3);
    let outlook = |text: &str| with_weights(text.as_bytes(), |spec| choose(&spec, &game, 1).outlook);
    let clean = outlook("9 -1.5 2 7\n-3 0 1 -2\n4 1 0 5\n8 -6 3 9\n");
    assert_ne!(clean, choose("positional:depth=2", &game, 1).outlook);
    for text in [
        "\u{feff}My weights;;;\r\n9;-1,5;2;7\r\n-3;0;1;-2\r\n;;;\r\n4;1;0;5\r\n8;\u{2212}6;3;9",
        ",a,b,c,d\n1,9,-1.5,2,7\n2,-3,0,1,-2\n3,4,1,0,5\n4,8,-6,3,9\n",
        "90 -15 20 70 -30 0 10 -20 40 10 0 50 80 -60 30 90 # ten times as much",
    ] {
        assert_eq!(outlook(text), clean, "{text}");
    }
}

#[test]
fn a_short_row_of_weights_is_named() {
    let text = "1 1 1 1 1 1 1 1\n".repeat(2) + "1 1 1\n";
    let error = with_weights(text.as_bytes(), |spec| {
        Registry::built_in().prepare(&spec.parse().unwrap(), &Setup::default())
    });
    assert!(
        error
            .unwrap_err()
            .to_string()
            .ends_with("weights.txt line 3: this row has 3 numbers; othello needs 8 rows of 8 weights")
    );
}
