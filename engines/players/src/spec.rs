use std::{fmt, str::FromStr};

use flankbench_text::{excerpt, printable};
use serde::{Deserialize, Serialize};

const MOST_BYTES: usize = 1 << 14;
/// The key whose value is a command line.
const COMMAND: &str = "cmd";

/// A player as text: `KIND[:key=value,...]`.
///
/// A value runs to the next comma. Inside `"` or `'` it may hold commas, and the quote itself when
/// that is doubled. In `cmd`, which is a command line, a quoted word may hold commas too.
///
/// ```
/// use flankbench_players::PlayerSpec;
///
/// let spec: PlayerSpec = "Mobility: depth=4, name='Ost, v2'".parse()?;
/// assert_eq!((spec.kind(), spec.get("depth"), &*spec.name()), ("mobility", Some("4"), "Ost, v2"));
/// assert_eq!(spec.to_string(), r#"mobility:depth=4,name="Ost, v2""#);
/// # Ok::<(), flankbench_players::SpecError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct PlayerSpec {
    kind: String,
    options: Vec<(String, String)>,
}

/// A player that cannot be made as it was described. The message says why, and what would work.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct SpecError(String);

impl SpecError {
    /// An error with this message.
    pub fn new(message: impl fmt::Display) -> Self {
        Self(printable(&message.to_string()).into_owned())
    }
}

impl PlayerSpec {
    /// The kind, in lower case.
    pub fn kind(&self) -> &str {
        &self.kind
    }

    /// The keys and values in the order given. Some kinds take a key more than once.
    pub fn options(&self) -> impl Iterator<Item = (&str, &str)> {
        self.options.iter().map(|(key, value)| (key.as_str(), value.as_str()))
    }

    /// The first value of `key`.
    pub fn get(&self, key: &str) -> Option<&str> {
        self.options().find(|&(known, _)| known == key).map(|(_, value)| value)
    }

    /// The name in tables: the `name` option, or else the spec itself.
    pub fn name(&self) -> String {
        self.get("name").map_or_else(|| self.to_string(), str::to_owned)
    }

    /// The same spec with `key` set to `value`.
    #[must_use]
    pub fn with(mut self, key: &str, value: impl fmt::Display) -> Self {
        match self.options.iter_mut().find(|(known, _)| known == key) {
            Some((_, old)) => *old = value.to_string(),
            None => self.options.push((key.to_owned(), value.to_string())),
        }
        self
    }

    /// The same spec with `value` in place of each `placeholder` in its kind and in its values.
    #[doc(hidden)]
    #[must_use]
    pub fn filled(&self, placeholder: &str, value: &str) -> Self {
        let options = self.options().map(|(key, old)| (key.into(), old.replace(placeholder, value)));
        Self {
            kind: self.kind.replace(&placeholder.to_lowercase(), &value.to_lowercase()),
            options: options.collect(),
        }
    }
}

impl FromStr for PlayerSpec {
    type Err = SpecError;

    fn from_str(text: &str) -> Result<Self, SpecError> {
        let fail = |cause: &str| Err(SpecError::new(format!("player `{}`: {cause}", excerpt(text))));
        if text.len() > MOST_BYTES {
            return fail(&format!("a spec has at most {MOST_BYTES} bytes"));
        }
        let (kind, mut rest) = text.split_once(':').unwrap_or((text, ""));
        // A sweep may fill in the kind.
        if !is_word(&kind.trim().replace(['{', '}'], "")) {
            return fail(
                "write KIND or KIND:key=value,key=value, as in mobility:depth=3 or gtp:cmd=./engine",
            );
        }
        let mut options = Vec::new();
        while !rest.trim().is_empty() {
            let Some((key, after)) = rest.split_once('=').filter(|(key, _)| is_word(key.trim())) else {
                let item = excerpt(rest.split(',').next().unwrap_or(rest).trim());
                return fail(&format!("`{item}` is not key=value; put a value that holds a comma in quotes"));
            };
            let key = key.trim().to_lowercase();
            let Some((value, after)) = split_value(&key, after.trim_start()) else {
                return fail(&format!("the quote after `{key}=` is never closed"));
            };
            options.push((key, value));
            rest = after;
        }
        Ok(Self { kind: kind.trim().to_lowercase(), options })
    }
}

fn is_word(text: &str) -> bool {
    !text.is_empty() && text.chars().all(|c| c.is_ascii_alphanumeric() || "_-.".contains(c))
}

/// The value at the front of `text`, and what follows its comma.
fn split_value<'a>(key: &str, text: &'a str) -> Option<(String, &'a str)> {
    if let Some(quote) = text.chars().next().filter(|c| ['"', '\''].contains(c)) {
        let (value, after) = unquote(&text[1..], quote)?;
        // In `"/my engine" -x` the quotes are part of a longer value, such as a command line.
        match after.trim_start() {
            "" => return Some((value, "")),
            after if after.starts_with(',') => return Some((value, &after[1..])),
            _ => {}
        }
    }
    let end = (key == COMMAND).then(|| end_of_command(text)).flatten().or_else(|| text.find(','));
    let (value, after) = text.split_at(end.unwrap_or(text.len()));
    Some((value.trim_end().to_owned(), after.strip_prefix(',').unwrap_or(after)))
}

/// Where a command line ends: at the first comma that is not in a quoted word, or else with the text.
/// `None` if such a word is never closed. The apostrophe in `./o'neil` begins none.
fn end_of_command(text: &str) -> Option<usize> {
    let mut quote = None;
    let mut is_quoted_word = false;
    let mut is_escaped = false;
    for (at, c) in text.char_indices() {
        match (c, quote) {
            (',', _) if !is_quoted_word => return Some(at),
            _ if is_escaped => is_escaped = false,
            ('\\', None | Some('"')) => is_escaped = true,
            ('"' | '\'', None) => {
                quote = Some(c);
                is_quoted_word = at == 0 || text[..at].ends_with([' ', '\t', '=']);
            }
            _ if quote == Some(c) => {
                quote = None;
                is_quoted_word = false;
            }
            _ => {}
        }
    }
    (!is_quoted_word).then_some(text.len())
}

fn unquote(mut text: &str, quote: char) -> Option<(String, &str)> {
    let mut value = String::new();
    loop {
        let (part, after) = text.split_once(quote)?;
        value += part;
        let Some(after) = after.strip_prefix(quote) else { return Some((value, after)) };
        value.push(quote);
        text = after;
    }
}

impl fmt::Display for PlayerSpec {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.kind)?;
        for (at, (key, value)) in self.options().enumerate() {
            write!(f, "{}{key}=", if at == 0 { ':' } else { ',' })?;
            let is_unclosed = key == COMMAND && end_of_command(value).is_none();
            if is_unclosed || value.contains(',') || value.starts_with(['"', '\'']) || value.trim() != value {
                write!(f, "\"{}\"", value.replace('"', "\"\""))?;
            } else {
                f.write_str(value)?;
            }
        }
        Ok(())
    }
}

impl TryFrom<String> for PlayerSpec {
    type Error = SpecError;

    fn try_from(text: String) -> Result<Self, SpecError> {
        text.parse()
    }
}

impl From<PlayerSpec> for String {
    fn from(spec: PlayerSpec) -> Self {
        spec.to_string()
    }
}
