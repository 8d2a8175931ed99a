//! What a GTP engine is told of its clock. It is never more than the referee allows.

use std::time::Duration;

use flankbench_board::Color;
use flankbench_players::TimeLeft;

use crate::{
    outside::{
        dialect::Dialect,
        findings::{Findings, Topic},
        settings::{Settings, TellTime},
        vet_whole_seconds,
    },
    protocol::{OWN_CLOCK, color_word, own_clock_command},
};

const SECOND: Duration = Duration::from_secs(1);
/// Edax allows itself this much for a move, however little it is told.
const EDAX_LEAST: Duration = Duration::from_millis(100);
/// The same with time to stop its search and answer.
const EDAX_SHORTEST_MOVE: Duration = Duration::from_millis(120);
/// In a shorter game, Edax reaches the end with less than its least time for each move.
const EDAX_SHORT_GAME: Duration = Duration::from_secs(10);

/// The way in which one engine is told.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Clock {
    /// The user wants it that way.
    Silent,
    Untold {
        why: &'static str,
        cure: &'static str,
    },
    /// Our own extension.
    Own,
    /// GTP counts whole seconds and has no increment; `time_left` before each move makes up for that.
    Standard {
        fractions: bool,
    },
    /// neural-reversi reads a period with no stones as an increment.
    Fischer,
    /// Edax takes a move's time from the main time. Its `time_left` reads fractions, but lifts its level
    /// to 60. So an Edax that keeps its level is sent none, and counts a game's time itself.
    Edax {
        keeps_level: bool,
    },
}

impl Clock {
    /// For an engine that gave `commands` as its answer to `list_commands`.
    pub fn new(settings: &Settings, dialect: Dialect, commands: &[String]) -> Self {
        let lists = |name: &str| commands.iter().any(|listed| listed == name);
        let has_clock = lists("time_settings") || lists("time_left");
        let is_below_a_second = settings.time.is_some_and(|time| time.left < SECOND);
        let cure = "limit it by its own options";
        match (settings.tell_time, dialect) {
            (Some(TellTime::No), _) => Self::Silent,
            (Some(told), Dialect::Edax) => Self::Edax { keeps_level: told == TellTime::Seconds },
            (None, Dialect::Edax) => Self::Edax { keeps_level: may_have_level(&settings.program.arguments) },
            (None | Some(TellTime::Seconds), Dialect::NeuralReversi) => Self::Fischer,
            (Some(told), _) => Self::Standard { fractions: told == TellTime::Fractions },
            (None, Dialect::GRhino) => {
                Self::Untold { why: "GRhino ignores the time commands", cure: "limit it with -m, -e and -w" }
            }
            _ if lists(OWN_CLOCK) => Self::Own,
            _ if has_clock => Self::Standard { fractions: false },
            (None, Dialect::Egaroucid) => {
                Self::Untold { why: "Egaroucid has no time commands", cure: "limit it with -level" }
            }
            _ if commands.is_empty() && !is_below_a_second => Self::Standard { fractions: false },
            _ => Self::Untold { why: "it lists neither `time_settings` nor `time_left`", cure },
        }
    }

    /// Notes what is lost in the telling of a starting clock. The error is why it cannot be told at all.
    pub fn vet(self, time: TimeLeft, findings: &Findings) -> Result<(), String> {
        match self {
            Self::Silent | Self::Own | Self::Standard { fractions: true } => {}
            Self::Untold { why, cure } => findings.untold(why, cure),
            Self::Standard { .. } | Self::Fischer => vet_whole_seconds(time, findings)?,
            Self::Edax { keeps_level } => vet_for_edax(time, keeps_level, findings)?,
        }
        Ok(())
    }

