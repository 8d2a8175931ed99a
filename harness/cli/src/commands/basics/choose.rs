use std::time::Instant;

use flankbench_arena::{Clock, Error, Result};
use flankbench_board::Turn;
use flankbench_players::{Luck, Outlook, PlayerSpec, Request, Setup};
use serde_json::json;

use crate::{Context, Exit, grid::list};

#[derive(clap::Args)]
pub struct Move {
    /// The player, such as mobility:depth=6
    player: PlayerSpec,
    /// start, a transcript such as f5d6c3, a board string with the side to move, or a file
    #[arg(default_value = "start", allow_hyphen_values = true)]
    position: String,
    /// The time for the move
    #[arg(long, value_name = "SECONDS")]
    move_time: Option<f64>,
}

impl Move {
    pub fn run(self, context: &Context) -> Result<Exit> {
        let (record, board) = context.position_and_board(&self.position)?;
        let time = self.move_time.map(|seconds| Clock::per_move(seconds).start()).transpose()?;
        let entrant =
            context.registry.prepare(&self.player, &Setup::new(record.rules(), context.workers.simd))?;
        match board.turn() {
            Turn::Play(_) => {}
            Turn::Pass => {
                context.answer(
                    &json!({ "move": "pass", "nodes": 0, "iterations": 0, "seconds": 0.0 }),
                    || list([("Move", "pass".into())]),
                )?;
                return Ok(Exit::Done);
            }
            Turn::Over => return Err(Error::bad_input("the game is over, so there is no move to choose")),
        }
        let (mut player, mut luck) = (entrant.start()?, Luck::new(context.seed(), "move"));
        player.new_game()?;
        player.get_ready(&record.game)?;
        let began = Instant::now();
        let choice = player
            .choose(Request::new(&record.game, &mut luck).with_time(time).with_stop(&context.workers.stop))?;
        let seconds = began.elapsed().as_secs_f64();
        record.game.clone().play(choice.square).map_err(Error::failed)?;

        let (discs, result) = match choice.outlook {
            Some(Outlook::Discs(discs)) => (Some(discs), None),
            other => (None, other.map(Outlook::result)),
        };
        let json = json!({ "move": choice.square.to_string(), "nodes": choice.nodes, "iterations": choice.iterations, "seconds": seconds, "discs": discs, "result": result });
        context.answer(&json, || {
            let mut facts = vec![("Move", choice.square.to_string())];
            facts.extend(discs.map(|discs| ("Value", format!("{discs:+.2} discs for {}", board.to_move()))));
            facts.extend(
                result.map(|result| {
                    ("Value", format!("{:.1}% for {}", 50.0 * (result + 1.0), board.to_move()))
                }),
            );
            facts.push(("Nodes", choice.nodes.to_string()));
            facts.extend((choice.iterations > 0).then(|| ("Iterations", choice.iterations.to_string())));
            facts.push(("Seconds", format!("{seconds:.6}")));
            list(facts)
        })?;
        Ok(Exit::Done)
    }
}
