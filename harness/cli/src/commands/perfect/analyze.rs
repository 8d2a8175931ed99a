use std::path::{Path, PathBuf};

use flankbench_analysis::{Accuracy, Analysis, AnalysisOptions};
use flankbench_arena::{Folder, Result, StoredRun};
use flankbench_players::PlayerSpec;

use super::{TableSize, listener};
use crate::{
    Context, Exit,
    commands::files::Reading,
    context::{note, warn},
    grid::grid,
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
    table: TableSize,
    #[command(flatten)]
    reading: Reading,
}

impl Analyze {
    pub fn run(self, context: &Context) -> Result<Exit> {
        context.out().map(Folder::check_unused).transpose()?;
        let mut options = AnalysisOptions::default();
        (options.read, options.skip_bad) = (self.reading.options(context), self.reading.skip_bad);
        (options.empties, options.min_games) = (self.empties, self.min_games);
        (options.seed, options.table_bytes) = (context.seed(), self.table.bytes());
        let entrants = self.players.iter().map(|spec| context.entrant(spec)).collect::<Result<Vec<_>>>()?;
        let analysis = if entrants.is_empty() {
            Analysis::of_games(&self.files, &options, &context.workers, listener("games", None))?
        } else {
            Analysis::of_suite(
                &self.files,
                &entrants,
                &options,
                &context.workers,
                listener("positions", None),
            )?
        };
        context.answer(&analysis, || tabulate(&analysis, self.phases))?;
        warn(&analysis.warnings);

        let write = |out: &Path| {
            analysis.write(out, context.globals.png)?;
            note(format!("the report is {}", out.join("report.html").display()));
            Result::Ok(())
        };
        match (context.out(), &self.files[..]) {
            (Some(out), _) => write(out)?,
            // Nobody asked for this one, so a run that cannot be written to is no failure.
            (None, [run]) if entrants.is_empty() && !analysis.interrupted && StoredRun::open(run).is_ok() => {
                warn(
                    write(&run.join("analysis"))
                        .err()
                        .map(|error| format!("there is no report without --out: {error}")),
                );
            }
            _ => {}
        }
        Ok(if analysis.interrupted { Exit::Interrupted } else { Exit::Done })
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
    format!("{}, with 95% intervals\n{}", analysis.scope(), grid(["Player", a, b, c, d, e], 1, rows))
}

pub fn tell(analysis: &Analysis, by_phase: bool, context: &Context) -> Result<Exit> {
    context.answer(analysis, || tabulate(analysis, by_phase))?;
    warn(&analysis.warnings);
    Ok(Exit::Done)
}
