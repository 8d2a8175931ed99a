//! The columns that say who played and who won, in `games.csv` and in plain tables.

use flankbench_board::Color;
use flankbench_text::{Column, Error, Result, Row, Table, parse_number};

use crate::outcome::{Tally, ambiguous, parse_figure};
use crate::score_column::Scores;
use crate::{End, Outcome, ReadOptions, ScoreIs};

/// The column, if the table has it and this row fills it.
pub(crate) fn filled(row: Row, column: Option<Column>) -> Option<Column> {
    column.filter(|&column| !row.text(column).is_empty())
}

/// Whether a table is a run's `games.csv`, in which we know what each column means.
pub(crate) fn is_ours(table: &Table) -> bool {
    ["game", "opening", "moves"].iter().all(|name| matches!(table.column(name), Ok(Some(_))))
}

pub(crate) struct ResultColumns {
    pub(crate) options: ReadOptions,
    pub(crate) scores: Scores,
    pub(crate) end: Option<Column>,
    is_ours: bool,
    names: [Option<Column>; 2],
    score: Option<Column>,
    result: Option<Column>,
    pair: Option<Column>,
}

impl ResultColumns {
    pub(crate) fn new(table: &Table, options: ReadOptions) -> Result<Self> {
        Ok(Self {
            options,
            scores: Scores::new(if is_ours(table) { Some(ScoreIs::Margin) } else { options.score_is }),
            end: table.column("end")?,
            is_ours: is_ours(table),
            names: [table.column("black")?, table.column("white")?],
            score: table.column("score")?,
            result: table.column("result")?,
            pair: table.column("pair")?,
        })
    }

    pub(crate) fn names<'a>(&self, row: Row<'a>) -> [&'a str; 2] {
        self.names.map(|column| column.map_or("", |column| row.text(column)))
    }

    pub(crate) fn pair(&self, row: Row) -> Result<Option<u64>> {
        filled(row, self.pair).map(|column| row.count(column)).transpose()
    }

    pub(crate) fn end(&self, row: Row) -> Result<Option<End>> {
        self.end.map_or(Ok(()), |column| row.reaches(column))?;
        filled(row, self.end)
            .map(|column| row.text(column).parse().map_err(|cause| row.error(cause)))
            .transpose()
    }

    /// Whose figure comes first in a result, if that can be known.
    pub(crate) fn first_figure(&self) -> Option<Color> {
        self.options.first_figure(if self.names[1] < self.names[0] { Color::White } else { Color::Black })
    }

    /// The cell that gives the result: `score`, or else `result`.
    pub(crate) fn stated(&self, row: Row) -> Option<Column> {
        filled(row, self.score).or_else(|| filled(row, self.result))
    }

    /// The stated result. `None` if there is none, or it is `*`.
    pub(crate) fn outcome(&mut self, row: Row) -> Result<Option<Outcome>> {
        let Some(column) = self.stated(row) else { return Ok(None) };
        let cell = row.text(column);
        let rules = self.options.rules;
        if Some(column) == self.score
            && let Some(number) = parse_figure(cell)
        {
            let mut outcome = self.scores.read(number, row, column, rules)?;
            // Points are the first player's in tables from chess, which name White first.
            if self.options.score_is == Some(ScoreIs::Points) && !self.is_ours {
                match self.first_figure() {
                    Some(Color::Black) => {}
                    Some(Color::White) => outcome.winner = outcome.winner.map(|winner| !winner),
                    None => return Err(row.place().unreadable(ambiguous(cell))),
                }
            }
            let result = filled(row, self.result).and_then(|column| Tally::parse(row.text(column)));
            if let Some(result) = result.and_then(|tally| tally.outcome(self.first_figure(), rules)) {
                self.scores.check_against(outcome, result, row)?;
            }
            return Ok(Some(outcome));
        }
        if cell == "*" {
            return Ok(None);
        }
        let tally = Tally::parse(cell).ok_or_else(|| not_a_result(row, column))?;
        let outcome = tally.outcome(self.first_figure(), rules);
        outcome.map(Some).ok_or_else(|| row.place().unreadable(ambiguous(cell)))
    }
}

fn not_a_result(row: Row, column: Column) -> Error {
    let cell = row.text(column);
    let error = row.not_a(column, "a result such as 1-0, 1/2-1/2 or 40-24");
    let parts: Vec<_> = cell.split(['-', '/', '.', ' ', ':']).filter(|part| !part.is_empty()).collect();
    let numbers = parts.iter().filter(|part| part.parse::<u32>().is_ok()).count();
    let is_month =
        |part: &&str| (3..=4).contains(&part.chars().count()) && part.chars().all(char::is_alphabetic);
    // Spreadsheets count days from 1900.
    let is_day_count = parse_number(cell).is_some_and(|number| number > 10_000.0);
    let is_date = is_day_count || numbers > 2 || (numbers > 0 && parts.iter().any(is_month));
    if !is_date {
        return error;
    }
    let cause = error.cause();
    row.error(format_args!(
        "{cause}; a spreadsheet seems to have turned it into a date, so format the column as text"
    ))
}
