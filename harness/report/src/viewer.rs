use flankbench_board::{Color, Game, Square, Step};
use flankbench_charts::{self as charts, Colour, Move};

/// A game as the board of a page shows it. `annotate` may add a note to the move of each index.
pub fn viewer_game(title: &str, game: &Game, mut annotate: impl FnMut(usize, Move) -> Move) -> charts::Game {
    let side = game.start().variant().size();
    let cell = |square: Square| (square.row() * side + square.column()) as usize;
    let moves = game.steps().enumerate().map(|(at, Step { board, square, .. })| {
        let mover = board.to_move();
        let after = board.play(square).expect("a game's moves are legal");
        let flips = board.discs(!mover).iter().filter(|&disc| after.disc(disc) == Some(mover));
        let colour = if mover == Color::Black { Colour::Black } else { Colour::White };
        annotate(at, Move::new(colour, cell(square), flips.map(cell)))
    });
    charts::Game::new(title, side as usize, &game.start().cells(), moves).expect("a game stays on its board")
}
