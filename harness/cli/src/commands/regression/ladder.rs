use flankbench_board::Rules;
use flankbench_players::PlayerSpec;
use flankbench_text::{counted, printable};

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
    /// othello-1, the taller othello-2, or 6x6-1 [default: othello-1, or 6x6-1 with --variant 6x6]
    #[arg(long, value_name = "NAME")]
    ladder: Option<String>,
    #[command(flatten)]
    conditions: Conditions,
}

impl Place {
    pub fn run(self, context: &Context) -> Result<Exit> {
        let ladder =
            self.ladder.as_deref().map_or_else(|| Ladder::default_for(context.variant()), Ladder::named)?;
        let Some(player) = self.player else { return list_rungs(&ladder, context) };
        let mut recipe = PlacementRecipe::on(&ladder, player);
        recipe.pairs = self.pairs;
        self.conditions.apply(&mut recipe, context);
        tell(&crate::ladder(recipe, context.out(), context)?, context)
    }
}

fn list_rungs(ladder: &Ladder, context: &Context) -> Result<Exit> {
    let variant = context.globals.variant.unwrap_or(ladder.rules().variant);
    ladder.check_rules(Rules::new(variant, context.globals.half_disc))?;
    if context.globals.png || context.cluster.is_some() {
        return Err(Error::bad_input(
            "without a player, ladder only lists its rungs, and takes no --png or --cluster",
        ));
    }
    let rows = ladder.rungs().iter().rev().map(|rung| [rung.player.to_string(), rung.elo.to_string()]);
    context.answer(ladder, || {
        let rungs = grid([format!("Rung of {}", ladder.name()), "Elo".into()], 1, rows);
        format!("{rungs}\n{}", list_ladders())
    })?;
    context.keep(ladder).map(|()| Exit::Done)
}

fn list_ladders() -> String {
    let row = |ladder: Ladder| {
        let top = ladder.rungs().last()?;
        Some([
            ladder.name().into(),
            ladder.rules().variant.to_string(),
            top.player.to_string(),
            top.elo.to_string(),
        ])
    };
    grid(["--ladder", "Variant", "Top rung", "Elo"], 3, Ladder::all().filter_map(row))
}

pub fn tell(placement: &Placement, context: &Context) -> Result<Exit> {
    context.answer(placement, || describe(placement))?;
    warn(&placement.warnings);
    Ok(Exit::Done)
}

fn describe(
    Placement { ladder, player, estimate, pairs, forfeits, clock, clocks, rungs, .. }: &Placement,
) -> String {
    let table = grid(RungResult::COLUMNS, 1, rungs.iter().rev().filter_map(RungResult::cells));
    let clocks =
        list(clock.iter().map(|clock| ("Clock", clock.to_string())).chain(clocks.iter().map(ClockUse::fact)));
    let player = printable(player);
    format!(
        "{table}\n{clocks}{player}: {estimate} logistic Elo on ladder {ladder} (95% interval, {}, {})",
        counted(*pairs, "pair"),
        counted(*forfeits, "forfeit")
    )
}
