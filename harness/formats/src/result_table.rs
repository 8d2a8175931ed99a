//! The columns that say who played and who won, in `games.csv` and in plain tables.

use flankbench_board::Color;
use flankbench_text::{Column, Error, Result, Row, Table, Text, parse_number};

use crate::outcome::{Tally, ambiguous};
use crate::results::fingerprint;
use crate::{End, GameResult, Outcome, ReadOptions, canonical_name};

/// The column, if the table has it and this row fills it.
pub(crate) fn filled(row: Row, column: Option<Column>) -> Option<Column> {
    column.filter(|&column| !row.text(column).is_empty())
}

pub(crate) struct ResultColumns {
    pub(crate) options: ReadOptions,
    names: [Option<Column>; 2],
    score: Option<Column>,
    result: Option<Column>,
    pair: Option<Column>,
    end: Option<Column>,
}

impl ResultColumns {
    pub(crate) fn new(table: &Table, options: ReadOptions) -> Result<Self> {
        Ok(Self {
            options,
            names: [table.column("black")?, table.column("white")?],
            score: table.column("score")?,
            result: table.column("result")?,
            pair: table.column("pair")?,
            end: table.column("end")?,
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

    /// The result from `score`, or else from `result`. `None` if both are empty, or it is `*`.
    pub(crate) fn outcome(&self, row: Row) -> Result<Option<Outcome>> {
        let Some(column) = filled(row, self.score).or(filled(row, self.result)) else { return Ok(None) };
        let (cell, rules) = (row.text(column), self.options.rules);
        if Some(column) == self.score
            && let Some(number) = parse_number(cell)
        {
            let outcome = Outcome::from_number(number, rules);
            return outcome
                .map(Some)
                .ok_or_else(|| row.not_a(column, "Black's margin in discs, such as 12 or -4"));
        }
        if cell == "*" {
            return Ok(None);
        }
        let tally = Tally::parse(cell).ok_or_else(|| not_a_result(row, column))?;
        let named_first = if self.names[1] < self.names[0] { Color::White } else { Color::Black };
        let outcome = tally.outcome(self.options.first_figure(named_first), rules);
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

/// A table read for its results alone. Moves are not replayed, which makes it many times faster.
pub(crate) struct ResultTable {
    table: Table,
    columns: ResultColumns,
    moves: Option<Column>,
}

impl ResultTable {
    /// Whether the text has a header that names the players.
    pub(crate) fn recognise(text: &Text) -> bool {
        Table::has_header(text, &["black", "white"])
    }

    /// The header of a table that gives results, if the text has one.
    pub(crate) fn header(text: &Text) -> Option<[&'static str; 3]> {
        let headers = ["score", "result"].map(|name| ["black", "white", name]);
        headers.into_iter().find(|header| Table::has_header(text, header))
    }

    pub(crate) fn new(text: Text, header: &[&str], options: ReadOptions) -> Result<Self> {
        let table = Table::new(text, header)?;
        let mut columns = ResultColumns::new(&table, options)?;
        // In other people's tables these words mean other things, such as the time of day.
        let is_ours = table.column("game")?.is_some() && table.column("opening")?.is_some();
        columns.end = columns.end.filter(|_| is_ours);
        let moves = table.column("moves")?.filter(|_| is_ours);
        Ok(Self { table, columns, moves })
    }

    /// The next row: `Some(None)` if it is a game with no result or by an unknown player.
    pub(crate) fn next_result(&mut self) -> Result<Option<Option<GameResult>>> {
        let Some(row) = self.table.next_row()? else { return Ok(None) };
        let (columns, end) = (&self.columns, self.columns.end(row)?);
        let Some(outcome) = columns.outcome(row)? else {
            let starred = filled(row, columns.score).or(filled(row, columns.result)).is_some();
            return match starred || end == Some(End::Unfinished) {
                true => Ok(Some(None)),
                false => Err(row.error("the result is missing; write `*` for a game that has none")),
            };
        };
        let moves = filled(row, self.moves).map(|column| row.text(column));
        let [black, white] = columns.names(row).map(canonical_name);
        match (black.is_empty() || white.is_empty(), moves) {
            (true, Some(_)) => return Ok(Some(None)),
            (true, None) => return Err(row.error("a player's name is missing")),
            (false, _) => {}
        }
        let (pair, moves_hash) = (columns.pair(row)?, moves.map(fingerprint));
        Ok(Some(Some(GameResult { black, white, outcome, pair, end, moves_hash, place: row.place() })))
    }
}
