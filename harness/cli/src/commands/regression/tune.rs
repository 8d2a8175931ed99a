use flankbench_players::PlayerSpec;
use flankbench_text::{counted, printable};

use crate::{
    ClockUse, Context, Exit, Parameter, Result, Tuned, TunedValue, Tuning,
    commands::conditions::Conditions,
    context::warn,
    grid::{grid, list},
};

#[derive(clap::Args)]
pub struct Tune {
    /// The player. Write {NAME} in its spec for a number that is not one of its options
    player: PlayerSpec,
    /// A number to tune; the step is a tenth of the range unless given
    #[arg(long, value_name = "NAME=START:LOW:HIGH[:STEP]", required_unless_present = "whole")]
    param: Vec<Parameter>,
    /// The same for a whole number
    #[arg(long, value_name = "NAME=START:LOW:HIGH[:STEP]")]
    whole: Vec<Parameter>,
    /// The pairs to play
    #[arg(long, value_name = "N", default_value_t = Tuning::DEFAULT_PAIRS)]
    pairs: u64,
    /// The pairs between two changes of the values, and so the most threads that can work
    #[arg(long, value_name = "N", default_value_t = Tuning::DEFAULT_BATCH)]
    batch: u64,
    /// How far a won game moves a value at first, as a share of its step
    #[arg(long, value_name = "SHARE", default_value_t = Tuning::DEFAULT_RATE)]
    rate: f64,
    #[command(flatten)]
    conditions: Conditions,
}

impl Tune {
    pub fn run(mut self, context: &Context) -> Result<Exit> {
        self.whole.iter_mut().for_each(|parameter| parameter.whole = true);
        let mut tuning = Tuning::new(self.player, self.param.into_iter().chain(self.whole));
        tuning.pairs = self.pairs;
        tuning.batch = self.batch;
        tuning.rate = self.rate;
        self.conditions.apply(&mut tuning, context);
        tell(&crate::tune(tuning, Some(&context.out_or_new("tune")), context)?, context)
    }
}

pub fn tell(tuned: &Tuned, context: &Context) -> Result<Exit> {
    context.answer(tuned, || describe(tuned))?;
    warn(&tuned.warnings);
    Ok(Exit::Done)
}

fn describe(Tuned { parameters, pairs, forfeits, clocks, player, .. }: &Tuned) -> String {
    let row = |TunedValue { parameter, value, luck_95, .. }: &TunedValue| {
        [
            parameter.name.clone(),
            format!("{} to {}", parameter.low, parameter.high),
            parameter.start.to_string(),
            value.to_string(),
            // Two figures are plenty, whatever the scale.
            format!("±{luck_95:.*}", (1.0 - luck_95.max(1e-9).log10().floor()).max(0.0) as usize),
        ]
    };
    let table = grid(["Parameter", "Range", "Start", "Tuned", "By luck"], 1, parameters.iter().map(row));
    let clocks = list(clocks.iter().map(ClockUse::fact));
    format!(
        "{table}\n{clocks}After {}, with {}:\n{}",
        counted(*pairs, "pair"),
        counted(*forfeits, "forfeit"),
        printable(&player.to_string())
    )
}
