//! Who won and by how much, and the ways in which people write that.

use flankbench_board::{Color, Rules};
use flankbench_text::parse_number;

/// No board has more squares, so no margin or count of discs is larger.
const MOST_DISCS: f64 = 100.0;

/// What Edax writes where it has no score.
pub(crate) const EDAX_NO_SCORE: f64 = 127.0;

/// The result of a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Outcome {
    /// `None` is a draw.
    pub winner: Option<Color>,
    /// Black's discs less White's, with empty squares to the winner, if that is known.
    pub margin: Option<i32>,
}

impl Outcome {
    /// The result of a game that ends with Black's `margin`.
    pub fn from_margin(margin: i32, rules: Rules) -> Self {
        Self { winner: rules.winner(margin), margin: Some(margin) }
    }

    /// Black's points: 1, ½ or 0.
    pub fn points(self) -> f64 {
        self.winner.map_or(0.5, |winner| f64::from(winner == Color::Black))
    }

    /// Reads a margin, if a board could give it.
    pub(crate) fn from_number(margin: f64, rules: Rules) -> Option<Self> {
        (margin.fract() == 0.0 && margin.abs() <= MOST_DISCS).then(|| Self::from_margin(margin as i32, rules))
    }

    /// A win by some discs. Komi gives margins that no board does, and then only the winner is kept.
    pub(crate) fn won_by(winner: Color, discs: f64, rules: Rules) -> Self {
        let exact = Self::from_number(discs * f64::from(winner.sign()), rules);
        exact
            .filter(|exact| exact.winner == Some(winner))
            .unwrap_or(Self { winner: Some(winner), margin: None })
    }

    /// The margin, if a reader who knows nothing of the half-disc rule would take the right winner
    /// from it.
    pub(crate) fn telling_margin(self) -> Option<i32> {
        self.margin.filter(|&margin| Rules::default().winner(margin) == self.winner)
    }

    /// `1-0`, `0-1` or `1/2-1/2`, with the points of `first` first.
    pub(crate) fn as_points(self, first: Color) -> &'static str {
        match self.winner {
            None => "1/2-1/2",
            Some(winner) if winner == first => "1-0",
            Some(_) => "0-1",
        }
    }
}

/// A number, which may be half a point.
pub(crate) fn parse_figure(text: &str) -> Option<f64> {
    match text.trim() {
        "½" | "1/2" => Some(0.5),
        text => parse_number(text),
    }
}

/// A result as two figures, such as `1-0` or `40-24`, which does not say whose comes first.
#[derive(Clone, Copy)]
pub(crate) struct Tally {
    /// By how much the first figure leads; only the sign, for points.
    lead: i32,
    /// The sum of the figures, if they are discs.
    discs: Option<i32>,
}

impl Tally {
    pub(crate) fn parse(text: &str) -> Option<Self> {
        let figure = |text| parse_figure(text).filter(|figure| *figure >= 0.0);
        let (first, second) = text.split_once(['-', ':', '‐', '‑', '–', '—', '−'])?;
        let first = figure(first)?;
        let second = figure(second)?;
        let lead = (first - second) as i32;
        let sum = first + second;
        match (first, second) {
            (1.0, 0.0) | (0.0, 1.0) | (0.5, 0.5) => Some(Self { lead, discs: None }),
            // Some clubs give two points for a win.
            (2.0, 0.0) | (0.0, 2.0) | (1.0, 1.0) => Some(Self { lead, discs: None }),
            _ if first.fract() != 0.0 || second.fract() != 0.0 => None,
            _ => (5.0..=MOST_DISCS).contains(&sum).then_some(Self { lead, discs: Some(sum as i32) }),
        }
    }

    /// The result if the first figure belongs to `first`. Without that, only a level one has any.
    pub(crate) fn outcome(self, first: Option<Color>, rules: Rules) -> Option<Outcome> {
        let lead = if self.lead == 0 { 0 } else { self.lead * first?.sign() };
        let Some(discs) = self.discs else {
            return Some(Outcome { winner: Rules::default().winner(lead), margin: None });
        };
        let empties = (rules.variant.squares().len() as i32 - discs).max(0);
        Some(Outcome::from_margin(lead + lead.signum() * empties, rules))
    }
}

/// Why a file that names White before Black cannot be read without being told more.
pub(crate) fn ambiguous(result: &str) -> String {
    format!(
        "the result `{result}` is ambiguous: White is named before Black, and in chess White's points come \
         first but in Othello Black's; say which with `--first-is black` or `--first-is white`"
    )
}
