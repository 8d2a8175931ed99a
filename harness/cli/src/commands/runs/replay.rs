use std::path::PathBuf;

use crate::{Conditioned, Context, Exit, Result, StoredRun, context::warn, grid::list};

#[derive(clap::Args)]
#[command(after_help = "The exit code is 1 if the game is not the one in games.csv.")]
pub struct Replay {
    /// A run folder
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// The number of the game, from 0
    game: u64,
}

impl Replay {
    pub fn run(self, context: &Context) -> Result<Exit> {
        let conditions = StoredRun::open(&self.folder)?.experiment().conditions();
        context.globals.revision().confirm(&conditions, &self.folder)?;
        let game = crate::replay(&self.folder, self.game, context)?;
        context.answer(&game, || {
            let identical = if game.identical {
                "yes".into()
            } else {
                format!("no; games.csv has {}", game.recorded_moves)
            };
            let facts = [
                ("Black (X)", game.black.clone()),
                ("White (O)", game.white.clone()),
                ("Moves", game.moves.clone()),
                ("Score", format!("{:+} ({})", game.score, game.end)),
                ("Identical", identical),
            ];
            format!("{}\n\n{}", game.board.drawing(), list(facts))
        })?;
        warn(&game.warnings);
        Ok(Exit::passed(game.identical))
    }
}
