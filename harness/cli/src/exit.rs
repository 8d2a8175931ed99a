use flankbench_arena::{Error, ErrorKind};

use crate::context::note;

/// How the process ends. Scripts rely on the numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exit {
    /// Done; for a test, passed.
    Done = 0,
    /// The test or check failed.
    Failed = 1,
    BadInput = 2,
    /// The test reached its limit.
    Undecided = 3,
    /// The work could not be done.
    Unable = 4,
    Interrupted = 130,
}

impl Exit {
    /// The end of a check.
    pub fn passed(passed: bool) -> Self {
        if passed { Self::Done } else { Self::Failed }
    }

    /// Tells the user of an error.
    pub fn report(error: &Error) -> Self {
        if error.kind() == ErrorKind::Interrupted {
            note(error);
            return Self::Interrupted;
        }
        note(format!("error: {error}"));
        if error.kind() == ErrorKind::BadInput { Self::BadInput } else { Self::Unable }
    }
}
