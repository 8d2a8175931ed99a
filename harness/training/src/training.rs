//! The loop, and the folder that holds it.

use std::{
    fs,
    path::{Path, PathBuf},
};

use flankbench_arena::{Error, Folder, Result, Stamp, Workers, difference, file_hash, hash};
use flankbench_datasets::{Dataset, Run};
use flankbench_pattern::model::Weights;
use flankbench_players::Registry;
use flankbench_report::Report;
use flankbench_stats::Verdict;
use serde::{Deserialize, Serialize};

use crate::{
    FOLDER_FORMAT, Generation, Progress, Recipe, centre::centred, contest, examples::Examples, fit, report,
};

const FORMAT_VERSION: u32 = 1;
const MANIFEST: &str = "manifest.json";
/// A generation is fitted to the games of this many: its own, and those just before.
const WINDOW: u32 = 3;
/// The weights of the last generation that was promoted, centred.
const BEST: &str = "pattern.weights";

/// A training under way, with the generations that are finished so far.
pub struct Training {
    folder: Folder,
    manifest: Manifest,
    registry: Registry,
}

#[derive(Serialize, Deserialize)]
struct Manifest {
    #[serde(flatten)]
    stamp: Stamp,
    recipe: Recipe,
    generations: Vec<Generation>,
}

impl Training {
    /// Goes on with the training in a folder, or begins one there if it is new or empty. `revise` is
    /// given the stored recipe or else the default. Of a stored one it may change only `generations`.
    pub fn open(path: &Path, revise: impl FnOnce(&mut Recipe)) -> Result<Self> {
        let stamp = Stamp::new(FOLDER_FORMAT, FORMAT_VERSION);
        let (folder, stored) = match path.join(MANIFEST).exists() {
            true => {
                stamp.read_manifest::<Manifest>(path)?;
                (Some(Folder::open(path)?), Some(stamp.read_manifest::<Manifest>(path)?))
            }
            false => (None, None),
        };
        let mut recipe = stored.as_ref().map_or_else(Recipe::default, |stored| stored.recipe.clone());
        revise(&mut recipe);
        for set in &mut recipe.data {
            *set = std::path::absolute(&set).map_err(Error::bad_input)?;
        }
        recipe.check()?;
        let manifest = match stored {
            Some(stored) => stored.revised(recipe).map_err(|error| error.within(path.display()))?,
            None => {
                Examples::open(&recipe.data).map(|_| Manifest { stamp, recipe, generations: Vec::new() })?
            }
        };
        let folder = folder.map_or_else(|| Folder::create(path), Ok)?;
        folder.write_manifest(&manifest)?;
        Ok(Self { folder, manifest, registry: Registry::built_in().with(flankbench_pattern::kind()) })
    }

    /// The recipe.
    pub fn recipe(&self) -> &Recipe {
        &self.manifest.recipe
    }

    /// The generations that are finished.
    pub fn generations(&self) -> &[Generation] {
        &self.manifest.generations
    }

    /// The file of the best weights so far, once there is a generation.
    pub fn weights(&self) -> PathBuf {
        self.folder.path().join(BEST)
    }

    /// The charts of errors and Elo, and the page that shows them.
    pub fn report(&self) -> Report {
        report::of(self.recipe(), self.generations())
    }

    /// Makes the remaining generations, and rewrites the report after each. After an error, and after an
    /// interruption, finished generations and finished shards of games stay.
    pub fn run(&mut self, workers: &Workers, mut progress: impl FnMut(Progress)) -> Result<()> {
        loop {
            if let Some(best) = self.best() {
                self.read_weights(best)?;
                self.report().write(self.folder.path(), false)?;
            }
            let generation = self.generations().len() as u32 + 1;
            if generation > self.recipe().generations {
                return Ok(());
            }
            let mut report =
                |step, unit, done, total| progress(Progress { generation, step, unit, done, total });
            let finished = self.make(generation, workers, &mut report)?;
            self.manifest.generations.push(finished);
            self.folder.write_manifest(&self.manifest)?;
        }
    }

    fn best(&self) -> Option<&Generation> {
        self.generations().iter().rfind(|generation| generation.promoted)
    }

    fn read_weights(&self, of: &Generation) -> Result<Weights> {
        let path = self.folder.path().join(weights_file(of.generation));
        if file_hash(&path)? != of.sha256 {
            return Err(Error::bad_input("it has changed since it was made").within(path.display()));
        }
        Ok(Weights::read(&path)?)
    }

