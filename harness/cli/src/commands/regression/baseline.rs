use std::path::PathBuf;

use flankbench_players::PlayerSpec;
use flankbench_text::counted;
use serde_json::json;

use crate::{
    BaselineChecks, BaselineRecipe, CheckedBaseline, ClockUse, Context, Error, Exit, Finding, Result,
    SavedBaseline, commands::conditions::Conditions, context::warn, grid::list,
};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Play fixed-seed games, and keep their moves, node counts and speed
    Save(Save),
    /// Play the games again, and compare
    Check(Check),
    /// Accept today's play: record it on the same openings, against the same opponent
    Renew(Saved),
}

#[derive(clap::Args)]
#[command(
    after_help = "A clock is for the player alone. With --out, `resume` can finish the games or add pairs."
)]
pub struct Save {
    /// A name, which stands for baselines/NAME.json, or a path that ends in .json
    name: PathBuf,
    /// The player
    player: PlayerSpec,
    /// A player who never changes [default: the nearest rung of the ladder]
    #[arg(long, value_name = "PLAYER")]
    opponent: Option<PlayerSpec>,
    /// Openings to play, each twice with colours swapped
    #[arg(long, value_name = "N", default_value_t = BaselineRecipe::DEFAULT_PAIRS)]
    pairs: u64,
    #[command(flatten)]
    conditions: Conditions,
}

#[derive(clap::Args)]
pub struct Saved {
    /// Names, files, or folders of baselines
    #[arg(required = true, value_name = "NAME")]
    names: Vec<PathBuf>,
    /// The player to use in place of the one that was saved
    #[arg(long)]
    player: Option<PlayerSpec>,
}

#[derive(clap::Args)]
#[command(after_help = "The exit code is 0 for unchanged, and 1 for changed, weaker or slower.")]
pub struct Check {
    #[command(flatten)]
    saved: Saved,
    /// Let `changed` pass, so that only `weaker` and `slower` fail
    #[arg(long)]
    allow_change: bool,
    /// How much longer a move may take
    #[arg(long, value_name = "PERCENT", default_value_t = 25.0)]
    tolerance: f64,
    /// Do not measure speed
    #[arg(long, conflicts_with = "tolerance")]
    ignore_speed: bool,
}

impl Command {
    pub fn run(self, context: &Context) -> Result<Exit> {
        let globals = &context.globals;
        match self {
            Self::Save(save) => save.run(context),
            _ if globals.seed.is_some() || globals.variant.is_some() || globals.half_disc => Err(
                Error::bad_input("a baseline holds its own seed and rules; save a new one to change them"),
            ),
            Self::Check(check) => check.run(context),
            Self::Renew(saved) => saved.renew(context),
        }
    }
}

impl Save {
    fn run(self, context: &Context) -> Result<Exit> {
        let mut recipe = BaselineRecipe::new(self.player);
        recipe.opponent = self.opponent;
        recipe.pairs = self.pairs;
        self.conditions.apply(&mut recipe, context);
        tell_saved(&crate::save_baseline(&self.name, &recipe, context.out(), context)?, context)
    }
}

impl Saved {
    fn renew(self, context: &Context) -> Result<Exit> {
        let renewed = crate::renew_baselines(&self.names, self.player.as_ref(), context.out(), context)?;
        let text = || renewed.iter().map(describe_saved).collect::<Vec<_>>().join("\n");
        context.answer(&json!({ "baselines": renewed }), text)?;
        renewed.iter().for_each(|saved| warn_of(&saved.file, &saved.warnings));
        Ok(Exit::Done)
    }
}

impl Check {
    fn run(self, context: &Context) -> Result<Exit> {
        let Saved { names, player } = self.saved;
        let tolerance = (!self.ignore_speed).then_some(self.tolerance / 100.0);
        let checks = crate::check_baselines(&names, player.as_ref(), tolerance, context.out(), context)?;
        tell_checks(&checks, self.allow_change, context)
    }
}

pub fn tell_saved(saved: &SavedBaseline, context: &Context) -> Result<Exit> {
    context.answer(saved, || describe_saved(saved))?;
    warn_of(&saved.file, &saved.warnings);
    Ok(Exit::Done)
}

pub fn tell_checks(checks: &BaselineChecks, allow_change: bool, context: &Context) -> Result<Exit> {
    context.answer(checks, || checks.baselines.iter().map(describe).collect::<Vec<_>>().join("\n"))?;
    checks.baselines.iter().for_each(|check| warn_of(&check.file, &check.comparison.warnings));
    Ok(Exit::passed(
        checks.verdict == Finding::Unchanged || checks.verdict == Finding::Changed && allow_change,
    ))
}

fn warn_of(file: &str, warnings: &[String]) {
    warn(warnings.iter().map(|warning| format!("{file}: {warning}")));
}

fn describe_saved(
    SavedBaseline { file, player, opponent, pairs, score, signature, clocks, .. }: &SavedBaseline,
) -> String {
    let facts = [
        ("Saved", file.clone()),
        ("Player", player.to_string()),
        ("Score", format!("{:.1}% in {} against {opponent}", 100.0 * score, counted(*pairs, "pair"))),
        ("Signature", signature.clone()),
    ];
    list(facts.into_iter().chain(clocks.iter().map(ClockUse::fact)))
}

fn describe(CheckedBaseline { file, comparison: found, .. }: &CheckedBaseline) -> String {
    let mut facts = vec![("Baseline", file.clone()), ("Verdict", found.verdict.to_string())];
    if let Some(difference) = &found.first_difference {
        let [new, old] = [found.score, found.saved_score].map(|score| 100.0 * score);
        facts.extend([
            ("Games", format!("{} of {} have other moves", found.games_changed, found.games)),
            ("First", difference.clone()),
            (
                "Score",
                format!("{new:.1}%, was {old:.1}%: a change of {} points", found.score_change.scaled(100.0)),
            ),
        ]);
        facts.extend(found.node_ratio.map(|ratio| ("Nodes", format!("{ratio:.3} times the baseline's"))));
    }
    facts.extend(
        found.time_ratio.map(|ratio| ("Time", format!("{ratio:.2} times the baseline's, for a move"))),
    );
    facts.extend((found.forfeits > 0).then(|| ("Forfeits", found.forfeits.to_string())));
    facts.extend(found.clocks.iter().map(ClockUse::fact));
    list(facts)
}
