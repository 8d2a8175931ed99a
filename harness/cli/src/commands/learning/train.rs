use std::path::{Path, PathBuf};

use flankbench_arena::{Error, Result};
use flankbench_training::{Generation, Recipe, Training};
use serde_json::json;

use crate::{Context, Exit, context::warn, grid::grid, progress::Progress};

#[derive(clap::Args, Default)]
#[command(after_help = "The defaults made the built-in weights. Run it again on the same folder to go on.")]
pub struct Train {
    /// A new or empty folder, or one that holds a training
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// How many generations there are; raise it to extend a training [default: 8, or 1 with --data]
    #[arg(long, value_name = "N")]
    generations: Option<u32>,
    /// The games of a generation; the first ones have fewer [default: 240000]
    #[arg(long, value_name = "N")]
    games: Option<u64>,
    /// The deepest search in self-play; it starts at 1 and grows every four generations [default: 3]
    #[arg(long, value_name = "N")]
    depth: Option<u32>,
    /// Self-play is perfect, and labels are exact, from this many empty squares [default: 12]
    #[arg(long, value_name = "N")]
    exact: Option<u32>,
    /// How often a fit goes through its games [default: 1]
    #[arg(long, value_name = "N")]
    epochs: Option<u32>,
    /// The pairs that rate a generation; its test may take five times as many [default: 1000]
    #[arg(long, value_name = "N")]
    pairs: Option<u64>,
    /// Fit the first generation to this data set; may be given many times
    #[arg(long, value_name = "DIR")]
    data: Vec<PathBuf>,
}

impl Train {
    /// Goes on with the training in a folder, as it was begun.
    pub fn of(folder: &Path) -> Self {
        Self { folder: folder.to_owned(), ..Self::default() }
    }

    pub fn run(self, context: &Context) -> Result<Exit> {
        if context.out().is_some_and(|out| out != self.folder) {
            return Err(Error::bad_input("train works in the folder that it is given, so it takes no --out"));
        }
        let mut training = Training::open(&self.folder, |recipe| self.revise(recipe, context))?;
        let mut shown: Option<(_, Progress)> = None;
        let outcome = training.run(&context.workers, |now| {
            shown.take_if(|(step, _)| *step != (now.generation, now.step));
            let begin = || ((now.generation, now.step), Progress::new(now.unit, now.done, Some(now.total)));
            shown
                .get_or_insert_with(begin)
                .1
                .set(now.done, || format!("generation {}: {}", now.generation, now.step));
        });
        drop(shown);
        outcome.map_err(|error| match error.kind() {
            flankbench_arena::ErrorKind::Interrupted => error.within(self.folder.display()),
            _ => error,
        })?;

        training.report().write(&self.folder, context.globals.png)?;
        let (generations, weights) = (training.generations(), training.weights().display().to_string());
        if generations.iter().any(|generation| generation.validation_errors.is_empty()) {
            warn(["the data has no validation games, so over-fitting cannot be seen; make it with --split"]);
        }
        context.answer(
            &json!({ "generations": generations, "weights": weights, "out": self.folder }),
            || {
                let table = grid(Generation::COLUMNS, 0, generations.iter().map(Generation::cells));
                format!(
                    "{table}\nThe player is pattern:weights={weights}\nThe report is {}",
                    self.folder.join("report.html").display()
                )
            },
        )?;
        Ok(Exit::Done)
    }

    fn revise(&self, recipe: &mut Recipe, context: &Context) {
        let globals = &context.globals;
        if !self.data.is_empty() {
            if recipe.data.is_empty() {
                recipe.generations = 1;
            }
            recipe.data.clone_from(&self.data);
        }
        recipe.seed = globals.seed.unwrap_or(recipe.seed);
        recipe.variant = globals.variant.unwrap_or(recipe.variant);
        recipe.half_disc |= globals.half_disc;
        recipe.generations = self.generations.unwrap_or(recipe.generations);
        recipe.games = self.games.unwrap_or(recipe.games);
        recipe.depth = self.depth.unwrap_or(recipe.depth);
        recipe.exact = self.exact.unwrap_or(recipe.exact);
        recipe.epochs = self.epochs.unwrap_or(recipe.epochs);
        recipe.pairs = self.pairs.unwrap_or(recipe.pairs);
    }
}
