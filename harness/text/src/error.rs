//! Errors that say where and what.

use std::fmt;
use std::sync::Arc;

use crate::printable;

/// The result of reading or writing a file.
pub type Result<T> = std::result::Result<T, Error>;

/// A file, and perhaps a line or record in it. Cheap to clone.
///
/// ```
/// let file = flankbench_text::Place::new("games.wtb");
/// assert_eq!(file.at_record(3).error("cut short").to_string(), "games.wtb record 3: cut short");
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Place {
    file: Arc<str>,
    within: Within,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Within {
    Anywhere,
    Line(u64),
    Record(u64),
}

impl Place {
    /// A whole file, by the name that the user knows it by.
    pub fn new(file: impl fmt::Display) -> Self {
        Self { file: file.to_string().into(), within: Within::Anywhere }
    }

    /// A line of the same file, counted from 1.
    pub fn at_line(&self, line: u64) -> Self {
        Self { file: self.file.clone(), within: Within::Line(line) }
    }

    /// A record of the same file, counted from 1.
    pub fn at_record(&self, record: u64) -> Self {
        Self { file: self.file.clone(), within: Within::Record(record) }
    }

    /// The name of the file.
    pub fn file(&self) -> &str {
        &self.file
    }

    /// The line, if this place is one.
    pub fn line(&self) -> Option<u64> {
        match self.within {
            Within::Line(line) => Some(line),
            _ => None,
        }
    }

    /// An error of kind [`ErrorKind::Content`] at this place.
    pub fn error(&self, cause: impl fmt::Display) -> Error {
        Error::new(ErrorKind::Content, self.clone(), cause)
    }

    /// An error of kind [`ErrorKind::Unreadable`] at this place.
    pub fn unreadable(&self, cause: impl fmt::Display) -> Error {
        Error::new(ErrorKind::Unreadable, self.clone(), cause)
    }

    /// An error of kind [`ErrorKind::Unwritable`] at this place.
    pub fn unwritable(&self, cause: impl fmt::Display) -> Error {
        Error::new(ErrorKind::Unwritable, self.clone(), format_args!("cannot be written: {cause}"))
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&printable(&self.file))?;
        match self.within {
            Within::Anywhere => Ok(()),
            Within::Line(line) => write!(f, " line {line}"),
            Within::Record(record) => write!(f, " record {record}"),
        }
    }
}

/// What went wrong, as far as it decides what a caller does next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A line, row or record is wrong. Reading can go on after it.
    Content,
    /// The input is missing, of the wrong sort or past a limit. Reading cannot go on.
    Unreadable,
    /// The output could not be written, through no fault of the input.
    Unwritable,
}

/// A fault in a file. It prints as `FILE line 14: cause`, safe for a terminal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    kind: ErrorKind,
    place: Place,
    cause: String,
}

impl Error {
    fn new(kind: ErrorKind, place: Place, cause: impl fmt::Display) -> Self {
        Self { kind, place, cause: cause.to_string() }
    }

    /// What sort of fault it is.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// Where the fault is.
    pub fn place(&self) -> &Place {
        &self.place
    }

    /// What the fault is, without the place.
    pub fn cause(&self) -> &str {
        &self.cause
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.place, printable(&self.cause))
    }
}

impl std::error::Error for Error {}
