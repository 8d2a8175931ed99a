//! What a file cannot say for itself.

use std::path::Path;

use flankbench_board::{Color, Rules, Variant};
use flankbench_text::{Input, Place, Result, read_to_string};

const MAX_MANIFEST_BYTES: usize = 64 << 20;

/// How to read what a file leaves open. A [`Variant`] or [`Rules`] converts into it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct ReadOptions {
    /// The rules, for files that do not state theirs.
    pub rules: Rules,
    /// Whose figure comes first in `1-0` or `40-24`. Without it that is Black's, and a file that
    /// names White before Black is refused. Messages call it `--first-is`.
    pub first_is: Option<Color>,
}

impl From<Rules> for ReadOptions {
    fn from(rules: Rules) -> Self {
        Self { rules, first_is: None }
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
        let is_games = |path: &&Path| {
            path.file_name().is_some_and(|name| name.to_string_lossy().to_lowercase().starts_with("games"))
        };
        let manifest = input.path().filter(is_games).map(|path| path.with_file_name("manifest.json"));
        let Some(path) = manifest.filter(|path| path.is_file()) else { return Ok(self) };
        let place = Place::new(path.display());
        let manifest: serde_json::Value = serde_json::from_str(&read_to_string(&path, MAX_MANIFEST_BYTES)?)
            .map_err(|error| place.unreadable(error))?;
        let experiment = &manifest["experiment"];
        if let Some(name) = experiment["variant"].as_str() {
            self.rules.variant = name.parse().map_err(|error| place.unreadable(error))?;
        }
        self.rules.half_disc = experiment["half_disc"].as_bool().unwrap_or(self.rules.half_disc);
        Ok(self)
    }
}
