//! The evaluator against a square-by-square oracle and perfect play, and its file against damage.

mod files;
mod oracle;
mod play;

use flankbench_board::{Board, Game, Variant};
use flankbench_pattern::model::Weights;
use flankbench_players::Luck;

/// Random play until `empties` squares are left, or just before the end if that comes first.
fn random_game(empties: u32, seed: u64) -> Game {
    let (mut game, mut luck) = (Game::new(Variant::Othello), Luck::new(seed, "game"));
    while game.board().empties().len() > empties && !game.is_over() {
        game.play(luck.legal_move(&game).unwrap()).unwrap();
    }
    game.first_moves(game.moves().len() - usize::from(game.is_over()))
}

/// The mover's discs and the opponent's.
fn sides(board: &Board) -> (u64, u64) {
    (board.discs(board.to_move()).bits() as u64, board.discs(!board.to_move()).bits() as u64)
}

/// Weights of every size, with runs of zeros between them.
fn noise() -> Weights {
    let mut weights = Weights::default();
    for (at, value) in (0_u32..).zip(&mut weights.values) {
        let mixed = at.wrapping_mul(0x9e37_79b9);
        *value = (mixed >> 16) as i16 / (1 << (mixed % 15)) * i16::from(at % 1000 < 800);
    }
    (weights.values[1], weights.values[2], weights.spreads[3][4]) = (i16::MIN, i16::MAX, 77);
    weights
}
