//! The `score` column, in which people keep three different things.

use flankbench_board::{Color, Rules};
use flankbench_text::{Column, Place, Result, Row};

use crate::Outcome;
use crate::notes::Notes;

const HOW_TO_SAY: &str =
    "say what it holds with `--score-is margin`, `--score-is points` or `--score-is discs`";

/// What the numbers in a table's `score` column are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ScoreIs {
    /// Black's discs less White's.
    Margin,
    /// Black's points: 1, ½ or 0.
    Points,
    /// Black's discs, with the empty squares to the winner.
    Discs,
}

impl ScoreIs {
    pub(crate) fn outcome(self, number: f64, rules: Rules) -> Option<Outcome> {
        let squares = f64::from(rules.variant.squares().len());
        let won_by = |winner| Some(Outcome { winner, margin: None });
        match (self, number) {
            (Self::Margin, _) => Outcome::from_number(number, rules),
            (Self::Points, 1.0) => won_by(Some(Color::Black)),
            (Self::Points, 0.5) => won_by(None),
            (Self::Points, 0.0) => won_by(Some(Color::White)),
            (Self::Discs, _) if number.fract() == 0.0 && (0.0..=squares).contains(&number) => {
                Outcome::from_number(2.0 * number - squares, rules)
            }
            _ => None,
        }
    }

    fn description(self) -> &'static str {
        match self {
            Self::Margin => "Black's margin in discs, such as 12 or -4",
            Self::Points => "Black's points: 1, 0.5 or 0",
            Self::Discs => "a count of Black's discs",
        }
    }
}

/// Reads scores as it was told to. If it was not, it reads margins and watches whether they are.
#[derive(Default)]
pub(crate) struct Scores {
    told: Option<ScoreIs>,
    /// Only a margin can be negative.
    any_negative: bool,
    /// A margin is even when the empty squares go to the winner.
    any_odd: bool,
    /// Whether some game would have another winner if the scores were discs.
    any_low: bool,
}

impl Scores {
    pub(crate) fn new(told: Option<ScoreIs>) -> Self {
        Self { told, ..Self::default() }
    }

    pub(crate) fn read(&mut self, number: f64, row: Row, column: Column, rules: Rules) -> Result<Outcome> {
        let meaning = self.told.unwrap_or(ScoreIs::Margin);
        let Some(outcome) = meaning.outcome(number, rules) else {
            let error = row.not_a(column, meaning.description());
            if number == 0.5 && self.is_open() {
                return Err(row.place().unreadable(format_args!("{}; {HOW_TO_SAY}", error.cause())));
            }
            return Err(error);
        };
        self.any_negative |= number < 0.0;
        self.any_odd |= number % 2.0 != 0.0;
        self.any_low |= 2.0 * number <= f64::from(rules.variant.squares().len());
        Ok(outcome)
    }

    /// An error if the row's `result` names another winner than its score does as a margin.
    pub(crate) fn check_against(&self, score: Outcome, result: Outcome, row: Row) -> Result<()> {
        if self.told.is_some() || score.winner == result.winner {
            return Ok(());
        }
        let cause = format_args!("as Black's margin, `score` disagrees with `result`; {HOW_TO_SAY}");
        Err(row.place().unreadable(cause))
    }

    /// After the last row: an error if the scores can hardly be margins, and a warning if they may not be.
    pub(crate) fn finish(&self, header: &Place, notes: &mut Notes) -> Result<()> {
        if !self.is_open() || !self.any_low || !notes.needs_results {
            return Ok(());
        }
        if self.any_odd {
            return Err(header.unreadable(format_args!(
                "`score` is never negative and sometimes odd, so it looks like points or a count of discs, \
                 not Black's margin; {HOW_TO_SAY}"
            )));
        }
        let warning =
            format!("{header}: `score` was read as Black's margin, but is never negative; {HOW_TO_SAY}");
        notes.warnings.push(warning);
        Ok(())
    }

    fn is_open(&self) -> bool {
        self.told.is_none() && !self.any_negative
    }
}
