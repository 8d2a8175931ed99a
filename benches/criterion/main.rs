//! `cargo bench -p flankbench-benches [-- FILTER]`

mod kernels;
mod players;

use criterion::Criterion;
use flankbench_board::{Game, Variant};
use flankbench_players::Luck;

fn main() {
    let mut criterion = Criterion::default().configure_from_args();
    kernels::moves_and_flips(&mut criterion);
    kernels::perft(&mut criterion);
    kernels::playouts(&mut criterion);
    players::evaluators(&mut criterion);
    players::search(&mut criterion);
    players::matches(&mut criterion);
    criterion.final_summary();
}

/// Unfinished random games of 10 to 50 moves, the same every time.
fn games(variant: Variant, count: usize) -> Vec<Game> {
    let mut luck = Luck::new(0, "benchmarks");
    let games = (10..=50).cycle().filter_map(|length| {
        let mut game = Game::new(variant);
        for _ in 0..length {
            game.play(luck.legal_move(&game)?).ok()?;
        }
        (!game.is_over()).then_some(game)
    });
    games.take(count).collect()
}
