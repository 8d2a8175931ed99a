use flankbench_players::PlayerSpec;
use flankbench_text::printable;

use crate::{
    ClockUse, Context, Error, Exit, Ladder, Placement, PlacementRecipe, Result, RungResult,
    commands::conditions::Conditions,
    context::warn,
    grid::{grid, list},
};

#[derive(clap::Args)]
#[command(
    after_help = "A clock is for the player alone. With --out, the games, a chart and a page are kept, and `resume` can add pairs."
)]
pub struct Place {
    /// The player to rate. Without one, the rungs are listed
    player: Option<PlayerSpec>,
    /// The pairs to play, over all rungs
    #[arg(long, value_name = "N", default_value_t = PlacementRecipe::DEFAULT_PAIRS)]
    pairs: u64,
    /// The ladder
    #[arg(long, value_name = "NAME", default_value = "othello-1")]
    ladder: String,
    #[command(flatten)]
    conditions: Conditions,
}

impl Place {
    pub fn run(self, context: &Context) -> Result<Exit> {
        let Some(player) = self.player else { return list_rungs(&Ladder::named(&self.ladder)?, context) };
        let mut recipe = PlacementRecipe::new(player);
        recipe.ladder = self.ladder;
        recipe.pairs = self.pairs;
        self.conditions.apply(&mut recipe, context);
        tell(&crate::ladder(recipe, context.out(), context)?, context)
    }
}

fn list_rungs(ladder: &Ladder, context: &Context) -> Result<Exit> {
    ladder.check_rules(context.rules())?;
    if context.globals.png || context.cluster.is_some() {
        return Err(Error::bad_input(
            "without a player, ladder only lists its rungs, and takes no --png or --cluster",
        ));
    }
    let rows = ladder.rungs().iter().rev().map(|rung| [rung.player.to_string(), rung.elo.to_string()]);
    context.answer(ladder, || grid(["Rung", "Elo"], 1, rows))?;
    context.keep(ladder).map(|()| Exit::Done)
}

pub fn tell(placement: &Placement, context: &Context) -> Result<Exit> {
    context.answer(placement, || describe(placement))?;
    warn(&placement.warnings);
    Ok(Exit::Done)
}

fn describe(
    Placement { ladder, player, estimate, pairs, forfeits, clock, clocks, rungs, .. }: &Placement,
) -> String {
    let row = |RungResult { rung, pairs, score, .. }: &RungResult| {
        Some([
            rung.player.to_string(),
            rung.elo.to_string(),
            pairs.to_string(),
            format!("{:.1}%", 100.0 * (*score)?),
        ])
    };
    let table = grid(["Rung", "Elo", "Pairs", "Score"], 1, rungs.iter().rev().filter_map(row));
    let clocks =
        list(clock.iter().map(|clock| ("Clock", clock.to_string())).chain(clocks.iter().map(ClockUse::fact)));
    let player = printable(player);
    format!(
        "{table}\n{clocks}{player}: {estimate} logistic Elo on ladder {ladder} (95% interval, {pairs} pairs, {forfeits} forfeits)"
    )
}
