//! The two protocols, and the words that controller and server share.

use std::{fmt, str::FromStr, time::Duration};

use flankbench_board::{Color, Game, Square};
use flankbench_players::{SpecError, TimeLeft};
use flankbench_text::excerpt;

/// How our server's name begins.
pub(crate) const OWN_NAME: &str = "flankbench";
/// `flankbench-clock LEFT [INCREMENT]`: the clock for the next move, in fractions of a second.
pub(crate) const OWN_CLOCK: &str = "flankbench-clock";
/// `flankbench-rules VARIANT [half-disc]`: what `boardsize` cannot say.
pub(crate) const OWN_RULES: &str = "flankbench-rules";
/// `flankbench-figures`: from now on, the move in a reply may be followed by `eval=`, `depth=` and `nodes=`.
pub(crate) const OWN_FIGURES: &str = "flankbench-figures";
/// GRhino's command for a game that starts from any board.
pub(crate) const SET_UP_BOARD: &str = "grhino-setup_board";

/// Over a hundred days: more than any clock, and too little to overflow.
pub(crate) const MOST_SECONDS: f64 = 1e7;

/// A way to talk to an engine.
///
/// ```
/// use flankbench_protocols::Protocol;
///
/// assert_eq!("NBoard".parse(), Ok(Protocol::NBoard));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Protocol {
    /// The Go Text Protocol, version 2, as Othello programs use it.
    #[default]
    Gtp,
    /// The protocol of the NBoard GUI, version 2.
    NBoard,
}

impl Protocol {
    pub(crate) const ALL: [Self; 2] = [Self::Gtp, Self::NBoard];

    /// The name on the command line and in player specs.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Gtp => "gtp",
            Self::NBoard => "nboard",
        }
    }
}

impl FromStr for Protocol {
    type Err = SpecError;

    fn from_str(text: &str) -> Result<Self, SpecError> {
        Self::ALL.into_iter().find(|known| known.name().eq_ignore_ascii_case(text.trim())).ok_or_else(|| {
            SpecError::new(format!("unknown protocol `{}`; choose gtp or nboard", excerpt(text)))
        })
    }
}

impl fmt::Display for Protocol {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// What a side may do on its turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Action {
    Play(Square),
    Pass,
    Resign,
}

impl Action {
    pub(crate) fn parse(word: &str) -> Option<Self> {
        match word.to_ascii_lowercase().as_str() {
            "pa" | "pass" => Some(Self::Pass),
            "resign" => Some(Self::Resign),
            square => square.parse().ok().map(Self::Play),
        }
    }
}

pub(crate) fn upper_case(square: Square) -> String {
    square.to_string().to_ascii_uppercase()
}

/// In lower case, the only one that every engine reads.
pub(crate) const fn color_word(color: Color) -> &'static str {
    match color {
        Color::Black => "black",
        Color::White => "white",
    }
}

/// Whether the rules have made a pass since the last move, or since the start.
pub(crate) fn ends_in_pass(game: &Game) -> bool {
    let last_mover = game.steps().last().map_or(!game.start().to_move(), |step| step.board.to_move());
    !game.is_over() && last_mover == game.board().to_move()
}

/// A negative time is a clock that has run out.
pub(crate) fn parse_seconds(word: &str) -> Option<Duration> {
    let seconds = word.trim().parse::<f64>().ok().filter(|seconds| seconds.is_finite())?;
    Some(Duration::from_secs_f64(seconds.clamp(0.0, MOST_SECONDS)))
}

pub(crate) fn own_clock_command(time: TimeLeft) -> String {
    let increment = time.increment.map(|increment| format!(" {}", increment.as_secs_f64()));
    format!("{OWN_CLOCK} {}{}", time.left.as_secs_f64(), increment.unwrap_or_default())
}

pub(crate) fn parse_own_clock(words: &[&str]) -> Option<TimeLeft> {
    match words {
        [left] => Some(TimeLeft::for_move(parse_seconds(left)?, Duration::ZERO)),
        [left, increment] => {
            Some(TimeLeft::for_game(parse_seconds(left)?, parse_seconds(increment)?, Duration::ZERO))
        }
        _ => None,
    }
}
