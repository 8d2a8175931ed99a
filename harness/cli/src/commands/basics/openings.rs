use flankbench_players::PlayerSpec;
use serde_json::json;

use crate::{Context, Exit, OpeningRecipe, Result};

#[derive(clap::Args)]
#[command(
    after_help = "The defaults suit the variant. With --out, the list is also written to openings.txt there."
)]
pub struct Openings {
    /// How many openings to make
    #[arg(long, value_name = "N", default_value_t = 100)]
    count: usize,
    /// The random moves in each
    #[arg(long, value_name = "N")]
    moves: Option<u32>,
    /// The player whose search values each position
    #[arg(long, value_name = "PLAYER")]
    judge: Option<PlayerSpec>,
    /// The largest value, either way, that counts as balanced
    #[arg(long, value_name = "DISCS")]
    balance: Option<f32>,
}

impl Openings {
    pub fn run(self, context: &Context) -> Result<Exit> {
        let mut recipe = OpeningRecipe::new(context.variant());
        recipe.seed = context.seed();
        recipe.moves = self.moves.unwrap_or(recipe.moves);
        recipe.judge = self.judge.unwrap_or(recipe.judge);
        recipe.balance = self.balance.unwrap_or(recipe.balance);
        let games = crate::openings(&recipe, self.count, context.out(), context)?;
        let openings: Vec<_> = games.iter().map(ToString::to_string).collect();
        context.answer(&json!({ "openings": openings }), || openings.join("\n"))?;
        Ok(Exit::Done)
    }
}
