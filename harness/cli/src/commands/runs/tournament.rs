use std::path::PathBuf;

use flankbench_players::PlayerSpec;

use super::play::{RunOptions, tell};
use crate::{Context, Exit, Experiment, Result};

#[derive(clap::Args)]
pub struct Match {
    /// The player from whose side the figures are, such as mobility:depth=3
    first: PlayerSpec,
    /// Its opponent
    second: PlayerSpec,
    /// Openings to play, each twice with colours swapped
    #[arg(long, value_name = "N", default_value_t = 100)]
    pairs: u64,
    #[command(flatten)]
    options: RunOptions,
}

impl Match {
    pub fn run(self, context: &Context) -> Result<Exit> {
        let experiment = self.options.apply(Experiment::new([self.first, self.second], self.pairs), context);
        tell(&crate::play(experiment, context.out(), context)?, context)
    }
}

#[derive(clap::Args)]
pub struct Tournament {
    /// The players, such as greedy mobility:depth=3 mcts:playouts=500
    #[arg(required_unless_present = "entries")]
    players: Vec<PlayerSpec>,
    /// A folder with one engine in each entry, which play too. They run as you, with no sandbox
    #[arg(long, value_name = "DIR")]
    entries: Option<PathBuf>,
    /// Openings for each pairing to play, each twice with colours swapped
    #[arg(long, value_name = "N", default_value_t = 100)]
    pairs: u64,
    /// Only the first player meets the others
    #[arg(long)]
    gauntlet: bool,
    /// The player who is rated 0 [default: the mean is]
    #[arg(long, value_name = "NAME")]
    anchor: Option<String>,
    /// The anchor's rating [default: 0]
    #[arg(long, value_name = "ELO", allow_hyphen_values = true, requires = "anchor")]
    anchor_elo: Option<f64>,
    #[command(flatten)]
    options: RunOptions,
}

impl Tournament {
    pub fn run(self, context: &Context) -> Result<Exit> {
        let mut experiment = self.options.apply(Experiment::new(self.players, self.pairs), context);
        self.entries.map(|folder| crate::add_entries(&mut experiment, &folder, context)).transpose()?;
        experiment.gauntlet = self.gauntlet;
        experiment.anchor = self.anchor;
        experiment.anchor_elo = self.anchor_elo;
        tell(&crate::play(experiment, context.out(), context)?, context)
    }
}
