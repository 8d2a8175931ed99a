//! The arguments of a Python call, and the settings that many jobs take from them alike.

use std::{
    fmt::Display,
    ops::RangeInclusive,
    path::{Path, PathBuf},
    str::FromStr,
};

use flankbench::{
    Conditioned, Conditions, Error, Question, Result, Sweep,
    board::{Board, Color, Rules},
    formats::{ReadOptions, Record, ScoreIs},
};
use serde::{Deserialize, de::DeserializeOwned};
use serde_json::{Map, Value};

/// What the caller gave. Whatever it left out keeps the library's default.
pub struct Keywords {
    pub values: Map<String, Value>,
    /// The files or the folder to work on. They are no part of the JSON, since a path need not be Unicode.
    pub files: Vec<PathBuf>,
    pub out: Option<PathBuf>,
}

/// Replaces some fields of the settings with the keywords of the same names, where those are given.
macro_rules! set {
    ($given:expr, $settings:ident: $($field:ident),*) => {$(
        if let Some(value) = $given.get(stringify!($field))? {
            $settings.$field = value;
        }
    )*};
}
pub(crate) use set;

impl Keywords {
    /// Those of a JSON object, without files.
    pub fn of_json(keywords: &str) -> pyo3::PyResult<Self> {
        let values = serde_json::from_str(keywords).map_err(crate::error::bad_input)?;
        Ok(Self { values, files: Vec::new(), out: None })
    }

    pub fn get<T: DeserializeOwned>(&self, key: &str) -> Result<Option<T>> {
        let value = self.values.get(key).map(T::deserialize).transpose();
        value.map_err(|error| Error::bad_input(error).within(key))
    }

    pub fn need<T: DeserializeOwned>(&self, key: &str) -> Result<T> {
        self.get(key)?.ok_or_else(|| Error::bad_input(format!("{key} must be given")))
    }

    pub fn flag(&self, key: &str) -> Result<bool> {
        self.get(key).map(Option::unwrap_or_default)
    }

    pub fn parse<T: FromStr<Err: Display>>(&self, key: &str) -> Result<Option<T>> {
        self.get::<String>(key)?.map(|text| text.parse().map_err(Error::bad_input)).transpose()
    }

    /// The meaning of a keyword that is one of a few words.
    pub fn choice<T: Copy>(&self, key: &str, choices: &[(&str, T)]) -> Result<Option<T>> {
        let Some(word) = self.get::<String>(key)? else { return Ok(None) };
        let found = choices.iter().find(|(name, _)| name.eq_ignore_ascii_case(&word));
        let names = Vec::from_iter(choices.iter().map(|&(name, _)| name)).join(", ");
        let unknown = || Error::bad_input(format!("{key} must be one of {names}, not `{word}`"));
        found.map(|&(_, meaning)| Some(meaning)).ok_or_else(unknown)
    }

    /// One number, or the lowest and the highest.
    pub fn range<T: DeserializeOwned + PartialOrd + Copy>(
        &self,
        key: &str,
    ) -> Result<Option<RangeInclusive<T>>> {
        if !self.values.get(key).is_some_and(Value::is_array) {
            return Ok(self.get(key)?.map(|number| number..=number));
        }
        match self.need::<(T, T)>(key)? {
            (low, high) if low <= high => Ok(Some(low..=high)),
            _ => Err(Error::bad_input(format!("{key}: the lower number comes first"))),
        }
    }

    /// Each name's values are a list of texts, or one text as on the command line.
    pub fn sweep(&self) -> Result<Option<Vec<Sweep>>> {
        let sweep = |(name, values): (String, Value)| match values {
            Value::String(values) => format!("{name}={values}").parse(),
            values => Ok(Sweep::new(&name, Vec::<String>::deserialize(values).map_err(Error::bad_input)?)),
        };
        self.get::<Vec<_>>("sweep")?.map(|sweeps| sweeps.into_iter().map(sweep).collect()).transpose()
    }

    pub fn out(&self) -> Option<&Path> {
        self.out.as_deref()
    }

    pub fn folder(&self) -> Result<&Path> {
        self.files.first().map(PathBuf::as_path).ok_or_else(|| Error::bad_input("a path must be given"))
    }

    /// The default conditions, as the keywords change them.
    pub fn conditions(&self) -> Result<Conditions> {
        self.revised(Conditions::default())
    }

    /// Whatever is given replaces the conditions that the settings have.
    pub fn apply(&self, settings: &mut impl Conditioned) -> Result<()> {
        settings.set_conditions(self.revised(settings.conditions())?);
        Ok(())
    }

    fn revised(&self, mut conditions: Conditions) -> Result<Conditions> {
        set!(self, conditions: seed, half_disc, openings, adjudicate, clock);
        conditions.variant = self.parse("variant")?.unwrap_or(conditions.variant);
        Ok(conditions)
    }

    pub fn rules(&self) -> Result<Rules> {
        Ok(self.conditions()?.rules())
    }

    pub fn reading(&self) -> Result<ReadOptions> {
        let mut read = ReadOptions::from(self.rules()?);
        read.first_is = self.choice("first_is", &[("black", Color::Black), ("white", Color::White)])?;
        let scores = [("margin", ScoreIs::Margin), ("points", ScoreIs::Points), ("discs", ScoreIs::Discs)];
        read.score_is = self.choice("score_is", &scores)?;
        Ok(read)
    }

    pub fn position(&self) -> Result<(Record, Board)> {
        flankbench::read_position(&self.need::<String>("position")?, self.rules()?)
    }

    pub fn question(&self) -> Result<Question> {
        match (self.flag("wld")?, self.flag("all")?) {
            (false, false) => Ok(Question::Score),
            (true, false) => Ok(Question::Outcome),
            (false, true) => Ok(Question::EveryMove),
            (true, true) => Err(Error::bad_input("give wld or all, not both")),
        }
    }

    /// The bytes of the solver's table, from its megabytes.
    pub fn table_bytes(&self) -> Result<Option<usize>> {
        match self.get::<usize>("table")? {
            Some(megabytes) if !(1..=1 << 20).contains(&megabytes) => Err(Error::bad_input(format!(
                "table must be from 1 to {} megabytes, not {megabytes}",
                1 << 20
            ))),
            megabytes => Ok(megabytes.map(|megabytes| megabytes.saturating_mul(1 << 20))),
        }
    }
}
