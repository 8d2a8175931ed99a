use flankbench_board::Turn;
use flankbench_players::PlayerSpec;
use serde_json::json;

use crate::{Conditions, Context, Exit, Result, commands::conditions::Timing, grid::list};

#[derive(clap::Args)]
pub struct Move {
    /// The player, such as mobility:depth=6
    player: PlayerSpec,
    /// start, a transcript such as f5d6c3, a board string with the side to move, or a file
    #[arg(default_value = "start", allow_hyphen_values = true)]
    position: String,
    #[command(flatten)]
    timing: Timing,
}

impl Move {
    pub fn run(self, context: &Context) -> Result<Exit> {
        let (record, board) = context.position_and_board(&self.position)?;
        let mut conditions = Conditions::default();
        conditions.seed = context.seed();
        conditions.half_disc = record.half_disc;
        conditions.clock = self.timing.clock();
        if board.turn() == Turn::Pass {
            context.entrant(&self.player)?;
            let json = json!({ "move": "pass", "nodes": 0, "iterations": 0, "seconds": 0.0 });
            return context.answer(&json, || list([("Move", "pass".into())])).map(|()| Exit::Done);
        }
        let chosen = crate::choose_move(&self.player, &record.game, &conditions, context)?;
        context.answer(&chosen, || {
            let mover = board.to_move();
            let mut facts = vec![("Move", chosen.square.clone())];
            facts.extend(chosen.discs.map(|discs| ("Value", format!("{discs:+.2} discs for {mover}"))));
            facts.extend(
                chosen.result.map(|result| ("Value", format!("{:.1}% for {mover}", 50.0 * (result + 1.0)))),
            );
            facts.extend(chosen.depth.map(|depth| ("Depth", depth.to_string())));
            facts.push(("Nodes", chosen.nodes.to_string()));
            facts.extend((chosen.iterations > 0).then(|| ("Iterations", chosen.iterations.to_string())));
            facts.push(("Seconds", format!("{:.6}", chosen.seconds)));
            list(facts)
        })?;
        Ok(Exit::Done)
    }
}
