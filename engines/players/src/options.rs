use std::{cell::RefCell, fmt::Display, ops::RangeInclusive, path::PathBuf, str::FromStr};

use flankbench_board::{Rules, Simd};

use crate::{Kind, PlayerSpec, Registry, SpecError, TimeLeft, clock};

/// What all the players of a run have in common.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Setup {
    /// The rules that they play by.
    pub rules: Rules,
    /// The instruction set of their searches.
    pub simd: Simd,
    /// The folder from which relative paths in specs start.
    pub folder: PathBuf,
    /// The run's clock at the start of a game, if it has one.
    pub time: Option<TimeLeft>,
}

impl Setup {
    /// A set-up whose paths start from the current folder.
    pub fn new(rules: Rules, simd: Simd) -> Self {
        Self { rules, simd, folder: PathBuf::new(), time: None }
    }
}

/// The options of one spec, as its [`Kind`] reads them. Every key is one that the kind declared.
pub struct Options<'a> {
    pub(crate) spec: &'a PlayerSpec,
    pub(crate) kinds: Vec<&'a Kind>,
    pub(crate) registry: &'a Registry,
    pub(crate) setup: &'a Setup,
    pub(crate) files: RefCell<Vec<PathBuf>>,
}

impl Options<'_> {
    /// The rules, the instruction set and the folder.
    pub fn setup(&self) -> &Setup {
        self.setup
    }

    /// The player's clock at the start of a game: its own if the spec gives one, and else the run's.
    pub fn time(&self) -> Result<Option<TimeLeft>, SpecError> {
        Ok(clock::own(self)?.or(self.setup.time))
    }

    /// The spec as it was given, without defaults.
    pub fn spec(&self) -> &PlayerSpec {
        self.spec
    }

    /// The value of `key`, or else the default that the kind declared for it.
    pub fn text(&self, key: &str) -> Option<&str> {
        let mut declared =
            self.kinds.iter().flat_map(|kind| kind.options()).filter(|option| option.name == key);
        let option =
            if clock::is_redeclared(key, &self.kinds) { declared.next_back() } else { declared.next() };
        self.spec.get(key).or_else(|| option?.default)
    }

    /// The value of `key` as a number within `range`, if it has one.
    pub fn optional<T>(&self, key: &str, range: RangeInclusive<T>) -> Result<Option<T>, SpecError>
    where
        T: FromStr + PartialOrd + Display,
    {
        let Some(text) = self.text(key) else { return Ok(None) };
        let number = text.replace('_', "").parse().ok().filter(|number| range.contains(number));
        let sort = if "0.5".parse::<T>().is_ok() { "a number" } else { "a whole number" };
        let wanted = format!("{key} must be {sort} from {} to {}, not `{text}`", range.start(), range.end());
        number.map(Some).ok_or_else(|| self.error(wanted))
    }

    /// The value of `key` as a number within `range`.
    pub fn number<T>(&self, key: &str, range: RangeInclusive<T>) -> Result<T, SpecError>
    where
        T: FromStr + PartialOrd + Display,
    {
        self.optional(key, range)?.ok_or_else(|| self.error(format!("{key}= is needed")))
    }

    /// The file that `key` names. A run records a hash of it, and refuses to go on if it changes.
    pub fn file(&self, key: &str) -> Option<PathBuf> {
        let path = self.setup.folder.join(self.text(key)?);
        self.depend_on(path.clone());
        Some(path)
    }

    /// Records a further file on which the player's moves depend, as [`file`](Self::file) does.
    pub fn depend_on(&self, path: PathBuf) {
        self.files.borrow_mut().push(path);
    }

    /// Tells the user something about this player, if the registry has a [listener](Registry::warning_to).
    #[doc(hidden)]
    pub fn warn(&self, text: impl Display) {
        (self.registry.warn)(&format!("player `{}`: {text}", self.spec.name()));
    }

    /// An error that names this player.
    pub fn error(&self, cause: impl Display) -> SpecError {
        SpecError::new(format!("player `{}`: {cause}", self.spec))
    }
}
