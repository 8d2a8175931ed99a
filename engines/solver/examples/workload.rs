//! Does one fixed piece of work, so that `benches/instructions.py` can count its instructions.
//!
//! The arguments are the work, the variant and the instruction set. It prints the work's result.

use std::{env, error::Error};

use flankbench_board::{Board, Convention, Form, Game, Perft, Playouts, Simd, Variant};
use flankbench_solver::{Limits, Solver};
use rand_chacha::{
    ChaCha8Rng,
    rand_core::{RngCore, SeedableRng},
};

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<_> = env::args().skip(1).collect();
    let [work, variant, simd] = &arguments[..] else {
        return Err("usage: workload WORK VARIANT SIMD".into());
    };
    let start = Board::start(variant.parse()?);
    let simd = simd.parse()?;
    let result = match work.as_str() {
        "nothing" => 0,
        "perft-lanes" => Perft::new(Convention::Standard, simd, Form::Lanes).leaves(&start, 9),
        "perft-single" => Perft::new(Convention::Standard, simd, Form::Single).leaves(&start, 8),
        "playouts" => moves_of_random_games(start, simd),
        "solve" => nodes_of_an_endgame(start.variant(), simd)?,
        _ => return Err(format!("unknown work `{work}`").into()),
    };
    println!("{result}");
    Ok(())
}

/// One batch of random games, played 32 times so that drawing its numbers hardly counts.
fn moves_of_random_games(start: Board, simd: Simd) -> u64 {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    let mut playouts = Playouts::new(simd);
    for game in 0..Playouts::GAMES {
        playouts.draws(game).fill_with(|| random.next_u32());
    }
    for _ in 0..32 {
        playouts.play(&[start; Playouts::GAMES]);
    }
    (0..Playouts::GAMES).map(|game| playouts.moves(game).len() as u64).sum()
}

/// Solves a random game's last 16 squares.
fn nodes_of_an_endgame(variant: Variant, simd: Simd) -> Result<u64, Box<dyn Error>> {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    let mut game = Game::new(variant);
    while game.board().empties().len() > 16 {
        let moves = game.legal_moves();
        let rank = random.next_u32().checked_rem(moves.len()).ok_or("the game ended early")?;
        game.play(moves.iter().nth(rank as usize).ok_or("the rank is too high")?)?;
    }
    let mut solver = Solver::new().threads(1).table_bytes(1 << 20).simd(simd);
    solver.score(game.board(), &Limits::NONE)?;
    Ok(solver.nodes())
}
