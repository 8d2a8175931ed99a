use std::path::PathBuf;

use flankbench_arena::{Result, StoredRun};
use serde_json::json;

use crate::{Context, Exit, context::warn, grid::list};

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
        let run = StoredRun::open(&self.folder)?;
        let replay = run.replay(self.game, &context.registry, &context.workers)?;
        let (recorded, played, identical) = (&replay.recorded, &replay.played, replay.identical);
        let json = json!({
            "game": self.game,
            "black": recorded.black,
            "white": recorded.white,
            "moves": played.game.to_string(),
            "score": played.score,
            "end": played.end.name(),
            "recorded_moves": recorded.game.to_string(),
            "identical": identical,
        });
        context.answer(&json, || {
            let facts = [
                ("Black (X)", recorded.black.clone()),
                ("White (O)", recorded.white.clone()),
                ("Moves", played.game.to_string()),
                ("Score", format!("{:+} ({})", played.score, played.end.name())),
                (
                    "Identical",
                    if identical { "yes".into() } else { format!("no; games.csv has {}", recorded.game) },
                ),
            ];
            format!("{}\n\n{}", played.game.board().drawing(), list(facts))
        })?;
        warn(
            (!identical && !run.is_repeatable())
                .then_some("games with clocks or outside engines need not repeat"),
        );
        Ok(Exit::passed(identical))
    }
}
