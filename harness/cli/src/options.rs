//! The options that stand before or after any command, and what each command makes of them.

use std::path::PathBuf;

use flankbench_board::{Simd, Variant};
use flankbench_job::{Error, Result, Workers};

use crate::{Revision, context::warn};

#[derive(clap::Args)]
#[command(next_help_heading = "Options of every command")]
pub struct Globals {
    /// Print one JSON object
    #[arg(long, global = true)]
    pub json: bool,
    /// The source of all luck [default: 1]
    #[arg(long, global = true, value_name = "N")]
    pub seed: Option<u64>,
    /// How many threads work; no result depends on it [default: all cores]
    #[arg(long, global = true, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=Workers::MOST_THREADS as i64))]
    threads: Option<u16>,
    /// auto, scalar, avx2, avx512 or neon; no result depends on it
    #[arg(long, global = true, value_name = "SET", default_value = "auto")]
    simd: Simd,
    /// othello, reversi, 4x4, 6x6, 10x10 or 88 [default: othello]
    #[arg(long, global = true, value_name = "NAME")]
    pub variant: Option<Variant>,
    /// A level game goes to Black
    #[arg(long, global = true)]
    pub half_disc: bool,
    /// A new or empty folder for the results
    #[arg(long, global = true, value_name = "DIR")]
    pub out: Option<PathBuf>,
    /// Write charts as PNG too
    #[arg(long, global = true)]
    pub png: bool,
    /// Play on a Dask scheduler, or on processes here; needs the Python package
    #[arg(long, global = true, value_name = "ADDRESS|local")]
    pub cluster: Option<String>,
}

/// The commands that play on a cluster.
const ON_A_CLUSTER: [&str; 12] = [
    "run",
    "match",
    "tournament",
    "sprt",
    "selfplay",
    "dataset",
    "train",
    "tune",
    "ladder",
    "baseline",
    "analyze",
    "resume",
];
/// Those that write charts.
const WITH_CHARTS: [&str; 9] =
    ["run", "train", "tune", "resume", "report", "verify", "analyze", "puzzle", "bench"];
/// Those that write charts if they are given a folder.
const WITH_CHARTS_IN_OUT: [&str; 5] = ["match", "tournament", "sprt", "ladder", "rate"];
/// Those that have no files of their own, so that `--out` gets their JSON.
const WITHOUT_FILES: [&str; 13] = [
    "show",
    "move",
    "players",
    "perft",
    "bench",
    "balance",
    "shortest",
    "helpmate",
    "stats",
    "convert",
    "replay",
    "check-engine",
    "play",
];
/// Those whose answer is the same for every seed.
const WITHOUT_LUCK: [&str; 11] = [
    "show",
    "players",
    "perft",
    "bench",
    "shortest",
    "helpmate",
    "solve",
    "stats",
    "convert",
    "rate",
    "check-engine",
];
/// Those whose answer is the same on every board.
const WITHOUT_A_BOARD: [&str; 2] = ["players", "stats"];
/// Those whose answer is the same whoever gets a level game.
const WITHOUT_RESULTS: [&str; 7] =
    ["players", "stats", "perft", "openings", "balance", "shortest", "helpmate"];

impl Globals {
    /// Refuses an option that `command` cannot honour, and says so if one cannot change its answer.
    pub fn check(&self, command: &str) -> Result<()> {
        let is_among = |commands: &[&str]| commands.contains(&command);
        let refusal = if self.cluster.is_some() && !is_among(&ON_A_CLUSTER) {
            format!("{command} takes no --cluster; {} do", ON_A_CLUSTER.join(", "))
        } else if self.png && is_among(&WITH_CHARTS_IN_OUT) && self.out.is_none() {
            format!("{command} writes charts only to a folder, so --png needs --out")
        } else if self.png && !is_among(&WITH_CHARTS) && !is_among(&WITH_CHARTS_IN_OUT) {
            format!("{command} draws no chart, so it takes no --png")
        } else if command == "engine" && (self.json || self.out.is_some()) {
            "engine speaks a protocol and nothing else, so it takes no --json or --out".into()
        } else {
            // A script may give every command the same seed and rules, and the answer is right for them.
            let idle = [
                ("--seed", self.seed.is_some() && is_among(&WITHOUT_LUCK)),
                ("--variant", self.variant.is_some() && is_among(&WITHOUT_A_BOARD)),
                ("--half-disc", self.half_disc && is_among(&WITHOUT_RESULTS)),
            ];
            let idle = idle.into_iter().filter_map(|(option, is_idle)| is_idle.then_some(option));
            warn(idle.map(|option| format!("the answer of {command} does not depend on {option}")));
            return Ok(());
        };
        Err(Error::bad_input(refusal))
    }

    /// Whether `command` leaves `--out` to hold its JSON.
    pub fn keeps_answer(command: &str) -> bool {
        WITHOUT_FILES.contains(&command)
    }

    pub fn workers(&self) -> Workers {
        Workers::new(self.threads.map_or_else(|| Workers::default().threads, usize::from), self.simd)
    }

    /// The seed and the rules, where they are given.
    pub fn revision(&self) -> Revision {
        Revision { seed: self.seed, variant: self.variant, half_disc: self.half_disc, ..Revision::default() }
    }
}
