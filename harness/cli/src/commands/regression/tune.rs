use std::path::Path;

use flankbench_arena::{Error, ErrorKind, Result};
use flankbench_players::PlayerSpec;
use flankbench_regression::{Parameter, Tuned, TunedValue, Tuner, Tuning};
use flankbench_report::Report;
use flankbench_text::printable;

use crate::{
    Context, Exit,
    commands::runs::conditions::{Timing, warn_of_crowding},
    context::{note, warn},
    grid::grid,
    progress::Progress,
};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  flankbench tune mcts:playouts=100 --param exploration=2:0:3
  flankbench tune \"gtp:cmd=./engine --cut {cut},setup=set margin {margin}\" --param cut=1.5:1:3 --whole margin=20:0:100")]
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
    /// xot for the built-in list, none for the start position, or a file of games in any format
    #[arg(long, value_name = "xot|none|FILE", default_value = "xot")]
    openings: String,
    #[command(flatten)]
    timing: Timing,
}

impl Tune {
    pub fn run(mut self, context: &Context) -> Result<Exit> {
        self.whole.iter_mut().for_each(|parameter| parameter.whole = true);
        let mut tuning = Tuning::new(self.player, self.param.into_iter().chain(self.whole));
        (tuning.pairs, tuning.batch, tuning.rate) = (self.pairs, self.batch, self.rate);
        (tuning.openings, tuning.clock) = (self.openings, self.timing.clock());
        apply_globals(&mut tuning, context);
        let out = context.out_or_new("tune");
        play(Tuner::start(tuning, &context.registry, &context.workers, Some(&out))?, &out, context)
    }
}

pub fn resume(folder: &Path, pairs: Option<u64>, context: &Context) -> Result<Exit> {
    let revise = |tuning: &mut Tuning| {
        apply_globals(tuning, context);
        tuning.pairs = pairs.unwrap_or(tuning.pairs);
    };
    play(Tuner::resume(folder, revise, &context.registry, &context.workers)?, folder, context)
}

fn apply_globals(tuning: &mut Tuning, Context { globals, .. }: &Context) {
    (tuning.seed, tuning.variant) =
        (globals.seed.unwrap_or(tuning.seed), globals.variant.unwrap_or(tuning.variant));
    tuning.half_disc |= globals.half_disc;
}

fn play(mut tuner: Tuner, out: &Path, context: &Context) -> Result<Exit> {
    warn_of_crowding(tuner.tuning().clock, &context.workers);
    let mut progress = Progress::new("pairs", tuner.pairs(), Some(tuner.tuning().pairs));
    let played = tuner.play(&context.registry, &context.workers, |pairs, values| {
        progress.set(pairs, || format!("{values:.3?}"));
    });
    drop(progress);
    let way_on = format!("`flankbench resume {}` goes on from here", out.display());
    let tuned = match played {
        Err(error) if error.kind() == ErrorKind::Interrupted => tuner.tuned()?,
        Err(error) if error.kind() == ErrorKind::Failed => {
            return Err(Error::failed(format!("{error}\n{way_on}")));
        }
        played => played?,
    };
    context.answer(&tuned, || describe(&tuned))?;
    warn(&tuned.warnings);
    let mut report = Report::new("Tuning");
    report.page().facts([("From", tuned.start_player.to_string()), ("To", tuned.player.to_string())]);
    report.warnings(&tuned.warnings).chart("tuning", tuner.chart()).write(out, context.globals.png)?;
    if !tuned.complete {
        note(format!("interrupted; {way_on}"));
        return Ok(Exit::Interrupted);
    }
    note(format!(
        "the report is {}; confirm the gain with `flankbench sprt` on other openings",
        out.join("report.html").display()
    ));
    Ok(Exit::Done)
}

fn describe(Tuned { parameters, pairs, forfeits, player, .. }: &Tuned) -> String {
    let row = |TunedValue { parameter, value, .. }: &TunedValue| {
        [
            parameter.name.clone(),
            format!("{} to {}", parameter.low, parameter.high),
            parameter.start.to_string(),
            value.to_string(),
        ]
    };
    let table = grid(["Parameter", "Range", "Start", "Tuned"], 1, parameters.iter().map(row));
    format!("{table}\nAfter {pairs} pairs, with {forfeits} forfeits:\n{}", printable(&player.to_string()))
}
