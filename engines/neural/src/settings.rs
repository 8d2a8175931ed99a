//! The options of a search.

use flankbench_board::{Rules, Simd};
use flankbench_players::{Kind, Options, SpecError, Variety};

use crate::{gumbel::Gumbel, puct::Puct};

pub(crate) const DEFAULT_PLAYOUTS: u32 = 100;
/// A tree of this size takes about 200 MB, and its sums in `f32` still hold.
pub(crate) const MOST_PLAYOUTS: u32 = 1_000_000;
const MOST_ROWS: usize = 65_536;

/// A name, a default and what it does.
type Declared = (&'static str, Option<&'static str>, &'static str);

const OF_BOTH: [Declared; 6] = [
    ("playouts", None, "Visits to the tree for each move; 100 unless a clock limits the search"),
    ("batch", Some("32"), "The games whose leaves go to the network in one call"),
    ("search", Some("puct"), "`puct`, or `gumbel` for Gumbel search with sequential halving"),
    ("reuse", Some("0"), "1 keeps the tree below the moves that were played"),
    ("fast_playouts", None, "Randomised playout caps: some moves get only this many playouts, and no noise"),
    ("fast_share", Some("0.75"), "The share of the moves that get fast_playouts"),
];
const OF_PUCT: [Declared; 3] = [
    ("exploration", Some("1.5"), "The constant c in mean + c prior √N / (1 + n), for results from -1 to 1"),
    ("fpu", None, "First-play urgency: the value of a move without a visit; by default its position's mean"),
    ("fpu_reduction", Some("0"), "Takes this much off that, times the root of the priors of the moves tried"),
];
const OF_GUMBEL: [Declared; 4] = [
    ("considered", Some("16"), "Gumbel search: the most moves that it samples at the root"),
    ("gumbel_scale", Some("1"), "The scale of the noise that samples them; 0 for the strongest play"),
    (
        "c_visit",
        Some("50"),
        "Gumbel search adds (c_visit + most visits) c_scale q to a logit, with q from 0 to 1",
    ),
    ("c_scale", Some("0.1"), "See c_visit"),
];

#[derive(Clone, Copy)]
pub(crate) struct Settings {
    pub playouts: Option<u32>,
    pub batch: usize,
    pub rule: Rule,
    pub reuse: bool,
    pub fast: Option<Fast>,
    pub variety: Variety,
    pub rules: Rules,
    pub simd: Simd,
}

/// How a search chooses the moves that it tries.
#[derive(Clone, Copy)]
pub(crate) enum Rule {
    Puct(Puct),
    Gumbel(Gumbel),
}

/// The short searches of a randomised playout cap.
#[derive(Clone, Copy)]
pub(crate) struct Fast {
    pub playouts: u32,
    pub share: f64,
}

impl Settings {
    pub fn declare_options(kind: Kind) -> Kind {
        let declared = OF_BOTH.into_iter().chain(OF_PUCT).chain(OF_GUMBEL);
        Variety::declare_options(
            declared.fold(kind, |kind, (name, default, about)| kind.option(name, default, about)),
        )
    }

    pub fn from_options(options: &Options) -> Result<Self, SpecError> {
        let playouts = options.optional("playouts", 1..=MOST_PLAYOUTS)?;
        let share = options.number("fast_share", 0.0..=1.0)?;
        let fast = options.optional("fast_playouts", 1..=playouts.unwrap_or(DEFAULT_PLAYOUTS))?;
        if fast.is_none() && options.spec().get("fast_share").is_some() {
            return Err(options.error("fast_share= needs fast_playouts="));
        }
        Ok(Self {
            playouts,
            batch: options.number("batch", 1..=MOST_ROWS)?,
            rule: Rule::from_options(options)?,
            reuse: match options.text("reuse").unwrap_or_default().to_lowercase().as_str() {
                "0" | "false" => false,
                "1" | "true" => true,
                other => return Err(options.error(format!("reuse must be 0 or 1, not `{other}`"))),
            },
            fast: fast.map(|playouts| Fast { playouts, share }),
            variety: Variety::from_options(options)?,
            rules: options.setup().rules,
            simd: options.setup().simd,
        })
    }
}

impl Rule {
    fn from_options(options: &Options) -> Result<Self, SpecError> {
        let refuse =
            |foreign: &[Declared], search| match foreign.iter().find(|it| options.spec().get(it.0).is_some())
            {
                Some((name, ..)) => Err(options.error(format!("{name}= is for search={search}"))),
                None => Ok(()),
            };
        match options.text("search").unwrap_or_default().to_lowercase().as_str() {
            "puct" => {
                refuse(&OF_GUMBEL, "gumbel")?;
                Ok(Self::Puct(Puct {
                    exploration: options.number("exploration", 0.0..=100.0)?,
                    urgency: options.optional("fpu", -100.0..=100.0)?,
                    reduction: options.number("fpu_reduction", -100.0..=100.0)?,
                }))
            }
            "gumbel" => {
                refuse(&OF_PUCT, "puct")?;
                Ok(Self::Gumbel(Gumbel {
                    considered: options.number("considered", 1..=1000)?,
                    scale: options.number("gumbel_scale", 0.0..=100.0)?,
                    c_visit: options.number("c_visit", 0.0..=10_000.0)?,
                    c_scale: options.number("c_scale", 0.0..=100.0)?,
                }))
            }
            other => Err(options.error(format!("search must be `puct` or `gumbel`, not `{other}`"))),
        }
    }
}
