use std::{fmt::Display, path::Path};

use flankbench_board::NotationError;
use flankbench_players::{Fault, SpecError};
use flankbench_stats::SprtError;

/// The result of anything that the harness does.
pub type Result<T> = std::result::Result<T, Error>;

/// Why work was not done. The message says where, what, and what would work.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    kind: ErrorKind,
    message: String,
}

/// Whose move it is after an [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The request or one of its files is wrong.
    BadInput,
    /// The request is sound, but an engine does not start, or the disk is full.
    Failed,
    /// The user stopped it.
    Interrupted,
}

impl Error {
    /// An error of kind [`ErrorKind::BadInput`].
    pub fn bad_input(message: impl Display) -> Self {
        Self { kind: ErrorKind::BadInput, message: message.to_string() }
    }

    /// An error of kind [`ErrorKind::Failed`].
    pub fn failed(message: impl Display) -> Self {
        Self { kind: ErrorKind::Failed, message: message.to_string() }
    }

    /// An error of kind [`ErrorKind::Interrupted`].
    pub fn interrupted() -> Self {
        Self { kind: ErrorKind::Interrupted, message: "interrupted".into() }
    }

    /// What sort of error it is.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// Whether it is of kind [`ErrorKind::Interrupted`].
    pub fn is_interruption(&self) -> bool {
        self.kind == ErrorKind::Interrupted
    }

    /// The same error, with the way on behind it in place of any that a job within has named.
    pub(crate) fn resumable_in(self, folder: &Path) -> Self {
        let joint = match self.kind {
            ErrorKind::BadInput => return self,
            ErrorKind::Failed => "\n",
            ErrorKind::Interrupted => "; ",
        };
        let way_on = format!("{joint}the finished work is saved, and `flankbench resume ");
        let cause = self.message.split(&way_on).next().unwrap_or_default();
        Self { message: format!("{cause}{way_on}{}` goes on from it", folder.display()), ..self }
    }

    /// The same error, with where it happened in front.
    #[must_use]
    pub fn within(self, place: impl Display) -> Self {
        Self { message: format!("{place}: {}", self.message), ..self }
    }
}

impl From<flankbench_text::Error> for Error {
    fn from(error: flankbench_text::Error) -> Self {
        match error.kind() {
            flankbench_text::ErrorKind::Unwritable => Self::failed(error),
            _ => Self::bad_input(error),
        }
    }
}

impl From<Fault> for Error {
    fn from(fault: Fault) -> Self {
        if fault == Fault::Stopped { Self::interrupted() } else { Self::failed(fault) }
    }
}

macro_rules! bad_input_from {
    ($($type:ty),*) => {$(
        impl From<$type> for Error {
            fn from(error: $type) -> Self {
                Self::bad_input(error)
            }
        }
    )*};
}

bad_input_from!(NotationError, SpecError, SprtError);
