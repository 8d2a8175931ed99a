//! A new generation against the one before.

use std::path::Path;

use flankbench_arena::{Experiment, OpeningRecipe, Result, Run, Summary, Workers};
use flankbench_players::Registry;
use flankbench_stats::{Model, Sprt};

use crate::Recipe;

pub(crate) const OPENINGS: &str = "openings.txt";
/// The depth of both sides. It is low, so that the evaluators decide the games.
pub(crate) const DEPTH: u32 = 2;
const TEST_LENGTH: u64 = 5;

/// The text of the openings file. The built-in list will not do: trained weights have judged it.
pub(crate) fn openings(recipe: &Recipe, registry: &Registry, workers: &Workers) -> Result<String> {
    let mut openings = OpeningRecipe::new(recipe.variant);
    (openings.seed, openings.judge, openings.balance) = (recipe.seed, "stability:depth=2".parse()?, 6.0);
    openings.moves += 2;
    let games = openings.generate((TEST_LENGTH * recipe.pairs) as usize, registry, workers, |_| {})?;
    Ok(games.iter().map(|game| format!("{game}\n")).collect())
}

/// A match of fixed length between two weights files in `folder`. Without an `old` one, `stability` plays.
pub(crate) fn rating(
    recipe: &Recipe,
    generation: u32,
    folder: &Path,
    new: &str,
    old: Option<&str>,
) -> Result<Experiment> {
    let player = |weights: Option<&str>| match weights {
        Some(file) => format!("pattern:weights={file},depth={DEPTH}").parse(),
        None => format!("stability:depth={DEPTH}").parse(),
    };
    let mut experiment = Experiment::new([player(Some(new))?, player(old)?], recipe.pairs);
    (experiment.variant, experiment.half_disc) = (recipe.variant, recipe.half_disc);
    (experiment.openings, experiment.folder) = (OPENINGS.into(), folder.into());
    experiment.seed = recipe.seed_of("rating", generation);
    Ok(experiment)
}

/// The sequential test of the same players. It cannot rate them too: stopping early biases its Elo.
pub(crate) fn test(recipe: &Recipe, generation: u32, mut experiment: Experiment) -> Experiment {
    experiment.sprt = Some(Sprt::stronger(Model::Logistic));
    (experiment.pairs, experiment.seed) = (TEST_LENGTH * recipe.pairs, recipe.seed_of("test", generation));
    experiment
}

/// `progress` hears the pairs that are done, and their limit.
pub(crate) fn play(
    experiment: Experiment,
    registry: &Registry,
    workers: &Workers,
    mut progress: impl FnMut(u64, u64),
) -> Result<Summary> {
    let pairs = experiment.pairs;
    Run::start(experiment, registry, workers, None)?
        .play(workers, |run| progress(run.remaining().start, pairs))
}
