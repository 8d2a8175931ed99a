//! What the games of every job have in common.

use std::path::{Path, PathBuf};

use flankbench_board::{Rules, Simd, Variant};
use flankbench_job::{Error, Result};
use flankbench_players::Setup;
use serde::{Deserialize, Serialize};

use crate::{Clock, Openings};

/// The seed of every job that is given none.
pub const DEFAULT_SEED: u64 = 1;

/// How games are played, whoever plays them and whatever for.
///
/// The default is Othello on the built-in openings, with seed 1, no clock and no adjudication.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Conditions {
    /// The source of all luck.
    pub seed: u64,
    /// The board.
    #[serde(with = "variant_name")]
    pub variant: Variant,
    /// Whether a level game goes to Black.
    pub half_disc: bool,
    /// `xot` for the built-in list, `none` for the start position, or a file.
    pub openings: String,
    /// The time control of each player whose spec has none.
    pub clock: Option<Clock>,
    /// The number of empty squares at which games are stopped and solved, or 0.
    pub adjudicate: u32,
    /// The folder from which relative paths start.
    pub folder: PathBuf,
}

impl Default for Conditions {
    fn default() -> Self {
        Self {
            seed: DEFAULT_SEED,
            variant: Variant::Othello,
            half_disc: false,
            openings: "xot".into(),
            clock: None,
            adjudicate: 0,
            folder: PathBuf::new(),
        }
    }
}

impl Conditions {
    /// Solving more empty squares than this would take longer than any game.
    pub const MOST_ADJUDICATED: u32 = 30;

    /// The variant and the half-disc rule.
    pub fn rules(&self) -> Rules {
        Rules::new(self.variant, self.half_disc)
    }

    /// The conditions in words, as names and values.
    #[doc(hidden)]
    pub fn facts(&self) -> Vec<(&'static str, String)> {
        let rule = if self.half_disc { ", with the half-disc rule" } else { "" };
        let mut facts = vec![
            ("Variant", format!("{}{rule}", self.variant)),
            ("Openings", self.openings.clone()),
            ("Seed", self.seed.to_string()),
        ];
        facts.extend(self.clock.map(|clock| ("Clock", clock.to_string())));
        facts.extend(
            (self.adjudicate > 0).then(|| ("Adjudication", format!("at {} empty squares", self.adjudicate))),
        );
        facts
    }

    /// The name of the first setting that makes no sense, and why.
    #[doc(hidden)]
    pub fn fault(&self) -> Option<(&'static str, String)> {
        let most = Self::MOST_ADJUDICATED;
        if self.adjudicate > most {
            Some(("adjudicate", format!("adjudicate must be at most {most} empty squares")))
        } else if self.openings.is_empty() {
            Some(("openings", "openings must be `xot`, `none` or a file".into()))
        } else {
            Some(("clock", self.clock?.start().err()?.to_string()))
        }
    }

    /// An error if a setting makes no sense.
    #[doc(hidden)]
    pub fn check(&self) -> Result<()> {
        self.fault().map_or(Ok(()), |(_, cause)| Err(Error::bad_input(cause)))
    }

    /// What a player is prepared with.
    #[doc(hidden)]
    pub fn setup(&self, simd: Simd) -> Result<Setup> {
        let mut setup = Setup::new(self.rules(), simd);
        setup.folder.clone_from(&self.folder);
        setup.time = self.clock.as_ref().map(Clock::start).transpose()?;
        Ok(setup)
    }

    /// The openings in the order of the rounds: those kept in the folder of a job that has `begun`, or else
    /// the list that these conditions name.
    #[doc(hidden)]
    pub fn load_openings(&self, begun: Option<&Path>) -> Result<Openings> {
        self.check()?;
        match Openings::kept_in(begun, self.variant) {
            Some(kept) => kept,
            None => Ok(Openings::load(&self.openings, self.variant, &self.folder)?.shuffled(self.seed)),
        }
    }
}

/// The settings of a job that plays games. They all take the same [`Conditions`].
pub trait Conditioned {
    /// A copy of its conditions.
    fn conditions(&self) -> Conditions;

    /// Replaces its conditions.
    fn set_conditions(&mut self, conditions: Conditions);

    /// Changes some of its conditions.
    fn revise_conditions(&mut self, revise: impl FnOnce(&mut Conditions)) {
        let mut conditions = self.conditions();
        revise(&mut conditions);
        self.set_conditions(conditions);
    }
}

/// Implements [`Conditioned`] for settings that have each of the conditions as a field of their own, as
/// stored files and released programs expect.
#[doc(hidden)]
#[macro_export]
macro_rules! conditions_in_fields {
    ($settings:ty) => {
        $crate::conditions_in_fields!($settings: seed, variant, half_disc, openings, clock, adjudicate, folder);
    };
    ($settings:ty: $($field:ident),*) => {
        impl $crate::Conditioned for $settings {
            fn conditions(&self) -> $crate::Conditions {
                let mut conditions = $crate::Conditions::default();
                $(conditions.$field.clone_from(&self.$field);)*
                conditions
            }

            fn set_conditions(&mut self, conditions: $crate::Conditions) {
                $(self.$field = conditions.$field;)*
            }
        }
    };
}

/// A variant by its name, for `#[serde(with = "variant_name")]`.
pub mod variant_name {
    use flankbench_board::Variant;
    use serde::{Deserialize, Deserializer, Serializer, de::Error};

    /// Writes the name.
    pub fn serialize<S: Serializer>(variant: &Variant, to: S) -> Result<S::Ok, S::Error> {
        to.serialize_str(variant.name())
    }

    /// Takes `88` with or without quotes.
    pub fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Variant, D::Error> {
        let value = serde_json::Value::deserialize(from)?;
        value.as_str().map_or_else(|| value.to_string(), str::to_owned).parse().map_err(D::Error::custom)
    }
}

/// For `#[serde(skip_serializing_if)]`, so that a setting that is not used leaves a stored file as it was.
pub fn is_zero(number: &u32) -> bool {
    *number == 0
}
