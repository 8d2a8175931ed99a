use flankbench_arena::Result;
use flankbench_datasets::Plan;
use flankbench_players::PlayerSpec;

use super::{shape::Shape, write::start};
use crate::{Context, Exit};

#[derive(clap::Args)]
#[command(
    after_help = "A player's temperature= and noise= add variety too. Without --out, the set goes to runs/selfplay-N."
)]
pub struct SelfPlay {
    /// The player of both sides
    player: PlayerSpec,
    /// A second player; the two take Black in turn
    opponent: Option<PlayerSpec>,
    /// How many games to play
    #[arg(long, value_name = "N")]
    games: u64,
    /// none for the start position, xot for the built-in list, or a file of games in any format
    #[arg(long, value_name = "none|xot|FILE", default_value = "none")]
    openings: String,
    /// Random moves after the opening, such as 8, or 6-20 to draw a number for each game
    #[arg(long, value_name = "N|A-B", default_value = "0", value_parser = moves)]
    random_moves: (Option<u32>, u32),
    /// Leave out the players' search values
    #[arg(long)]
    no_values: bool,
    #[command(flatten)]
    shape: Shape,
}

fn moves(text: &str) -> std::result::Result<(Option<u32>, u32), &'static str> {
    let number =
        |text: &str| text.trim().parse().map_err(|_| "give a number such as 8, or a range such as 6-20");
    match text.split_once('-') {
        Some((fewest, most)) => Ok((Some(number(fewest)?), number(most)?)),
        None => Ok((None, number(text)?)),
    }
}

impl SelfPlay {
    pub fn run(self, context: &Context) -> Result<Exit> {
        let mut plan = Plan::selfplay([self.player].into_iter().chain(self.opponent), self.games);
        (plan.fewest_random_moves, plan.random_moves) = self.random_moves;
        (plan.openings, plan.values) = (self.openings, !self.no_values);
        start(self.shape.apply(plan, context), &context.out_or_new("selfplay"), context)
    }
}
