//! How a game ended.

use std::fmt;
use std::str::FromStr;

use flankbench_text::excerpt;

/// How a game ended: the `end` column of `games.csv`.
///
/// After a forfeit the score is the whole board to the winner.
///
/// ```
/// use flankbench_formats::End;
///
/// assert_eq!("timeout".parse(), Ok(End::Timeout));
/// assert!(End::Timeout.is_forfeit());
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum End {
    /// Neither side could move.
    Normal,
    /// Stopped early, and scored at its solved value.
    Adjudicated,
    /// The moves stop while some remain. It has a result only if its source recorded one.
    Unfinished,
    /// The loser's engine died.
    Crash,
    /// The loser ran out of time.
    Timeout,
    /// The loser chose an illegal move.
    Illegal,
    /// The loser resigned.
    Resign,
    /// The loser's engine gave a reply that made no sense.
    Protocol,
}

impl End {
    /// Every way to end.
    pub const ALL: &'static [Self] = &[
        Self::Normal,
        Self::Adjudicated,
        Self::Unfinished,
        Self::Crash,
        Self::Timeout,
        Self::Illegal,
        Self::Resign,
        Self::Protocol,
    ];

    /// The name in files.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Normal => "normal",
            Self::Adjudicated => "adjudicated",
            Self::Unfinished => "unfinished",
            Self::Crash => "crash",
            Self::Timeout => "timeout",
            Self::Illegal => "illegal",
            Self::Resign => "resign",
            Self::Protocol => "protocol",
        }
    }

    /// Whether one side lost by something other than the discs.
    pub const fn is_forfeit(self) -> bool {
        !matches!(self, Self::Normal | Self::Adjudicated | Self::Unfinished)
    }
}

impl FromStr for End {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        Self::ALL.iter().copied().find(|end| end.name().eq_ignore_ascii_case(text)).ok_or_else(|| {
            let names: Vec<_> = Self::ALL.iter().map(|end| end.name()).collect();
            format!("unknown end `{}`; choose from {}", excerpt(text), names.join(", "))
        })
    }
}

impl fmt::Display for End {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
