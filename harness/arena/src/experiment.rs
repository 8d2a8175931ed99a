use std::{
    collections::HashSet,
    fmt::Display,
    ops::RangeInclusive,
    path::{Path, PathBuf},
};

use flankbench_board::{Rules, Variant};
use flankbench_games::{Clock, Conditioned, DEFAULT_SEED, conditions_in_fields, names, variant_name};
use flankbench_job::{Error, Result};
use flankbench_players::PlayerSpec;
use flankbench_ratings::{check_anchor_elo, find_anchor};
use flankbench_stats::Sprt;
use flankbench_text::{Place, read_to_string};
use serde::{Deserialize, Serialize};

use crate::{Sweep, run::manifest::start_of_paths, sweep::with_advice, typed_toml};

const VERSION: u32 = 1;
const MOST_BYTES: usize = 1 << 20;
pub(crate) const MOST_PLAYERS: usize = 1000;
pub(crate) const MOST_PAIRS: u64 = 1_000_000_000;
const DEEPEST_SWEEP: u32 = 14;
const ERRORS: RangeInclusive<f64> = 0.1..=1000.0;

/// Everything that decides which games are played, and how they are judged. As a file it is TOML.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Experiment {
    #[serde(deserialize_with = "known_version")]
    version: u32,
    /// The source of all luck.
    pub seed: u64,
    /// The board.
    #[serde(with = "variant_name")]
    pub variant: Variant,
    /// Whether a level game goes to Black.
    pub half_disc: bool,
    /// Who plays. Match figures are from the side of the first.
    pub players: Vec<PlayerSpec>,
    /// The values of `{NAME}` in the players' specs: one name, or a grid of two. A run makes a player for each.
    #[serde(skip_serializing_if = "Vec::is_empty", deserialize_with = "one_or_many")]
    pub sweep: Vec<Sweep>,
    /// The specs whose placeholders have been filled in.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) templates: Vec<PlayerSpec>,
    /// The pairs of games for each pairing, on average if the run is adaptive. In a sequential test it is the
    /// limit. With an `error` it is the limit too, and 0 means none.
    pub pairs: u64,
    /// The run ends once every 95% interval reaches no further than this, in Elo, to either side.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<f64>,
    /// Whether games go to the pairings that narrow the widest intervals most, and not to all alike.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub adaptive: bool,
    /// `xot` for the built-in list, `none` for the start position, or a file.
    pub openings: String,
    /// Whether only the first player meets all the others.
    pub gauntlet: bool,
    /// The name of the player who is rated 0. Without one, the mean is.
    pub anchor: Option<String>,
    /// The anchor's rating, if it is not 0.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub anchor_elo: Option<f64>,
    /// The run stops, and has failed, once the first player has forfeited more games than this.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_forfeits: Option<u64>,
    /// The number of empty squares at which games are stopped and solved, or 0.
    pub adjudicate: u32,
    /// Whether the figures of every move are recorded. By default they are if there is a clock or an outside engine.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub record_moves: Option<bool>,
    /// The depth up to which the speed of perft is measured after the games, or 0.
    pub perft_depth: u32,
    /// The time control.
    pub clock: Option<Clock>,
    /// The sequential test that ends a match of two players.
    pub sprt: Option<Sprt>,
    /// Remarks that every summary repeats, such as which entries could not play.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
    /// The folder from which relative paths start.
    #[serde(skip)]
    pub folder: PathBuf,
    /// The file that it was read from, and its text.
    #[serde(skip)]
    source: Option<(Place, String)>,
    /// Players who are left out if they cannot play.
    #[serde(skip)]
    pub(crate) optional: Vec<PlayerSpec>,
}

conditions_in_fields!(Experiment);

/// No players, and 100 pairs on the built-in openings.
impl Default for Experiment {
    fn default() -> Self {
        Self::new([], 100)
    }
}

