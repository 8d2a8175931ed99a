//! What a file cannot say for itself.

use flankbench_board::{Color, Rules, Variant};
use flankbench_text::{Input, Result};

use crate::ScoreIs;
use crate::stored::manifest_of;

/// How to read what a file leaves open. A [`Variant`] or [`Rules`] converts into it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct ReadOptions {
    /// The rules, for files that do not state theirs.
    pub rules: Rules,
    /// Whose figure comes first in `1-0` or `40-24`. Without it that is Black's, and a file that
    /// names White before Black is refused. Messages call it `--first-is`.
    pub first_is: Option<Color>,
    /// What the `score` column of a table holds, unless it is a run's, or a number after a transcript. Without it that is Black's
    /// margin, and a column that does not look like one is refused. Messages call it `--score-is`.
    pub score_is: Option<ScoreIs>,
}

impl From<Rules> for ReadOptions {
    fn from(rules: Rules) -> Self {
        Self { rules, ..Self::default() }
    }
}

impl From<Variant> for ReadOptions {
    fn from(variant: Variant) -> Self {
        Rules::new(variant, false).into()
    }
}

impl ReadOptions {
    /// Whose figure comes first in a file that names `named_first` first, if that can be known.
    pub(crate) fn first_figure(&self, named_first: Color) -> Option<Color> {
        self.first_is.or((named_first == Color::Black).then_some(Color::Black))
    }

    /// Takes the rules from the manifest beside a run's `games.csv`, or a copy such as `games (1).csv`.
    pub(crate) fn with_manifest(mut self, input: &Input) -> Result<Self> {
        let manifest = input.path().map(manifest_of).transpose()?.flatten();
        let Some((manifest, place)) = manifest else { return Ok(self) };
        let experiment = &manifest["experiment"];
        if let Some(name) = experiment["variant"].as_str() {
            self.rules.variant = name.parse().map_err(|error| place.unreadable(error))?;
        }
        self.rules.half_disc = experiment["half_disc"].as_bool().unwrap_or(self.rules.half_disc);
        Ok(self)
    }
}
