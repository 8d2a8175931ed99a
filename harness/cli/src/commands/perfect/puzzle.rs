use flankbench_analysis::{PuzzleKind, Puzzles};
use flankbench_arena::{Error, Folder, Result};
use flankbench_board::Variant;

use super::listener;
use crate::{
    Context, Exit,
    context::{note, warn},
};

#[derive(clap::Args)]
#[command(
    after_help = "The diagrams go to --out, or else to runs/puzzles-N, with the answers in a folder of their own."
)]
pub struct Puzzle {
    /// How many puzzles
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..=10_000))]
    count: u16,
    /// A helpmate's position comes after this many moves [default: 5; in reversi, 9]
    #[arg(long, value_name = "N")]
    after: Option<u32>,
    /// This many more end the game
    #[arg(long, value_name = "N", default_value_t = 4)]
    moves: u32,
    /// Make endgames with this many empty squares and one winning move, instead of helpmates
    #[arg(long, value_name = "N", conflicts_with_all = ["after", "moves"])]
    empties: Option<u32>,
}

impl Puzzle {
    pub fn run(self, context: &Context) -> Result<Exit> {
        let out = context.out_or_new("puzzles");
        Folder::check_unused(&out)?;
        // The first four moves of Reversi only set the board up.
        let after = self.after.unwrap_or(if context.variant() == Variant::Reversi { 9 } else { 5 });
        let helpmate = PuzzleKind::Helpmate { after, moves: self.moves };
        let kind = self.empties.map_or(helpmate, |empties| PuzzleKind::Endgame { empties });
        let listen = listener("puzzles", Some(self.count.into()));
        let set =
            Puzzles::new(kind, self.count.into(), context.rules(), context.seed(), &context.workers, listen)?;
        set.write(&out, context.globals.png)?;
        let mut json = serde_json::to_value(&set).map_err(Error::failed)?;
        json["out"] = out.display().to_string().into();
        context.answer(&json, || {
            let each = (1..).zip(&set.puzzles);
            each.map(|(number, posed)| {
                format!("{number}. {}\n{}\n{}\n\n", posed.task, posed.drawing(), posed.position)
            })
            .collect()
        })?;
        warn(&set.warnings);
        note(format!(
            "the diagrams are in {}, and the answers in {}",
            out.display(),
            out.join("answers").display()
        ));
        Ok(if set.interrupted { Exit::Interrupted } else { Exit::Done })
    }
}
