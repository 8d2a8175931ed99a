//! What the commands that play a run have in common: their options, and saying what it found.

use flankbench_report::{PHASE_COLUMNS, answer, facts, phase_cells};
use flankbench_stats::Verdict;
use flankbench_text::printable;

use super::league;
use crate::{
    Context, Exit, Experiment, Result, Summary,
    commands::conditions::Conditions,
    context::warn,
    grid::{grid, list, ranking},
};

#[derive(clap::Args)]
pub struct RunOptions {
    #[command(flatten)]
    conditions: Conditions,
    /// Stop with exit code 1 once the first player has forfeited more than this many games
    #[arg(long, value_name = "N")]
    max_forfeits: Option<u64>,
    /// Keep each move's evaluation, depth, nodes and time in moves.csv [default: with a clock or an outside engine]
    #[arg(long, overrides_with = "no_record_moves")]
    record_moves: bool,
    /// Keep no moves.csv, even with a clock or an outside engine
    #[arg(long)]
    no_record_moves: bool,
}

impl RunOptions {
    pub fn apply(&self, mut experiment: Experiment, context: &Context) -> Experiment {
        self.conditions.apply(&mut experiment, context);
        experiment.max_forfeits = self.max_forfeits.or(experiment.max_forfeits);
        if self.record_moves || self.no_record_moves {
            experiment.record_moves = Some(self.record_moves);
        }
        experiment
    }
}

pub fn tell(summary: &Summary, context: &Context) -> Result<Exit> {
    let text = || {
        let ratings = summary.only_pairing().is_none().then(|| ranking(&summary.ranking));
        let tables: String =
            ratings.into_iter().chain(league::tables(summary)).map(|table| table + "\n").collect();
        // A run with a folder has this table in its report.
        let phases = match summary.out {
            None if !summary.phases.is_empty() => {
                format!(
                    "\nMeans for a move\n{}",
                    grid(PHASE_COLUMNS, 2, summary.phases.iter().map(phase_cells))
                )
            }
            _ => String::new(),
        };
        format!("{}\n\n{tables}{}{phases}", printable(&answer(summary)), list(facts(summary)))
    };
    tell_as(summary, text, context)
}

pub fn tell_as(summary: &Summary, text: impl FnOnce() -> String, context: &Context) -> Result<Exit> {
    context.answer(&summary.json(), text)?;
    warn(&summary.warnings);
    Ok(match summary.verdict() {
        None if summary.complete && summary.target.is_some_and(|target| !target.reached) => Exit::Undecided,
        None | Some(Verdict::Pass) => Exit::Done,
        Some(Verdict::Fail) => Exit::Failed,
        Some(Verdict::Undecided) => Exit::Undecided,
    })
}
