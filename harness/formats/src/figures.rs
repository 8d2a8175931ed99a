//! What a player said of one move, and the comment that holds it in PGN and GGF.

use flankbench_board::Color;
use flankbench_text::parse_number;
use serde::{Deserialize, Serialize};

use crate::jsonl::whole;

/// What is known of the search behind one move. Every number is finite.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct MoveFigures {
    /// The final margin that the mover expected for itself, in discs.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub eval: Option<f64>,
    /// How many moves it looked ahead. For a position that it solved, that is the number of empty squares.
    #[serde(deserialize_with = "whole", skip_serializing_if = "Option::is_none")]
    pub depth: Option<u32>,
    /// The positions that it searched, or the playouts of a tree search.
    #[serde(deserialize_with = "whole", skip_serializing_if = "Option::is_none")]
    pub nodes: Option<u64>,
    /// The time that the move took.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seconds: Option<f64>,
    /// The seconds on the mover's clock when the move came, before any increment.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub time_left: Option<f64>,
}

impl Eq for MoveFigures {}

impl MoveFigures {
    /// Whether nothing is known.
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// These figures, and those of `other` where these have none.
    fn or(self, other: Self) -> Self {
        Self {
            eval: self.eval.or(other.eval),
            depth: self.depth.or(other.depth),
            nodes: self.nodes.or(other.nodes),
            seconds: self.seconds.or(other.seconds),
            time_left: self.time_left.or(other.time_left),
        }
    }

    /// As fastchess writes them: `+2.39/6 0.012s, n=1234, tl=9.5s`. A depth with no evaluation is `d=6`.
    pub(crate) fn comment(&self) -> String {
        let depth = self.depth.map(|depth| format!("/{depth}")).unwrap_or_default();
        let sign = |eval: f64| if eval.is_sign_positive() { "+" } else { "" };
        let head = [
            self.eval.map(|eval| format!("{}{}{depth}", sign(eval), with_hundredths(eval))),
            self.seconds.map(|seconds| format!("{seconds}s")),
        ];
        let head = Vec::from_iter(head.into_iter().flatten()).join(" ");
        let parts = [
            Some(head).filter(|head| !head.is_empty()),
            self.depth.filter(|_| self.eval.is_none()).map(|depth| format!("d={depth}")),
            self.nodes.map(|nodes| format!("n={nodes}")),
            self.time_left.map(|seconds| format!("tl={seconds}s")),
        ];
        Vec::from_iter(parts.into_iter().flatten()).join(", ")
    }

    /// Adds what a comment on a move of `mover` says, in that form or in commands such as `[%clk 0:01:30]`.
    pub(crate) fn read_comment(&mut self, comment: &str, mover: Color) {
        let mut pieces = comment.split("[%");
        *self = Self::from_words(pieces.next().unwrap_or_default()).unwrap_or_default().or(*self);
        for command in pieces.filter_map(|piece| piece.split_once(']')?.0.split_once(' ')) {
            match command {
                ("eval", value) => {
                    let (eval, depth) = value.split_once(',').unwrap_or((value, ""));
                    // This command is from White's side, whoever has moved.
                    self.eval = parse_number(eval).map(|eval| eval * f64::from(-mover.sign()) + 0.0);
                    self.depth = depth.trim().parse().ok().or(self.depth);
                }
                ("emt", time) => self.seconds = parse_time(time),
                ("clk", time) => self.time_left = parse_time(time),
                _ => {}
            }
        }
    }

    /// `None` for prose that only begins like figures, as in `+2.5 was possible`. Prose may follow a comma.
    fn from_words(text: &str) -> Option<Self> {
        let mut figures = Self::default();
        let mut may_end = false;
        for word in text.split_whitespace() {
            match Self::from_word(word.trim_end_matches(',')) {
                Some(more) => figures = figures.or(more),
                None => return may_end.then_some(figures),
            }
            may_end = word.ends_with(',');
        }
        Some(figures)
    }

    fn from_word(word: &str) -> Option<Self> {
        let mut figures = Self::default();
        match (word.split_once('='), word.strip_suffix('s'), word.split_once('/')) {
            (Some(("d", depth)), ..) => figures.depth = depth.parse().ok(),
            (Some(("n", nodes)), ..) => figures.nodes = nodes.parse().ok(),
            (Some(("tl", time)), ..) => figures.time_left = parse_time(time.trim_end_matches('s')),
            (Some(_), ..) => {}
            (_, Some(time), _) => figures.seconds = Some(parse_time(time)?),
            (.., Some((eval, depth))) => {
                figures.eval = Some(parse_eval(eval)?);
                figures.depth = Some(depth.parse().ok()?);
            }
            _ => figures.eval = Some(parse_eval(word)?),
        }
        Some(figures)
    }
}

/// A number with no fraction is more likely a year, a result or the final margin.
fn parse_eval(word: &str) -> Option<f64> {
    parse_number(word).filter(|_| word.contains(['.', ',']))
}

/// A number with two decimals, or as many more as it has.
pub(crate) fn with_hundredths(number: f64) -> String {
    let text = format!("{number:.2}");
    if text.parse() == Ok(number) { text } else { number.to_string() }
}

/// The seconds in `[[hours:]minutes:]seconds`.
pub(crate) fn parse_time(text: &str) -> Option<f64> {
    let add = |sum: f64, part| Some(60.0 * sum + parse_number(part).filter(|part| *part >= 0.0)?);
    text.split(':').try_fold(0.0, add).filter(|seconds| seconds.is_finite())
}