impl Experiment {
    /// A round robin of Othello on the built-in openings.
    pub fn new(players: impl IntoIterator<Item = PlayerSpec>, pairs: u64) -> Self {
        Self {
            version: VERSION,
            seed: DEFAULT_SEED,
            variant: Variant::Othello,
            half_disc: false,
            players: players.into_iter().collect(),
            sweep: Vec::new(),
            templates: Vec::new(),
            pairs,
            error: None,
            adaptive: false,
            openings: "xot".into(),
            gauntlet: false,
            anchor: None,
            anchor_elo: None,
            max_forfeits: None,
            adjudicate: 0,
            record_moves: None,
            perft_depth: 0,
            clock: None,
            sprt: None,
            notes: Vec::new(),
            folder: PathBuf::new(),
            source: None,
            optional: Vec::new(),
        }
    }

    /// The main job: the built-in evaluators and MCTS at a few strengths, and a sweep of perft. The learned
    /// evaluator is left out where it cannot play, as on other boards.
    pub fn built_in() -> Self {
        let job = Self::from_toml(flankbench_data::DEFAULT_EXPERIMENT, &Place::new("default.toml"))
            .expect("the built-in experiment is valid");
        Self {
            optional: job.players.iter().filter(|spec| spec.kind() == "pattern").cloned().collect(),
            ..job
        }
    }

    /// Changes when the run ends, as `--pairs` and `--error` do. An error without pairs lifts their limit.
    pub fn set_end(&mut self, pairs: Option<u64>, error: Option<f64>) {
        self.pairs = pairs.or(error.map(|_| 0)).unwrap_or(self.pairs);
        self.error = error.or(self.error);
    }

    /// Whether all its pairs are known beforehand.
    pub(crate) fn has_fixed_size(&self) -> bool {
        self.error.is_none() && !self.adaptive
    }

    /// Reads an experiment file, whose relative paths start from its own folder. Those of the copy in a run
    /// folder start where the run's did.
    pub fn read(path: &Path) -> Result<Self> {
        let file = Place::new(path.display());
        let text = read_to_string(path, MOST_BYTES)?;
        let experiment = Self::from_toml(&text, &file)?;
        let folder = start_of_paths(path.parent().unwrap_or(path), &experiment);
        Ok(Self { folder, source: Some((file, text)), ..experiment })
    }

    fn from_toml(text: &str, file: &Place) -> Result<Self> {
        let text = typed_toml::tidy(text);
        let mut experiment: Self = toml::from_str(&text).map_err(|error| {
            let before = error.span().and_then(|span| text.get(..span.start));
            let place =
                before.map_or(file.clone(), |before| file.at_line(before.matches('\n').count() as u64 + 1));
            place.error(typed_toml::explain(error.message()))
        })?;
        if text.parse::<toml::Table>().is_ok_and(|keys| !keys.contains_key("pairs")) {
            experiment.set_end(None, experiment.error);
        }
        Ok(experiment)
    }

    /// The text of an experiment file.
    pub(crate) fn to_toml(&self) -> Result<String> {
        toml::to_string_pretty(self).map_err(Error::bad_input)
    }

    /// The variant and the half-disc rule.
    pub fn rules(&self) -> Rules {
        Rules::new(self.variant, self.half_disc)
    }

    /// The players' names. Copies of a spec are told apart by a number.
    pub fn names(&self) -> Vec<String> {
        names(&self.players)
    }

    /// The indices of the players who meet, in the order in which each round plays them.
    pub fn pairings(&self) -> Vec<[usize; 2]> {
        let firsts = if self.gauntlet { 1 } else { self.players.len() };
        (0..firsts)
            .flat_map(|first| (first + 1..self.players.len()).map(move |second| [first, second]))
            .collect()
    }

