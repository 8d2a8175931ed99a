use flankbench_arena::{Clock, Experiment, Workers};
use flankbench_players::PlayerSpec;

use crate::{Context, context::warn};

/// How the games of a run are played.
#[derive(clap::Args)]
pub struct Conditions {
    /// xot for the built-in list, none for the start position, or a file of games in any format
    #[arg(long, value_name = "xot|none|FILE", default_value = "xot")]
    openings: String,
    /// Stop each game at this many empty squares, and score it by perfect play
    #[arg(long, value_name = "EMPTIES", default_value_t = 0)]
    adjudicate: u32,
    /// Stop with exit code 1 once the first player has forfeited more than this many games
    #[arg(long, value_name = "N")]
    max_forfeits: Option<u64>,
    #[command(flatten)]
    timing: Timing,
}

/// The time control.
#[derive(clap::Args)]
pub struct Timing {
    /// The time for each move
    #[arg(long, value_name = "SECONDS", group = "clock")]
    move_time: Option<f64>,
    /// The time for all of a side's moves
    #[arg(long, value_name = "SECONDS", group = "clock")]
    game_time: Option<f64>,
    /// What is added to the game time after each move
    #[arg(long, value_name = "SECONDS", requires = "game_time", conflicts_with = "move_time")]
    increment: Option<f64>,
    /// How late a move may come and still count
    #[arg(long, value_name = "SECONDS", requires = "clock", default_value_t = Clock::DEFAULT_GRACE)]
    grace: f64,
}

impl Conditions {
    pub fn experiment(
        self,
        players: impl IntoIterator<Item = PlayerSpec>,
        pairs: u64,
        context: &Context,
    ) -> Experiment {
        let mut experiment = Experiment::new(players, pairs);
        apply_globals(&mut experiment, context);
        experiment.openings = self.openings;
        experiment.adjudicate = self.adjudicate;
        experiment.max_forfeits = self.max_forfeits;
        experiment.clock = self.timing.clock();
        experiment
    }
}

impl Timing {
    pub fn clock(&self) -> Option<Clock> {
        let per_game = self.game_time.map(|seconds| Clock::per_game(seconds, self.increment.unwrap_or(0.0)));
        let mut clock = self.move_time.map(Clock::per_move).or(per_game)?;
        clock.grace = self.grace;
        Some(clock)
    }
}

pub fn warn_of_crowding(clock: Option<Clock>, workers: &Workers) {
    let (threads, cores) = (workers.threads, Workers::default().threads);
    if clock.is_some() && threads > cores {
        warn([format!(
            "{threads} timed players will think at once on {cores} cores, so they may lose on time; use --threads {cores}"
        )]);
    }
}

/// The seed and the rules of the command line, where it gives them, replace the experiment's.
pub fn apply_globals(experiment: &mut Experiment, context: &Context) {
    experiment.seed = context.globals.seed.unwrap_or(experiment.seed);
    experiment.variant = context.globals.variant.unwrap_or(experiment.variant);
    experiment.half_disc |= context.globals.half_disc;
}
