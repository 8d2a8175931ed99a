use flankbench_board::{Color, Game};

use crate::{Context, Exit, Result};

#[derive(clap::Args)]
pub struct Shortest {}

impl Shortest {
    pub fn run(self, context: &Context) -> Result<Exit> {
        let variant = context.variant();
        let found = crate::shortest(variant, context)?;
        let mut text = format!(
            "# {} games of {variant} end after {} moves, and none sooner\n",
            found.count, found.length
        );
        for game in &found.games {
            let end = *Game::parse(game, variant)?.board();
            text +=
                &format!("{game}  # {}-{}\n", end.discs(Color::Black).len(), end.discs(Color::White).len());
        }
        context.answer(&found, || text)?;
        Ok(Exit::Done)
    }
}