    /// The command for the start of a game, if there is one.
    pub fn settings(self, time: TimeLeft) -> Option<String> {
        let left = seconds(time.left, self == Self::Standard { fractions: true });
        let figures = match (self, time.increment) {
            (Self::Silent | Self::Untold { .. } | Self::Own, _) => return None,
            (Self::Edax { .. }, None) => format!("{left} {left} 1"),
            (Self::Edax { .. }, Some(_)) => format!("{left} 0 0"),
            // That would mean no limit.
            _ if left == "0" => return None,
            (_, None) => format!("0 {left} 1"),
            (Self::Fischer, Some(increment)) => format!("{left} {} 0", increment.as_secs()),
            (_, Some(_)) => format!("{left} 0 0"),
        };
        Some(format!("time_settings {figures}"))
    }

    /// Whether the engine takes up new settings for `time` only at `clear_board`, and then keeps them.
    pub fn is_set_by_clearing(self, time: TimeLeft) -> bool {
        self == Self::Edax { keeps_level: true } && time.increment.is_some()
    }

    /// The command before each move, if there is one.
    pub fn before_move(self, time: TimeLeft, mover: Color) -> Option<String> {
        let fractions = match self {
            Self::Own => return Some(own_clock_command(time)),
            Self::Standard { fractions } => fractions,
            Self::Fischer => false,
            Self::Edax { keeps_level: false } if time.increment.is_some() => true,
            _ => return None,
        };
        let stones = u8::from(time.increment.is_none());
        Some(format!("time_left {} {} {stones}", color_word(mover), seconds(time.left, fractions)))
    }

    /// The command that takes a clock away again. Edax has none: its old level is gone.
    pub fn no_limit(self) -> Option<&'static str> {
        match self {
            Self::Standard { .. } => Some("time_settings 0 1 0"),
            Self::Fischer => Some("time_settings 0 0 0"),
            _ => None,
        }
    }
}

/// Rounds down, to milliseconds or to seconds.
fn seconds(time: Duration, fractions: bool) -> String {
    if fractions { (time.as_millis() as f64 / 1000.0).to_string() } else { time.as_secs().to_string() }
}

/// Whether Edax's arguments set a level below the highest, or are hidden from us by a script or a file.
fn may_have_level(arguments: &[String]) -> bool {
    let names: Vec<_> = arguments.iter().map(|argument| argument.trim_start_matches('-')).collect();
    match names.windows(2).rfind(|pair| matches!(pair[0], "l" | "level")) {
        Some(pair) => pair[1] != "60",
        None => !names.contains(&"gtp") || names.iter().any(|name| matches!(*name, "o" | "option-file")),
    }
}

fn vet_for_edax(time: TimeLeft, keeps_level: bool, findings: &Findings) -> Result<(), String> {
    let left = time.left.as_secs_f64();
    let Some(increment) = time.increment else {
        let choices = "a move time of 0.12 s or of whole seconds, or a game time";
        if time.left < EDAX_SHORTEST_MOVE {
            return Err(format!(
                "Edax thinks for 0.1 s at the least, so {left} s a move is too short; use {choices}"
            ));
        }
        let told = left.floor().max(EDAX_LEAST.as_secs_f64());
        if told < 0.8 * left {
            findings.warn(
                Topic::Rounding,
                format!("can be told only {told} s of its {left} s a move; use {choices}"),
            );
        }
        return Ok(());
    };
    if keeps_level {
        let cure = "start it with -l 60, or add tell_time=fractions, to let the clock alone limit it";
        if time.left < SECOND {
            return Err(format!(
                "an Edax that keeps its level reads whole seconds; use a game time of 1 s or more, or {cure}"
            ));
        } else if !increment.is_zero() || time.left.subsec_millis() > 0 {
            let told = time.left.as_secs();
            findings.warn(
                Topic::Rounding,
                format!("keeps its level, and so is told only of {told} s and no increment; {cure}"),
            );
        }
    }
    if time.left < EDAX_SHORT_GAME && increment < EDAX_LEAST {
        let text = "allows itself 0.1 s a move however little is left, so it may lose on time; give it a longer game, or an increment of 0.12 s";
        findings.warn(Topic::GameTime, text);
    }
    Ok(())
}
