use flankbench_arena::Result;
use flankbench_board::{Color, Turn};
use serde_json::json;

use crate::{Context, Exit, grid::list};

#[derive(clap::Args)]
pub struct Show {
    /// start, a transcript such as f5d6c3, a board string with the side to move, or a file
    #[arg(default_value = "start", allow_hyphen_values = true)]
    position: String,
}

impl Show {
    pub fn run(self, context: &Context) -> Result<Exit> {
        let (record, board) = context.position_and_board(&self.position)?;
        let turn = board.turn();
        let mover = board.to_move();
        let [black, white] = [Color::Black, Color::White].map(|color| board.discs(color).len());
        let finished = turn == Turn::Over;
        let winner = record.rules().winner(board.score());
        let json = json!({
            "board": board.cells(),
            "to_move": (!finished).then(|| mover.letter()),
            "moves": board.moves().iter().map(|square| square.to_string()).collect::<Vec<_>>(),
            "must_pass": turn == Turn::Pass,
            "finished": finished,
            "black": black,
            "white": white,
            "score": finished.then(|| board.score()),
            "winner": finished.then(|| winner.map_or("draw".into(), |winner| winner.to_string().to_lowercase())),
        });
        context.answer(&json, || {
            let state = match turn {
                Turn::Play(moves) => ("To move", format!("{mover}: {moves}")),
                Turn::Pass => (
                    "To move",
                    format!("{mover}, who must pass; {} then has {}", !mover, board.pass().moves()),
                ),
                Turn::Over => (
                    "Finished",
                    format!(
                        "{}, {:+}",
                        winner.map_or("a draw".into(), |winner| format!("{winner} wins")),
                        board.score()
                    ),
                ),
            };
            let facts = [
                ("Discs", format!("Black (X) {black}, White (O) {white}")),
                state,
                ("Board", board.to_string()),
            ];
            format!("{}\n\n{}", board.drawing(), list(facts))
        })?;
        Ok(Exit::Done)
    }
}
