//! What an analysis is of, as its folder keeps it.

use std::{
    env,
    path::{Path, PathBuf},
};

use flankbench_board::Color;
use flankbench_formats::{ReadOptions, ScoreIs};
use flankbench_games::Conditions;
use flankbench_players::PlayerSpec;
use serde::{Deserialize, Serialize};

use crate::AnalysisOptions;

/// Some files, and the options with which to analyze them.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Request {
    files: Vec<PathBuf>,
    pub(crate) players: Vec<PlayerSpec>,
    /// The rules for files that state none, the folder of all paths, and the players' luck and clock.
    pub conditions: Conditions,
    pub(crate) empties: u32,
    pub(crate) min_games: u64,
    pub(crate) table_bytes: usize,
    pub(crate) skip_bad: bool,
    first_is: Option<String>,
    score_is: Option<String>,
}

impl Request {
    /// The analysis of these files.
    pub fn new(files: &[impl AsRef<Path>], options: &AnalysisOptions) -> Self {
        let mut conditions = Conditions::default();
        conditions.seed = options.seed;
        conditions.variant = options.read.rules.variant;
        conditions.half_disc = options.read.rules.half_disc;
        conditions.openings = "none".into();
        conditions.clock = options.clock;
        Self {
            files: files.iter().map(|file| file.as_ref().into()).collect(),
            players: options.players.clone(),
            conditions,
            empties: options.empties,
            min_games: options.min_games,
            table_bytes: options.table_bytes,
            skip_bad: options.skip_bad,
            first_is: options.read.first_is.map(name),
            score_is: options.read.score_is.map(name),
        }
    }

    /// The files as they were given, or by whole paths from another working folder.
    pub(crate) fn files(&self) -> Vec<PathBuf> {
        let folder = &self.conditions.folder;
        let is_here = env::current_dir().is_ok_and(|here| here == *folder);
        self.files.iter().map(|file| if is_here { file.clone() } else { folder.join(file) }).collect()
    }

    pub(crate) fn reads_standard_input(&self) -> bool {
        self.files.iter().any(|file| file == Path::new("-"))
    }

    pub(crate) fn read_options(&self) -> ReadOptions {
        let mut options = ReadOptions::from(self.conditions.rules());
        options.first_is = named([Color::Black, Color::White], &self.first_is);
        options.score_is = named([ScoreIs::Margin, ScoreIs::Points, ScoreIs::Discs], &self.score_is);
        options
    }
}

fn name(choice: impl std::fmt::Debug) -> String {
    format!("{choice:?}").to_lowercase()
}

fn named<T: std::fmt::Debug>(choices: impl IntoIterator<Item = T>, wanted: &Option<String>) -> Option<T> {
    choices.into_iter().find(|choice| Some(name(choice)) == *wanted)
}
