//! Puzzles with exactly one answer.

use std::path::Path;

use flankbench_analysis::{PuzzleKind, Puzzles};
use flankbench_board::{Rules, Variant};
use flankbench_games::DEFAULT_SEED;
use flankbench_job::{Error, Folder, Result};
use serde::Serialize;

use crate::{Reports, Runner};

const MOST_PUZZLES: usize = 10_000;

/// Which puzzles to make.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct PuzzleRecipe {
    /// The board and the half-disc rule.
    pub rules: Rules,
    /// The source of all luck.
    pub seed: u64,
    /// How many, from 1 to 10,000.
    pub count: usize,
    /// A helpmate's position comes after this many moves.
    pub after: u32,
    /// This many more end the game.
    pub moves: u32,
    /// Makes endgames with this many empty squares and one winning move, in place of helpmates.
    pub empties: Option<u32>,
}

impl PuzzleRecipe {
    /// One helpmate in four moves.
    pub fn new(rules: Rules) -> Self {
        // The first four moves of Reversi only set the board up.
        let after = if rules.variant == Variant::Reversi { 9 } else { 5 };
        Self { rules, seed: DEFAULT_SEED, count: 1, after, moves: 4, empties: None }
    }
}

/// Some puzzles, and where they are drawn. It serializes as the command's JSON.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct PuzzleSet {
    /// The puzzles and their answers.
    #[serde(flatten)]
    pub found: Puzzles,
    /// The folder, if there is one.
    pub out: Option<String>,
}

/// Makes puzzles. Their diagrams go to the new folder `out`, with the answers in a folder of their own.
///
/// ```
/// use flankbench::{PuzzleRecipe, Runner, board::Rules};
///
/// let mut recipe = PuzzleRecipe::new(Rules::default());
/// recipe.empties = Some(6);
/// assert!(flankbench::puzzles(&recipe, None, &Runner::default())?.found.puzzles[0].task.ends_with("and win."));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn puzzles(recipe: &PuzzleRecipe, out: Option<&Path>, runner: &Runner) -> Result<PuzzleSet> {
    let PuzzleRecipe { rules, seed, count, after, moves, empties } = *recipe;
    if !(1..=MOST_PUZZLES).contains(&count) {
        return Err(Error::bad_input(format!("the count must be from 1 to {MOST_PUZZLES}, not {count}")));
    }
    out.map(Folder::check_unused).transpose()?;
    let kind =
        empties.map_or(PuzzleKind::Helpmate { after, moves }, |empties| PuzzleKind::Endgame { empties });
    _ = runner.stage("", "puzzles", Some(count as u64));
    let found = Puzzles::new(kind, count, rules, seed, &runner.workers, runner.listener())?;
    if let Some(out) = out {
        found.write(out, runner.reports == Reports::Png)?;
        let answers = out.join("answers");
        runner.note(format!(
            "the diagrams are in {}, and the answers in {}",
            out.display(),
            answers.display()
        ));
    }
    Ok(PuzzleSet { found, out: out.map(|out| out.display().to_string()) })
}
