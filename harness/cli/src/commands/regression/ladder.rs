use flankbench_arena::{Error, Folder, Result};
use flankbench_players::PlayerSpec;
use flankbench_regression::{Climb, Ladder, Placement, RungResult};
use flankbench_report::Report;
use flankbench_text::printable;

use crate::{Context, Exit, context::warn, grid::grid, progress::Progress};

#[derive(clap::Args)]
#[command(after_help = "With --out, it also writes placement.json, a chart and a page.")]
pub struct Place {
    /// The player to rate. Without one, the rungs are listed
    player: Option<PlayerSpec>,
    /// The pairs to play, over all rungs
    #[arg(long, value_name = "N", default_value_t = Climb::DEFAULT_PAIRS)]
    pairs: u64,
    /// The ladder
    #[arg(long, value_name = "NAME", default_value = "othello-1")]
    ladder: String,
}

impl Place {
    pub fn run(self, context: &Context) -> Result<Exit> {
        let ladder = Ladder::named(&self.ladder)?;
        if context.rules() != ladder.rules() {
            let cause = "its ratings were measured on 8×8 Othello with draws, and hold for no other rules";
            return Err(Error::bad_input(format!("ladder {}: {cause}", ladder.name())));
        }
        let Some(player) = self.player else {
            let rows =
                ladder.rungs().iter().rev().map(|rung| [rung.player.to_string(), rung.elo.to_string()]);
            context.answer(&ladder, || grid(["Rung", "Elo"], 1, rows))?;
            return Ok(Exit::Done);
        };
        context.out().map(Folder::check_unused).transpose()?;
        let mut climb = Climb::new(player);
        (climb.pairs, climb.seed) = (self.pairs, context.seed());
        let mut progress = Progress::new("pairs", 0, Some(climb.pairs));
        let placement = ladder.place(&climb, &context.registry, &context.workers, |so_far| {
            progress.set(so_far.pairs, || format!("Elo {}", so_far.estimate));
        })?;
        drop(progress);
        context.answer(&placement, || describe(&placement))?;
        warn(&placement.warnings);
        if let Some(out) = context.out() {
            let folder = Folder::create(out)?;
            folder.write(
                "placement.json",
                serde_json::to_string_pretty(&placement).map_err(Error::failed)? + "\n",
            )?;
            let mut report = Report::new(&format!("{} on ladder {}", placement.player, placement.ladder));
            report
                .warnings(&placement.warnings)
                .chart("ladder", placement.chart())
                .write(out, context.globals.png)?;
        }
        Ok(Exit::Done)
    }
}

fn describe(Placement { ladder, player, estimate, pairs, forfeits, rungs, .. }: &Placement) -> String {
    let row = |RungResult { rung, pairs, score, .. }: &RungResult| {
        Some([
            rung.player.to_string(),
            rung.elo.to_string(),
            pairs.to_string(),
            format!("{:.1}%", 100.0 * (*score)?),
        ])
    };
    let table = grid(["Rung", "Elo", "Pairs", "Score"], 1, rungs.iter().rev().filter_map(row));
    let player = printable(player);
    format!(
        "{table}\n{player}: {estimate} logistic Elo on ladder {ladder} (95% interval, {pairs} pairs, {forfeits} forfeits)"
    )
}
