use std::sync::Arc;

use serde::Serialize;

use crate::{Evaluator, Factory, Options, SpecError, alphabeta, clock, mcts};

pub(crate) type Prepare = Arc<dyn Fn(&Options) -> Result<Factory, SpecError> + Send + Sync>;

/// A kind of player: the word before the colon of a spec, its options, and how to make one.
///
/// ```
/// use flankbench_board::{Bits, Kernel, Position};
/// use flankbench_players::{Evaluator, Kind, Registry, Setup, Value};
///
/// struct Modest;
///
/// impl Evaluator for Modest {
///     fn evaluate<K: Kernel>(&self, position: &Position<K>) -> Value {
///         -position.mover().count()
///     }
/// }
///
/// let registry = Registry::built_in().with(Kind::evaluator("modest", "Keeps few discs", |_| Ok(Modest)));
/// for spec in ["modest:depth=4", "mcts:leaf=modest"] {
///     registry.prepare(&spec.parse()?, &Setup::default())?;
/// }
/// # Ok::<(), flankbench_players::SpecError>(())
/// ```
#[derive(Clone, Serialize)]
pub struct Kind {
    #[serde(rename = "kind")]
    name: String,
    about: String,
    options: Vec<OptionInfo>,
    #[serde(skip)]
    pub(crate) prepare: Prepare,
    /// For an evaluator: how to put it at the leaves of a tree search.
    #[serde(skip)]
    pub(crate) prepare_as_leaf: Option<Prepare>,
}

/// An option that a [`Kind`] takes.
#[derive(Clone, Copy, Debug, Serialize)]
#[non_exhaustive]
pub struct OptionInfo {
    /// The key.
    pub name: &'static str,
    /// The value when none is given.
    pub default: Option<&'static str>,
    /// What it does, in a line.
    pub about: &'static str,
    /// Whether it may be given many times.
    pub repeats: bool,
}

impl Kind {
    /// A kind whose players choose their moves by any means.
    pub fn new(
        name: &str,
        about: &str,
        prepare: impl Fn(&Options) -> Result<Factory, SpecError> + Send + Sync + 'static,
    ) -> Self {
        let name = name.to_lowercase();
        let about = about.to_owned();
        let kind =
            Self { name, about, options: Vec::new(), prepare: Arc::new(prepare), prepare_as_leaf: None }
                .option("name", None, "The name in tables; the spec itself by default")
                .option("exact", Some("0"), "Plays perfectly from this many empty squares");
        clock::declare_options(kind)
    }

    /// A kind that runs an evaluator under alpha-beta, and can be the `leaf` of `mcts`.
    pub fn evaluator<E: Evaluator>(
        name: &str,
        about: &str,
        make: impl Fn(&Options) -> Result<E, SpecError> + Clone + Send + Sync + 'static,
    ) -> Self {
        let make_leaf = make.clone();
        let kind = Self::new(name, about, move |options| alphabeta::prepare(make(options)?, options));
        let as_leaf: Prepare = Arc::new(move |options| mcts::prepare_with(make_leaf(options)?, options));
        alphabeta::declare_options(Self { prepare_as_leaf: Some(as_leaf), ..kind })
    }

    /// Declares an option.
    #[must_use]
    pub fn option(mut self, name: &'static str, default: Option<&'static str>, about: &'static str) -> Self {
        self.options.push(OptionInfo { name, default, about, repeats: false });
        self
    }

    /// Declares an option that may be given many times.
    #[must_use]
    pub fn repeating_option(mut self, name: &'static str, about: &'static str) -> Self {
        self.options.push(OptionInfo { name, default: None, about, repeats: true });
        self
    }

    /// The word before the colon.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// What it is, in a line.
    pub fn about(&self) -> &str {
        &self.about
    }

    /// The options that it takes.
    pub fn options(&self) -> &[OptionInfo] {
        &self.options
    }
}
