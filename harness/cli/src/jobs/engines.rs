//! Finding out whether an engine is fit to play.

use std::path::Path;

use flankbench_games::Conditions;
use flankbench_job::Result;
use flankbench_players::{PlayerSpec, Registry};
use flankbench_protocols::{Check, Checkup, check_engine_with, find_spec};
use serde::Serialize;

use crate::Runner;

/// What [`check_engine`] found. It serializes as the command's JSON.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct CheckedEngine {
    /// The spec that was checked.
    pub player: PlayerSpec,
    /// The checks.
    #[serde(flatten)]
    pub checkup: Checkup,
}

/// Puts an engine through the positions in which engines go wrong. `engine` is a spec, or just a command, whose
/// protocol is then found out. The conditions give the rules and any clock. Each check is told as a
/// [note](crate::Event::Note) when it ends.
///
/// ```
/// use flankbench::{Conditions, Runner};
///
/// assert!(flankbench::check_engine("greedy", &Conditions::default(), &Runner::default())?.checkup.passed());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn check_engine(engine: &str, conditions: &Conditions, runner: &Runner) -> Result<CheckedEngine> {
    let setup = conditions.setup(runner.workers.simd)?;
    let stop = &runner.workers.stop;
    let player = if is_command(engine, &runner.registry) {
        let spec = find_spec(engine, stop)?;
        runner.note(format!("It speaks {}. Its spec is {spec}", spec.kind()));
        spec
    } else {
        engine.parse()?
    };
    let entrant = runner.registry.prepare(&player, &setup)?;
    let checkup =
        check_engine_with(&entrant, conditions.variant, stop, |check| runner.note(describe(check)))?;
    Ok(CheckedEngine { player, checkup })
}

/// Whether the text is a command line. A mistyped spec is not, so that its error is shown.
fn is_command(text: &str, registry: &Registry) -> bool {
    let is_kind = |word: &str| registry.kinds().iter().any(|kind| kind.name().eq_ignore_ascii_case(word));
    let is_word = |word: &str| word.chars().all(|c| c.is_ascii_alphanumeric() || "_-".contains(c));
    match text.split_once(':').map(|(kind, _)| kind.trim()) {
        // One letter is a drive of Windows.
        Some(kind) => !is_kind(kind) && (kind.len() == 1 || !is_word(kind)),
        None => !is_kind(text.trim()) && (Path::new(text).is_file() || !is_word(text.trim())),
    }
}

fn describe(check: &Check) -> String {
    let mark = match (check.ok, check.tried) {
        (true, _) => "ok",
        (false, true) => "FAILED",
        (false, false) => "-",
    };
    let warnings: String =
        check.warnings.iter().map(|warning| format!("\n{:8}warning: {warning}", "")).collect();
    format!("{mark:6}  {:12}  {}{warnings}", check.name, check.detail)
}
