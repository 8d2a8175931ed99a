use std::path::PathBuf;

use flankbench_players::PlayerSpec;

use super::TableSize;
use crate::{
    Accuracy, Analysis, AnalysisOptions, ClockUse, Context, Error, Exit, Result, StoredRun,
    commands::{conditions::Timing, files::Reading},
    context::warn,
    grid::{grid, list},
};

#[derive(clap::Args)]
#[command(
    after_help = "The report goes to --out or, for one run, to DIR/analysis. The run's own files are only read."
)]
pub struct Analyze {
    /// Run folders or game files; with --player, files of positions; - for standard input
    #[arg(required = true, value_name = "DIR|FILE")]
    files: Vec<PathBuf>,
    /// Judge the moves made with at most this many empty squares; each one more doubles the time
    #[arg(long, value_name = "N", default_value_t = AnalysisOptions::default().empties)]
    empties: u32,
    /// Score this player on the positions in the files, without games; may be repeated
    #[arg(long = "player", value_name = "PLAYER", conflicts_with = "empties")]
    players: Vec<PlayerSpec>,
    /// Print a row for each phase too
    #[arg(long)]
    phases: bool,
    /// List only players with this many games
    #[arg(long, value_name = "N", default_value_t = 0)]
    min_games: u64,
    #[command(flatten)]
    timing: Timing,
    #[command(flatten)]
    table: TableSize,
    #[command(flatten)]
    reading: Reading,
}

impl Analyze {
    pub fn run(self, context: &Context) -> Result<Exit> {
        let is_of_a_run =
            matches!(&self.files[..], [run] if StoredRun::open(run).is_ok()) && self.players.is_empty();
        if context.globals.png && context.out().is_none() && !is_of_a_run {
            return Err(Error::bad_input(
                "this analysis writes charts only to a folder, so --png needs --out",
            ));
        }
        let mut options = AnalysisOptions::default();
        options.read = self.reading.options(context);
        options.skip_bad = self.reading.skip_bad;
        options.empties = self.empties;
        options.min_games = self.min_games;
        options.players = self.players;
        options.clock = self.timing.clock();
        options.seed = context.seed();
        options.table_bytes = self.table.bytes();
        tell(&crate::analyze(&self.files, &options, context.out(), context)?, self.phases, context)
    }
}

fn tabulate(analysis: &Analysis, by_phase: bool) -> String {
    let row = |name: String, accuracy: &Accuracy| {
        let [a, b, c, d, e] = accuracy.cells();
        [name, a, b, c, d, e]
    };
    let rows = analysis.players.iter().flat_map(|player| {
        let phases = player.phases.iter().filter(|_| by_phase).map(|phase| {
            row(format!("  {} to {} empty", phase.most_empties, phase.fewest_empties), &phase.accuracy)
        });
        [row(player.player.clone(), &player.accuracy)].into_iter().chain(phases)
    });
    let [a, b, c, d, e] = Accuracy::COLUMNS;
    let table = grid(["Player", a, b, c, d, e], 1, rows);
    format!(
        "{}, with 95% intervals\n{table}{}",
        analysis.scope(),
        list(analysis.clocks.iter().map(ClockUse::fact))
    )
}

pub fn tell(analysis: &Analysis, by_phase: bool, context: &Context) -> Result<Exit> {
    context.answer(analysis, || tabulate(analysis, by_phase))?;
    warn(&analysis.warnings);
    Ok(Exit::Done)
}
