//! Training the pattern evaluator.

use std::path::{Path, PathBuf};

use flankbench_job::Result;
use flankbench_report::Report;
use flankbench_training::{Generation, Recipe, Training};
use serde::Serialize;

use crate::Runner;

/// A training that has all its generations. It serializes as the command's JSON.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Trained {
    /// The generations, in order.
    pub generations: Vec<Generation>,
    /// The file of the best weights, for `pattern:weights=`.
    pub weights: PathBuf,
    /// The folder.
    pub out: PathBuf,
    /// What the user should know before trusting the weights.
    pub warnings: Vec<String>,
    /// The charts of errors and Elo.
    #[serde(skip)]
    pub report: Report,
}

/// Trains the pattern evaluator in a folder that is new or empty, or goes on with the training there. `revise`
/// is given the stored recipe or else the default. Of a stored one it may change only the generations.
///
/// ```
/// let folder = tempfile::tempdir()?;
/// let small = |recipe: &mut flankbench::TrainingRecipe| {
///     recipe.generations = 1;
///     recipe.games = 100;
///     recipe.exact = 4;
///     recipe.pairs = 10;
/// };
/// assert!(flankbench::train(folder.path(), small, &Default::default())?.weights.exists());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn train(folder: &Path, revise: impl FnOnce(&mut Recipe), runner: &Runner) -> Result<Trained> {
    let mut training = Training::open(folder, revise)?;
    let runner = &runner.watching(Some(folder), "Training of the pattern evaluator");
    training.run_on(&runner.executor(), &mut runner.listener())?;
    let report = training.report();
    runner.write(&report, folder)?;
    let generations = training.generations().to_vec();
    let is_blind = !training.recipe().data.is_empty()
        && generations.iter().any(|generation| generation.validation_errors.is_empty());
    let warning = "the data has no validation games, so over-fitting cannot be seen; make it with --split";
    let warnings = is_blind.then(|| warning.into()).into_iter().collect();
    Ok(Trained { generations, weights: training.weights(), out: folder.into(), warnings, report })
}
