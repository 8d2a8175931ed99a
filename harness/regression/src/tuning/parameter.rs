//! A number to tune, and how it gets into a spec.

use std::str::FromStr;

use flankbench_job::{Error, Result};
use flankbench_players::PlayerSpec;
use flankbench_text::{excerpt, parse_number};
use serde::{Deserialize, Serialize};

/// Whole numbers stay exact up to here.
const LARGEST: f64 = 1e12;

/// A number to tune: an option of the player, or whatever `{name}` stands for in its spec.
///
/// It parses from `NAME=START:LOW:HIGH`, with `:STEP` at the end if a tenth of the range will not do.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Parameter {
    /// The option or the placeholder.
    pub name: String,
    /// Its first value.
    pub start: f64,
    /// The least that may be tried.
    pub low: f64,
    /// The most that may be tried.
    pub high: f64,
    /// How far the two players of a pair are from the current value, at first.
    pub step: f64,
    /// Whether the player takes only whole numbers.
    pub whole: bool,
}

impl FromStr for Parameter {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (name, numbers) = text.split_once('=').unwrap_or((text, ""));
        let (start, low, high, step) = match numbers.split(':').map(parse_number).collect::<Vec<_>>()[..] {
            [Some(start), Some(low), Some(high)] => (start, low, high, (high - low) / 10.0),
            [Some(start), Some(low), Some(high), Some(step)] => (start, low, high, step),
            _ => {
                let form = "write NAME=START:LOW:HIGH or NAME=START:LOW:HIGH:STEP, as in exploration=1:0:2";
                return Err(Error::bad_input(format!("parameter `{}`: {form}", excerpt(text))));
            }
        };
        let parameter = Self { name: name.trim().into(), start, low, high, step, whole: false };
        parameter.check().map(|()| parameter)
    }
}

impl Parameter {
    pub(super) fn check(&self) -> Result<()> {
        let &Self { ref name, start, low, high, step, whole } = self;
        let cause = if !name.starts_with(|c: char| c.is_ascii_alphabetic())
            || name.contains(|c: char| !c.is_ascii_alphanumeric() && !"_-.".contains(c))
        {
            "a name starts with a letter, and holds only letters, digits, `_`, `-` and `.`".into()
        } else if !(-LARGEST <= low && low + 1e-9 < high && high <= LARGEST) {
            format!("the range {low} to {high} must rise, and lie within ±{LARGEST:e}")
        } else if !(low..=high).contains(&start) {
            format!("the start, {start}, is outside the range {low} to {high}")
        } else if !(step > 0.0 && step <= high - low) {
            format!("the step must be above 0 and no more than the range, not {step}")
        } else if whole && [start, low, high].iter().any(|number| number.fract() != 0.0) {
            "the start and the ends of the range must be whole numbers".into()
        } else {
            return Ok(());
        };
        Err(Error::bad_input(format!("parameter `{}`: {cause}", excerpt(name))))
    }

    /// The value within the range, to four digits of the step or to a whole number. A `dither` that is
    /// uniform from 0 to 1 makes whole numbers right on average, and ½ gives the nearest.
    pub(super) fn rounded(&self, value: f64, dither: f64) -> f64 {
        let scale = libm::pow(10.0, (3.0 - libm::floor(libm::log10(self.step))).clamp(0.0, 15.0));
        let rounded = if self.whole { (value + dither).floor() } else { (value * scale).round() / scale };
        // Adding zero turns -0 into 0.
        rounded.clamp(self.low, self.high) + 0.0
    }

    /// `spec` with `value` in place of each `{name}`, or else as the option of that name.
    pub(super) fn set(&self, spec: &PlayerSpec, value: f64) -> Result<PlayerSpec> {
        let text = spec.to_string();
        let placeholder = format!("{{{}}}", self.name);
        if text.contains(&placeholder) {
            return Ok(text.replace(&placeholder, &value.to_string()).parse()?);
        }
        Ok(spec.clone().with(&self.name.to_lowercase(), value))
    }
}
