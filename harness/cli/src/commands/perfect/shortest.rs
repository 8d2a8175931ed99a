use flankbench_arena::Result;
use flankbench_board::{Color, Game};
use flankbench_solver::shortest;
use serde_json::json;

use super::transcripts;
use crate::{Context, Exit};

#[derive(clap::Args)]
pub struct Shortest {}

impl Shortest {
    pub fn run(self, context: &Context) -> Result<Exit> {
        let (variant, shortest) = (context.variant(), shortest(context.variant()));
        let (length, games) = (shortest.length, transcripts(&shortest.games));
        let mut text =
            format!("# {} games of {variant} end after {length} moves, and none sooner\n", games.len());
        for game in &games {
            let end = *Game::parse(game, variant)?.board();
            text +=
                &format!("{game}  # {}-{}\n", end.discs(Color::Black).len(), end.discs(Color::White).len());
        }
        context.answer(&json!({ "length": length, "count": games.len(), "games": games }), || text)?;
        Ok(Exit::Done)
    }
}
