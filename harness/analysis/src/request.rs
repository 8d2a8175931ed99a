//! What an analysis is of, as its folder keeps it.

use std::{
    env,
    path::{Path, PathBuf},
};

use flankbench_board::Color;
use flankbench_formats::{ReadOptions, ScoreIs};
use flankbench_games::Conditions;
use flankbench_job::{Error, Result};
use flankbench_players::PlayerSpec;
use serde::{Deserialize, Serialize};

use crate::{AnalysisOptions, effort::check_empties};

/// Some files, and the options with which to analyze them.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Request {
    files: Vec<PathBuf>,
    pub(crate) players: Vec<PlayerSpec>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) judge: Option<PlayerSpec>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) at_least: Option<f64>,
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
            judge: options.judge.clone(),
            at_least: options.at_least,
            conditions,
            empties: options.empties,
            min_games: options.min_games,
            table_bytes: options.table_bytes,
            skip_bad: options.skip_bad,
            first_is: options.read.first_is.map(name),
            score_is: options.read.score_is.map(name),
        }
    }

    /// An error if its options do not go together, for a suite or for games.
    pub(crate) fn check(&self, is_suite: bool) -> Result<()> {
        check_empties(self.empties)?;
        Err(Error::bad_input(match self.at_least {
            _ if is_suite && self.judge.is_some() => {
                "a judge values games; a suite brings its own answers".into()
            }
            _ if !is_suite && self.judge.is_none() && self.conditions.clock.is_some() => {
                "a clock is for a judge, or for players on a suite; name them with --player".into()
            }
            Some(_) if !is_suite => "--at-least is for players on a suite; name them with --player".into(),
            Some(share) if !(0.0..=1.0).contains(&share) => {
                format!("the share of best moves must be from 0 to 1, as 0.8 is, not {share}")
            }
            _ => return Ok(()),
        }))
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
