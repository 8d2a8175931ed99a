use std::path::Path;

use flankbench_arena::{OpeningRecipe, Openings, Result};
use flankbench_players::PlayerSpec;
use serde::Serialize;
use serde_json::json;

use crate::{Context, Exit, grid::grid, progress::Progress};

#[derive(clap::Args)]
pub struct Balance {
    /// `xot` for the built-in list, `random` for openings that no judge has filtered, or a file
    #[arg(value_name = "LIST", default_values = ["xot", "random"])]
    lists: Vec<String>,
    /// The player whose search values each position [default: that of `openings`]
    #[arg(long, value_name = "PLAYER")]
    judge: Option<PlayerSpec>,
    /// The most openings to rate from each list; the seed draws them
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = clap::value_parser!(u32).range(1..))]
    count: u32,
}

#[derive(Serialize)]
struct Rated<'a> {
    list: &'a str,
    #[serde(flatten)]
    balance: flankbench_arena::Balance,
}

impl Balance {
    pub fn run(self, context: &Context) -> Result<Exit> {
        let (mut recipe, count) = (OpeningRecipe::new(context.variant()), self.count as usize);
        (recipe.seed, recipe.judge) = (context.seed(), self.judge.unwrap_or(recipe.judge));
        let load = |list: &String| match list.eq_ignore_ascii_case("random") {
            true => recipe.unfiltered(count),
            false => Openings::load(list, recipe.variant, Path::new(""))
                .map(|all| all.shuffled(recipe.seed).games().iter().take(count).cloned().collect()),
        };
        let loaded = self.lists.iter().map(load).collect::<Result<Vec<_>>>()?;

        let mut rated = Vec::new();
        for (list, games) in self.lists.iter().zip(&loaded) {
            let mut progress = Progress::new("openings", 0, Some(games.len() as u64));
            let show = |done| progress.set(done as u64, || list.clone());
            rated.push(Rated {
                list,
                balance: recipe.rate(games, &context.registry, &context.workers, show)?,
            });
        }
        context.answer(&json!({ "judge": recipe.judge, "lists": rated }), || {
            let header =
                ["list", "openings", "Black's mean", "mean lead", "largest lead", "within 2", "within 4"];
            let rows = rated.iter().map(|Rated { list, balance }| {
                [
                    list.to_string(),
                    balance.openings.to_string(),
                    format!("{:+.2}", balance.mean),
                    format!("{:.2}", balance.mean_lead),
                    format!("{:.1}", balance.largest_lead),
                    format!("{:.1}%", 100.0 * balance.within_2),
                    format!("{:.1}%", 100.0 * balance.within_4),
                ]
            });
            format!("{}\nIn discs, as {} values them.", grid(header, 1, rows), recipe.judge)
        })?;
        Ok(Exit::Done)
    }
}
