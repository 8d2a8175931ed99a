//! What a spec says about its model.

use flankbench_players::{Kind, Options, SpecError};

use super::{
    encoding::{Encoding, Layout, Plane},
    outputs::{Names, Policy, Side, Value},
};

/// Far more than there are kinds of plane.
const MOST_PLANES: usize = 256;

/// One of a few choices that an option can name.
pub(crate) trait Named: Copy + PartialEq + 'static {
    const NAMES: &[(&str, Self)];

    fn name(self) -> &'static str {
        Self::NAMES.iter().find(|named| named.1 == self).map_or("", |named| named.0)
    }
}

/// The options that describe a model. Those that the spec leaves out are found out.
pub(crate) struct Stated {
    pub planes: Option<Vec<Plane>>,
    pub layout: Option<Layout>,
    pub policy: Option<Policy>,
    pub value: Option<Value>,
    pub side: Option<Side>,
    pub names: Names,
}

pub(super) fn declare_options(kind: Kind) -> Kind {
    kind.option(
        "planes",
        None,
        "What the input holds, such as mover+opponent, signed or empty+mover+opponent",
    )
    .option("layout", None, "nchw if the planes come before the squares, or nhwc")
    .option("policy", None, "What the policy holds: logits, probabilities or none")
    .option("value", None, "What the value is: tanh, sigmoid, linear, discs, wdl, ldw, wld or none")
    .option("value_side", None, "Whose result the value is: mover or black")
    .option("policy_output", None, "The name of the output that is the policy")
    .option("value_output", None, "The name of the output that is the value")
}

impl Stated {
    pub(super) fn from_options(options: &Options) -> Result<Self, SpecError> {
        let name = |key| options.text(key).map(String::from);
        Ok(Self {
            planes: options.text("planes").map(|text| planes(text, options)).transpose()?,
            layout: choice(options, "layout")?,
            policy: choice(options, "policy")?,
            value: choice(options, "value")?,
            side: choice(options, "value_side")?,
            names: Names { policy: name("policy_output"), value: name("value_output") },
        })
    }

    /// The encoding for a model of which nothing else is known.
    pub(super) fn encoding(&self) -> Encoding {
        Encoding {
            planes: self.planes.clone().unwrap_or_else(|| Encoding::OWN_PLANES.into()),
            layout: self.layout.unwrap_or(Layout::PlanesLast),
        }
    }
}

/// What `key` names, if it is given.
pub(crate) fn choice<T: Named>(options: &Options, key: &str) -> Result<Option<T>, SpecError> {
    options.text(key).map(|word| named(word, key, options)).transpose()
}

/// Any punctuation divides the names, so that a Python list will do.
fn planes(text: &str, options: &Options) -> Result<Vec<Plane>, SpecError> {
    let words = text.split(|letter: char| !letter.is_alphanumeric() && !"_-".contains(letter));
    let planes = words.filter(|word| !word.is_empty()).map(|word| named(word, "each of planes", options));
    let planes = planes.collect::<Result<Vec<_>, _>>()?;
    if !(1..=MOST_PLANES).contains(&planes.len()) {
        return Err(options.error(format!("planes must name 1 to {MOST_PLANES} planes, joined by +")));
    }
    Ok(planes)
}

fn named<T: Named>(word: &str, what: &str, options: &Options) -> Result<T, SpecError> {
    let found = T::NAMES.iter().find(|named| named.0.eq_ignore_ascii_case(&word.replace('-', "_")));
    found.map(|named| named.1).ok_or_else(|| {
        let names: Vec<_> = T::NAMES.iter().map(|named| named.0).collect();
        options.error(format!("{what} must be one of {}, not `{word}`", names.join(", ")))
    })
}
