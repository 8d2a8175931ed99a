//! Perfect play the slow and obvious way.

use flankbench::board::{Board, Square, Turn};

/// The mover's score.
pub fn minimax(board: &Board) -> i32 {
    match board.turn() {
        Turn::Play(moves) => moves.iter().map(|square| score_of(board, square)).max().unwrap(),
        Turn::Pass => -minimax(&board.pass()),
        Turn::Over => board.to_move().sign() * board.score(),
    }
}

/// The mover's score after a move.
pub fn score_of(board: &Board, square: Square) -> i32 {
    -minimax(&board.play(square).unwrap())
}
