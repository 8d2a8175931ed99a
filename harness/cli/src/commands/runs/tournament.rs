use std::path::PathBuf;

use flankbench_arena::Result;
use flankbench_players::PlayerSpec;

use super::{
    conditions::Conditions,
    play::{Style, start},
};
use crate::{Context, Exit, context::warn};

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
    conditions: Conditions,
}

impl Match {
    pub fn run(self, context: &Context) -> Result<Exit> {
        let experiment = self.conditions.experiment([self.first, self.second], self.pairs, context);
        start(experiment, context.out(), Style::Plain, context)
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
    conditions: Conditions,
}

impl Tournament {
    pub fn run(mut self, context: &Context) -> Result<Exit> {
        let mut left_out = Vec::new();
        if let Some(folder) = &self.entries {
            let entries =
                flankbench_protocols::entries(folder)?.try_out(&context.registry, &context.setup())?;
            left_out.extend(entries.unusable.iter().map(ToString::to_string));
            self.players.extend(entries.players);
        }
        if self.players.len() < 2 {
            warn(&left_out);
        }
        let mut experiment = self.conditions.experiment(self.players, self.pairs, context);
        experiment.gauntlet = self.gauntlet;
        experiment.anchor = self.anchor;
        experiment.anchor_elo = self.anchor_elo;
        experiment.notes = left_out;
        start(experiment, context.out(), Style::Plain, context)
    }
}
