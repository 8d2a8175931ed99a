use flankbench_arena::{Folder, OpeningRecipe, Result};
use flankbench_players::PlayerSpec;
use serde_json::json;

use crate::{Context, Exit, context::warn, progress::Progress};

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
        context.out().map(Folder::check_unused).transpose()?;
        let mut recipe = OpeningRecipe::new(context.variant());
        (recipe.seed, recipe.moves) = (context.seed(), self.moves.unwrap_or(recipe.moves));
        (recipe.judge, recipe.balance) =
            (self.judge.unwrap_or(recipe.judge), self.balance.unwrap_or(recipe.balance));
        let mut progress = Progress::new("openings", 0, Some(self.count as u64));
        let games = recipe.generate(self.count, &context.registry, &context.workers, |kept| {
            progress.set(kept as u64, String::new)
        })?;
        drop(progress);

        let openings: Vec<_> = games.iter().map(ToString::to_string).collect();
        let text = || openings.iter().map(|opening| format!("{opening}\n")).collect();
        context.answer(&json!({ "openings": openings }), text)?;
        context.out().map(|out| Folder::create(out)?.write("openings.txt", text())).transpose()?;
        if games.len() < self.count {
            warn([format!(
                "{} ran out after {} distinct, balanced openings of {} moves; try more --moves or a wider --balance",
                recipe.variant,
                games.len(),
                recipe.moves
            )]);
        }
        Ok(Exit::Done)
    }
}
