use std::path::PathBuf;

use crate::{
    Context, Error, Exit, Generation, Result, Trained, TrainingModel as Model, TrainingRecipe as Recipe,
    commands::conditions::Conditions, context::warn, grid::grid,
};

#[derive(clap::Args)]
#[command(
    after_help = "The defaults made the weights othello-1, and --model network alone made othello-2. Run it again on the same folder to go on."
)]
pub struct Train {
    /// A new or empty folder, or one that holds a training
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// What to fit; a network has 9 generations, 300000 games and depth 6 by default [default: tables]
    #[arg(long, value_name = "tables|network")]
    model: Option<Model>,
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
    #[command(flatten)]
    conditions: Conditions,
}

impl Train {
    pub fn run(self, context: &Context) -> Result<Exit> {
        if context.out().is_some_and(|out| out != self.folder) {
            return Err(Error::bad_input("train works in the folder that it is given, so it takes no --out"));
        }
        tell(&crate::train(&self.folder, |recipe| self.revise(recipe, context), context)?, context)
    }

    fn revise(&self, recipe: &mut Recipe, context: &Context) {
        if let Some(model) = self.model.filter(|&model| model != recipe.model) {
            *recipe = Recipe::of(model);
        }
        if !self.data.is_empty() {
            if recipe.data.is_empty() {
                recipe.generations = 1;
            }
            recipe.data.clone_from(&self.data);
        }
        self.conditions.apply(recipe, context);
        recipe.generations = self.generations.unwrap_or(recipe.generations);
        recipe.games = self.games.unwrap_or(recipe.games);
        recipe.depth = self.depth.unwrap_or(recipe.depth);
        recipe.exact = self.exact.unwrap_or(recipe.exact);
        recipe.epochs = self.epochs.unwrap_or(recipe.epochs);
        recipe.pairs = self.pairs.unwrap_or(recipe.pairs);
    }
}

pub fn tell(trained: &Trained, context: &Context) -> Result<Exit> {
    context.answer(trained, || {
        let table = grid(Generation::COLUMNS, 0, trained.generations.iter().map(Generation::cells));
        let legend = "Each generation is tested against the player before it, and Elo adds up the gains.";
        format!("{table}\n{legend}\nThe player is pattern:weights={}", trained.weights.display())
    })?;
    warn(&trained.warnings);
    Ok(Exit::Done)
}