    /// The pairs of all pairings together, if each plays [`pairs`](Self::pairs).
    pub fn total_pairs(&self) -> u64 {
        let players = self.players.len() as u64;
        let opponents = players.saturating_sub(1);
        self.pairs.saturating_mul(if self.gauntlet { opponents } else { players * opponents / 2 })
    }

    /// Checks all that can be checked without the players or the openings.
    pub(crate) fn check(&self) -> Result<()> {
        let Self { pairs, perft_depth, .. } = *self;
        let players = self.players.len();
        let names = if players <= MOST_PLAYERS { self.names() } else { Vec::new() };
        let mut seen = HashSet::new();
        let twice = names.iter().position(|name| !seen.insert(name));
        let (setting, cause) = if !(2..=MOST_PLAYERS).contains(&players) {
            let cause = format!("there must be 2 to {MOST_PLAYERS} players, not {players}");
            ("players".into(), if let [only] = &self.players[..] { with_advice(only, cause) } else { cause })
        } else if pairs == 0 && self.error.is_none() || self.total_pairs() > MOST_PAIRS {
            (
                format!("pairs={pairs}"),
                format!("a run has at least 1 pair, and at most {MOST_PAIRS} over all its pairings"),
            )
        } else if let Some((setting, cause)) = self.conditions().fault() {
            (setting.into(), cause)
        } else if perft_depth > DEEPEST_SWEEP {
            ("perft_depth".into(), format!("perft_depth must be at most {DEEPEST_SWEEP}"))
        } else if self.sprt.is_some() && players != 2 {
            ("sprt".into(), "a sequential test takes exactly two players".into())
        } else if self.sprt.is_some() && !self.has_fixed_size() {
            (
                "sprt".into(),
                "a sequential test ends by its verdict, so it takes no error and is not adaptive".into(),
            )
        } else if let Some(error) = self.error.filter(|error| !ERRORS.contains(error)) {
            (
                "error".into(),
                format!("the error must be from {} to {} Elo, not {error}", ERRORS.start(), ERRORS.end()),
            )
        } else if let Some(at) = twice {
            (
                self.players[at].to_string(),
                format!("two players are called `{}`; give one another name=", names[at]),
            )
        } else if let Some(Err(error)) = self.anchor.as_ref().map(|anchor| find_anchor(anchor, &names)) {
            ("anchor".into(), error.to_string())
        } else if let Err(error) = check_anchor_elo(self.anchor.as_deref(), self.anchor_elo) {
            ("anchor_elo".into(), error.to_string())
        } else {
            return Ok(());
        };
        Err(self.blame(&setting, cause))
    }

    /// An error in a setting. If that came from a file, it names the line that has this text.
    pub(crate) fn blame(&self, setting: &str, cause: impl Display) -> Error {
        match &self.source {
            Some((file, text)) => typed_toml::line_with(text, setting)
                .map_or(file.clone(), |line| file.at_line(line))
                .error(cause)
                .into(),
            None => Error::bad_input(cause),
        }
    }
}

fn known_version<'de, D: serde::Deserializer<'de>>(from: D) -> std::result::Result<u32, D::Error> {
    match u32::deserialize(from)? {
        VERSION => Ok(VERSION),
        other => Err(serde::de::Error::custom(format!(
            "version {other} is unknown to this flankbench, which reads version {VERSION}"
        ))),
    }
}

/// Takes `"depth=1..4"` as well as a list of such.
fn one_or_many<'de, D: serde::Deserializer<'de>>(from: D) -> std::result::Result<Vec<Sweep>, D::Error> {
    let texts = match serde_json::Value::deserialize(from)? {
        serde_json::Value::Array(texts) => texts,
        text => vec![text],
    };
    let form = || Error::bad_input(r#"write sweep = "depth=1..4", or sweep = ["depth=1..4", "exact=0,10"]"#);
    let sweeps = texts.iter().map(|text| text.as_str().ok_or_else(form)?.parse());
    sweeps.collect::<Result<_>>().map_err(serde::de::Error::custom)
}
