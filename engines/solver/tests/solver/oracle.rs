//! Slow and obviously right answers, and the boards to ask them about.

use flankbench_board::{Board, Color, Game, Square, Turn, Variant};
use rand_chacha::{
    ChaCha8Rng,
    rand_core::{RngCore, SeedableRng},
};

/// The mover's score by plain minimax.
pub fn minimax(board: &Board) -> i32 {
    match board.turn() {
        Turn::Play(_) => move_scores(board).iter().map(|&(_, score)| score).max().unwrap(),
        Turn::Pass => -minimax(&board.pass()),
        Turn::Over => board.to_move().sign() * board.score(),
    }
}

pub fn move_scores(board: &Board) -> Vec<(Square, i32)> {
    board.moves().iter().map(|square| (square, -minimax(&board.play(square).unwrap()))).collect()
}

/// Whether the mover can score at least `score`: minimax that stops at the first move that does.
pub fn reaches(board: &Board, score: i32) -> bool {
    match board.turn() {
        Turn::Play(moves) => moves.iter().any(|square| !reaches(&board.play(square).unwrap(), 1 - score)),
        Turn::Pass => !reaches(&board.pass(), 1 - score),
        Turn::Over => board.to_move().sign() * board.score() >= score,
    }
}

pub fn random(seed: u64) -> impl FnMut(u32) -> u32 {
    let mut source = ChaCha8Rng::seed_from_u64(seed);
    move |below| source.next_u32() % below
}

/// A board from a random game. The mover may have to pass, and the game may have ended sooner.
pub fn endgame(variant: Variant, empties: u32, seed: u64) -> Board {
    let (mut board, mut random) = (Board::start(variant), random(seed));
    while board.empties().len() > empties {
        board = match board.turn() {
            Turn::Play(moves) => board.play(moves.iter().nth(random(moves.len()) as usize).unwrap()).unwrap(),
            Turn::Pass => board.pass(),
            Turn::Over => break,
        };
    }
    board
}

/// Discs thrown on a board with no regard for the rules, in any proportion of the colours.
pub fn scattered(variant: Variant, empties: u32, seed: u64) -> Board {
    let mut random = random(seed);
    let mut bits: Vec<u128> = variant.squares().iter().map(|at| 1 << variant.index(at).unwrap()).collect();
    for _ in 0..empties {
        bits.swap_remove(random(bits.len() as u32) as usize);
    }
    let share = 1 + random(9);
    let black = bits.iter().filter(|_| random(10) < share).sum();
    Board::from_bits(variant, black, bits.iter().sum::<u128>() - black, Color::White).unwrap()
}

/// The game after `moves`, which must be legal.
pub fn played(board: &Board, moves: &[Square]) -> Game {
    let mut game = Game::from_board(*board);
    moves.iter().for_each(|&square| game.play(square).unwrap());
    game
}

/// Every sequence of exactly `moves` moves that ends the game, in the order of its squares.
pub fn endings(game: &Game, moves: u32) -> Vec<Vec<Square>> {
    if moves == 0 {
        return if game.is_over() { vec![Vec::new()] } else { Vec::new() };
    }
    let after = |square| {
        endings(&played(game.board(), &[square]), moves - 1)
            .into_iter()
            .map(move |rest| [vec![square], rest].concat())
    };
    game.legal_moves().iter().flat_map(after).collect()
}