    fn make(&self, generation: u32, workers: &Workers, progress: &mut Steps) -> Result<Generation> {
        let (recipe, best) = (self.recipe(), self.best());
        let (opponent, file) = (best.map_or(0, |best| best.generation), weights_file(generation));
        let old = best.map(|best| weights_file(best.generation));

        let is_given = |generation| generation == 1 && !recipe.data.is_empty();
        if !is_given(generation) {
            self.play(generation, old.as_deref(), workers, progress)?;
        }
        // Random games teach the first generation, and would only mislead the others.
        let oldest =
            (generation + 1).saturating_sub(WINDOW).max(if is_given(1) { 1 } else { generation.min(2) });
        let sets_of = |at| if is_given(at) { recipe.data.clone() } else { vec![self.games_folder(at)] };
        let sets: Vec<_> = (oldest..=generation).flat_map(sets_of).collect();
        let start = best.map_or_else(|| Ok(Weights::default()), |best| self.read_weights(best))?;
        let (seed, examples) = (recipe.seed_of("fit", generation), Examples::open(&sets)?);
        let fitted = fit::fit(&start, &examples, recipe.epochs, seed, workers, progress)?;
        let bytes = fitted.weights.to_bytes();
        self.folder.write(&file, &bytes)?;

        self.folder.write(contest::OPENINGS, contest::openings(recipe, &self.registry, workers)?)?;
        let rating = contest::rating(recipe, generation, self.folder.path(), &file, old.as_deref())?;
        let mut play = |step, experiment| {
            contest::play(experiment, &self.registry, workers, |done, total| {
                progress(step, "pairs", done, total)
            })
        };
        let tested = play("test", contest::test(recipe, generation, rating.clone()))?;
        let verdict = tested.test.map_or(Verdict::Undecided, |test| test.verdict);
        let estimate = play("rating", rating)?.pairings[0].statistics.estimate;
        let gain = estimate.elo.or(estimate.lower).or(estimate.upper).unwrap_or_default();
        let (elo, elo_95) = best.map_or((0.0, Some(0.0)), |best| (best.elo, best.elo_95));
        let promoted = best.is_none() || verdict != Verdict::Fail;
        if promoted {
            self.folder.write(BEST, centred(fitted.weights, &examples, workers)?.to_bytes())?;
        }
        Ok(Generation {
            generation,
            games: fitted.games,
            positions: fitted.positions,
            training_errors: fitted.training_errors,
            validation_errors: fitted.validation_errors,
            opponent,
            verdict: verdict.to_string(),
            test_pairs: tested.pairs,
            promoted,
            gain,
            elo: elo + gain,
            elo_95: elo_95.zip(estimate.elo_95).map(|(old, new)| (old * old + new * new).sqrt()),
            sha256: hash(bytes),
        })
    }

    fn games_folder(&self, generation: u32) -> PathBuf {
        self.folder.path().join(format!("games-{generation:02}"))
    }

    /// Starts or finishes the self-play of a generation.
    fn play(
        &self,
        generation: u32,
        weights: Option<&str>,
        workers: &Workers,
        progress: &mut Steps,
    ) -> Result<()> {
        let (mut plan, path) = (self.recipe().plan(generation, weights)?, self.games_folder(generation));
        plan.folder = std::path::absolute(self.folder.path()).map_err(Error::failed)?;
        let games = plan.games;
        let mut run = match path.join(MANIFEST).exists().then(|| Dataset::open(&path)).transpose()? {
            Some(set) if set.is_complete() => return Ok(()),
            Some(set) if set.plan().folder == plan.folder => Run::resume(&path, &self.registry, workers)?,
            begun => {
                // The folder has moved, so a set that was begun would look for its weights in vain.
                begun.map(|_| fs::remove_dir_all(&path)).transpose().map_err(Error::failed)?;
                Run::start(plan, &self.registry, workers, &path)?
            }
        };
        run.play(workers, |run| progress("self-play", "games", run.remaining().start, games)).map(drop)
    }
}

/// Hears a step's name, its unit, and how many of how many are done.
pub(crate) type Steps<'a> = dyn FnMut(&'static str, &'static str, u64, u64) + 'a;

impl Manifest {
    fn revised(self, recipe: Recipe) -> Result<Self> {
        let (stored, done) =
            (Recipe { generations: recipe.generations, ..self.recipe }, self.generations.len());
        if let Some(change) = difference(&stored, &recipe) {
            return Err(Error::bad_input(format!(
                "{change}; a training that has begun can change only its generations, so name a new folder"
            )));
        }
        if (recipe.generations as usize) < done {
            return Err(Error::bad_input(format!("it already has {done} generations")));
        }
        Ok(Self { recipe, ..self })
    }
}

fn weights_file(generation: u32) -> String {
    format!("generation-{generation:02}.weights")
}
