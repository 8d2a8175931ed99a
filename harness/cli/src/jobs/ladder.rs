//! Placing a player on a ladder.

use std::path::Path;

use flankbench_job::{Folder, Job, Result, Resumable};
use flankbench_regression::{Placement, PlacementRecipe, Placing};

use crate::Runner;

/// Rates a player against the rungs of a [`Ladder`](crate::Ladder) that tell most about it. The folder `out`
/// must be new or empty; without one, nothing is written.
///
/// ```
/// use flankbench::{PlacementRecipe, Runner};
///
/// let mut recipe = PlacementRecipe::new("mobility:depth=2".parse()?);
/// recipe.pairs = 20;
/// assert!(flankbench::ladder(recipe, None, &Runner::default())?.estimate.lower > Some(0.0));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn ladder(recipe: PlacementRecipe, out: Option<&Path>, runner: &Runner) -> Result<Placement> {
    finish(Placing::start(recipe, out, &runner.executor())?, runner)
}

pub(super) fn finish(mut placing: Placing, runner: &Runner) -> Result<Placement> {
    let runner = &runner.watching(placing.folder().map(Folder::path), "A placement on a ladder");
    runner.unless_interrupted(runner.run(&mut placing, |placing| Ok(placing.placement().report())))?;
    let placement = placing.placement();
    placing.folder().map(|folder| runner.write(&placement.report(), folder.path())).transpose()?;
    Ok(placement)
}
