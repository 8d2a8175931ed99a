//! Version 1 of a placement's folder: `placement.json` alone, with no manifest and no games.

use std::path::Path;

use flankbench_job::{Error, Event, Executor, Listener, Result, Resumable};
use flankbench_text::{Place, read_to_string};
use serde::Deserialize;

use super::{PlacementRecipe, Placing};

const FILE: &str = "placement.json";

#[derive(Deserialize)]
struct Stored {
    ladder: String,
    /// The name, which is the spec unless that gave one.
    player: String,
    pairs: u64,
    seed: u64,
    rungs: Vec<StoredRung>,
}

#[derive(Deserialize)]
struct StoredRung {
    pair_counts: [u64; 5],
}

impl Placing {
    /// Gives a folder of version 1 a manifest, from which `resume` plays its games again. If a trial of them
    /// comes out differently, that is an error and the folder stays as it is. Any other folder is left alone.
    pub fn migrate(folder: &Path, executor: &Executor, listen: Listener) -> Result<()> {
        let path = folder.join(FILE);
        if folder.join("manifest.json").exists() || !path.exists() {
            return Ok(());
        }
        let place = Place::new(path.display());
        let stored: Stored =
            serde_json::from_str(&read_to_string(&path, 1 << 20)?).map_err(|error| place.error(error))?;
        let refuse = |cause: String| {
            Error::from(
                place.error(format!("it has no games, and {cause}; place the player anew in another folder")),
            )
        };
        let no_spec =
            |error: Error| refuse(format!("its player's name is no spec that works here ({error})"));
        let mut recipe = PlacementRecipe::new(stored.player.parse().map_err(Error::from).map_err(no_spec)?);
        recipe.ladder = stored.ladder;
        recipe.pairs = stored.pairs;
        recipe.conditions.seed = stored.seed;
        let mut trial = Self::start(recipe.clone(), None, executor).map_err(no_spec)?;
        executor.run(&mut trial, &mut Event::titled("playing its games again", listen))?;
        let counts = trial.placement().rungs.into_iter().map(|rung| rung.pair_counts.0);
        if !counts.eq(stored.rungs.iter().map(|rung| rung.pair_counts)) {
            return Err(refuse("they come out differently when they are played again".into()));
        }
        Self::restart(recipe, folder, executor).map(drop)
    }
}
