use flankbench_analysis::caution;
use flankbench_arena::Result;
use flankbench_solver::{estimate_helpmate_nodes, helpmate};
use serde_json::json;

use super::transcripts;
use crate::{Context, Exit, context::warn};

/// A node of this search takes about a fifth of the time of one of the solver's.
const COST_OF_A_NODE: f64 = 0.2;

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
        let (board, moves) = (context.position(&self.position)?.position(), self.moves);
        warn(
            (!board.is_plausible()).then_some(
                "no game can lead to this board: the discs must cover the centre and hang together",
            ),
        );
        let work = format!("trying every sequence of {moves} moves");
        warn(caution(&work, COST_OF_A_NODE * estimate_helpmate_nodes(&board, moves)));
        let found = helpmate(&board, moves, &context.workers.stop);
        let (count, solutions) = (found.count, transcripts(&found.solutions));
        let json = json!({ "count": count, "solutions": solutions, "complete": found.complete, "nodes": found.nodes });
        context.answer(&json, || {
            let least = if found.complete { "" } else { "at least " };
            format!("Ways to end the game in {moves} moves: {least}{count}\n{}", solutions.join("\n"))
        })?;
        warn(
            (count > solutions.len() as u64)
                .then(|| format!("only the first {} solutions are listed", solutions.len())),
        );
        Ok(if found.complete { Exit::Done } else { Exit::Interrupted })
    }
}
