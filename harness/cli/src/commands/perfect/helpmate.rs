use crate::{Context, Exit, Result, context::warn};

#[derive(clap::Args)]
pub struct Helpmate {
    /// start, a transcript such as f5d6c3, a board string with the side to move, or a file
    #[arg(allow_hyphen_values = true)]
    position: String,
    /// The exact number of moves, of both sides together; a pass is not one
    #[arg(long, value_name = "N")]
    moves: u32,
}

impl Helpmate {
    pub fn run(self, context: &Context) -> Result<Exit> {
        let board = context.position(&self.position)?.position();
        let found = crate::helpmate(&board, self.moves, context)?;
        context.answer(&found, || {
            let least = if found.complete { "" } else { "at least " };
            let solutions = found.solutions.join("\n");
            format!("Ways to end the game in {} moves: {least}{}\n{solutions}", self.moves, found.count)
        })?;
        warn(&found.warnings);
        Ok(if found.complete { Exit::Done } else { Exit::Interrupted })
    }
}
