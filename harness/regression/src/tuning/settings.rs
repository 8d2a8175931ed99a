//! What a tuning is to do.

use std::path::PathBuf;

use flankbench_board::Variant;
use flankbench_games::{Clock, Conditioned, DEFAULT_SEED, conditions_in_fields, is_zero};
use flankbench_job::{Error, Result};
use flankbench_players::PlayerSpec;
use serde::{Deserialize, Serialize};

use super::Parameter;

const MOST_PARAMETERS: usize = 200;
const MOST_PAIRS: u64 = 10_000_000;
/// The path is kept in memory, and written whole.
const MOST_VALUES: u64 = 10_000_000;

/// Everything that decides how a tuning goes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Tuning {
    /// The player. Its spec may hold a `{name}` for each parameter that is not one of its options.
    pub player: PlayerSpec,
    /// What to tune.
    pub parameters: Vec<Parameter>,
    /// The pairs to play, which are rounded up to whole batches.
    pub pairs: u64,
    /// The pairs between two changes of the values, and so the most threads that can work.
    pub batch: u64,
    /// How far a won game moves a value at first, as a share of the parameter's step.
    pub rate: f64,
    /// The source of all luck.
    pub seed: u64,
    /// The board.
    #[serde(with = "flankbench_games::variant_name")]
    pub variant: Variant,
    /// Whether a level game goes to Black.
    pub half_disc: bool,
    /// `xot` for the built-in list, `none` for the start position, or a file.
    pub openings: String,
    /// The time control.
    pub clock: Option<Clock>,
    /// The number of empty squares at which games are stopped and solved, or 0.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub adjudicate: u32,
    /// The folder from which relative paths start.
    pub folder: PathBuf,
}

conditions_in_fields!(Tuning);

impl Tuning {
    /// The default of [`pairs`](Self::pairs).
    pub const DEFAULT_PAIRS: u64 = 2000;
    /// The default of [`batch`](Self::batch).
    pub const DEFAULT_BATCH: u64 = 8;
    /// The default of [`rate`](Self::rate).
    pub const DEFAULT_RATE: f64 = 0.05;

    /// Othello on the built-in openings, with no clock.
    pub fn new(player: PlayerSpec, parameters: impl IntoIterator<Item = Parameter>) -> Self {
        Self {
            player,
            parameters: parameters.into_iter().collect(),
            pairs: Self::DEFAULT_PAIRS,
            batch: Self::DEFAULT_BATCH,
            rate: Self::DEFAULT_RATE,
            seed: DEFAULT_SEED,
            variant: Variant::Othello,
            half_disc: false,
            openings: "xot".into(),
            clock: None,
            adjudicate: 0,
            folder: PathBuf::new(),
        }
    }

    /// The player with a value for each parameter.
    pub(super) fn player_with(&self, values: &[f64]) -> Result<PlayerSpec> {
        let mut settings = self.parameters.iter().zip(values);
        settings.try_fold(self.player.clone(), |spec, (parameter, &value)| parameter.set(&spec, value))
    }

    /// Checks all that can be checked without the player.
    pub(super) fn check(&self) -> Result<()> {
        let Self { parameters, pairs, batch, rate, .. } = self;
        parameters.iter().try_for_each(Parameter::check)?;
        self.conditions().check()?;
        let is_repeat = |&at: &usize| {
            parameters[..at].iter().any(|other| other.name.eq_ignore_ascii_case(&parameters[at].name))
        };
        Err(Error::bad_input(if !(1..=MOST_PARAMETERS).contains(&parameters.len()) {
            format!("there must be 1 to {MOST_PARAMETERS} parameters, not {}", parameters.len())
        } else if let Some(at) = (0..parameters.len()).find(is_repeat) {
            format!("parameter `{}` is given twice", parameters[at].name)
        } else if !(1..=MOST_PAIRS).contains(pairs) || !(1..=MOST_PAIRS).contains(batch) {
            format!("the pairs and the batch must each be from 1 to {MOST_PAIRS}")
        } else if pairs / batch * parameters.len() as u64 > MOST_VALUES {
            format!("batches times parameters must be at most {MOST_VALUES}; choose a larger batch")
        } else if !(*rate > 0.0 && *rate <= 1.0) {
            format!("the rate must be above 0 and at most 1, not {rate}")
        } else {
            return Ok(());
        }))
    }
}
