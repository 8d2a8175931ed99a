use std::path::{Path, PathBuf};

use flankbench_arena::{Error, Result};
use flankbench_players::PlayerSpec;
use flankbench_regression::{Baseline, BaselineRecipe, Comparison, Finding};
use serde::Serialize;
use serde_json::{Value, json};

use crate::{Context, Exit, context::warn, grid::list, progress::Progress};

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
    /// xot for the built-in list, or a file of games in any format
    #[arg(long, value_name = "xot|FILE", default_value = "xot")]
    openings: String,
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
        if context.out().is_some() {
            return Err(Error::bad_input(
                "a baseline is one file, so give its path as the name and no --out",
            ));
        }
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
        let path = Baseline::path(&self.name);
        if path.exists() {
            let advice = format!("`flankbench baseline renew {}` records it anew", self.name.display());
            return Err(Error::bad_input(format!("{} already exists; {advice}", path.display())));
        }
        let mut recipe = BaselineRecipe::new(self.player);
        (recipe.opponent, recipe.pairs, recipe.openings) = (self.opponent, self.pairs, self.openings);
        (recipe.rules, recipe.seed) = (context.rules(), context.seed());
        let mut progress = Progress::new("pairs", 0, Some(recipe.pairs));
        let baseline = recipe
            .record(&context.registry, &context.workers, move |done| progress.set(done, String::new))?;
        let (json, text) = write(&baseline, &path)?;
        context.answer(&json, || text).map(|()| Exit::Done)
    }
}

impl Saved {
    /// Reads all before any is played.
    fn read(&self) -> Result<Vec<(PathBuf, Baseline)>> {
        let paths = self.names.iter().map(|name| Baseline::find(name)).collect::<Result<Vec<_>>>()?;
        paths
            .concat()
            .into_iter()
            .map(|path| Baseline::read(&path).map(|baseline| (path, baseline)))
            .collect()
    }

    fn renew(self, context: &Context) -> Result<Exit> {
        let mut written = Vec::new();
        for (path, mut baseline) in self.read()? {
            baseline.renew(
                self.player.as_ref(),
                &context.registry,
                &context.workers,
                progress(&baseline, &path),
            )?;
            written.push(write(&baseline, &path)?);
        }
        let (json, text): (Vec<_>, Vec<_>) = written.into_iter().unzip();
        context.answer(&json!({ "baselines": json }), || text.join("\n")).map(|()| Exit::Done)
    }
}

#[derive(Serialize)]
struct Checked {
    file: String,
    #[serde(flatten)]
    comparison: Comparison,
}

impl Check {
    fn run(self, context: &Context) -> Result<Exit> {
        let (player, tolerance) =
            (self.saved.player.as_ref(), (!self.ignore_speed).then_some(self.tolerance / 100.0));
        let mut checks = Vec::new();
        for (path, baseline) in self.saved.read()? {
            let comparison = baseline.check(
                player,
                tolerance,
                &context.registry,
                &context.workers,
                progress(&baseline, &path),
            )?;
            warn(comparison.warnings.iter().map(|warning| format!("{}: {warning}", path.display())));
            checks.push(Checked { file: path.display().to_string(), comparison });
        }
        let verdict =
            checks.iter().map(|check| check.comparison.verdict).fold(Finding::Unchanged, Finding::max);
        let json = json!({ "verdict": verdict, "baselines": checks });
        context.answer(&json, || checks.iter().map(describe).collect::<Vec<_>>().join("\n"))?;
        Ok(Exit::passed(verdict == Finding::Unchanged || verdict == Finding::Changed && self.allow_change))
    }
}

fn progress(baseline: &Baseline, path: &Path) -> impl FnMut(u64) + use<> {
    let (mut progress, name) =
        (Progress::new("pairs", 0, Some(baseline.pairs())), path.display().to_string());
    move |done| progress.set(done, || name.clone())
}

/// Writes a baseline, and gives the JSON and the text that say so.
fn write(baseline: &Baseline, path: &Path) -> Result<(Value, String)> {
    baseline.write(path)?;
    warn(baseline.warnings().iter().map(|warning| format!("{}: {warning}", path.display())));
    let (file, player, opponent) = (path.display().to_string(), baseline.player(), baseline.opponent());
    let (pairs, score, signature) = (baseline.pairs(), baseline.score(), baseline.signature());
    let json = json!({
        "file": file, "player": player, "opponent": opponent, "pairs": pairs, "score": score, "signature": signature
    });
    let score = format!("{:.1}% in {pairs} pairs against {opponent}", 100.0 * score);
    Ok((
        json,
        list([("Saved", file), ("Player", player.to_string()), ("Score", score), ("Signature", signature)]),
    ))
}

fn describe(Checked { file, comparison: found }: &Checked) -> String {
    let mut facts = vec![("Baseline", file.clone()), ("Verdict", found.verdict.to_string())];
    if let Some(difference) = &found.first_difference {
        let (new, old) = (100.0 * found.score, 100.0 * found.saved_score);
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
    list(facts)
}
