//! Writing CSV that a spreadsheet in any country opens safely.

use std::borrow::Cow;
use std::fmt::Display;

use csv::{QuoteStyle, WriterBuilder};

use crate::guard;

/// Text as it stands in a CSV file: guarded, and quoted if any usual delimiter would split it.
///
/// ```
/// assert_eq!(flankbench_text::csv_cell("Müller, J."), "\"Müller, J.\"");
/// ```
pub fn csv_cell(text: &str) -> Cow<'_, str> {
    let guarded = guard(text);
    if !guarded.contains([',', ';', '\t', '"', '\n', '\r']) {
        return guarded;
    }
    let mut line = write_rows(QuoteStyle::Always, [[&*guarded]]);
    line.pop();
    line.into()
}

/// One cell for [`csv_table`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Cell(String);

impl Cell {
    /// A name or any other text, which a spreadsheet must not run.
    pub fn text(text: &str) -> Self {
        Self(csv_cell(text).into_owned())
    }

    /// A number. Unlike text, it may begin with a minus.
    pub fn number(number: impl Display) -> Self {
        Self(number.to_string())
    }

    /// A number, or an empty cell.
    pub fn optional(number: Option<impl Display>) -> Self {
        number.map(Self::number).unwrap_or_default()
    }
}

/// The text of a CSV file, whose rows are as wide as its header.
///
/// ```
/// use flankbench_text::{Cell, csv_table};
///
/// let rows = [("=1+1", Some(-62)), ("a;\"b\"", None)];
/// let rows = rows.map(|(name, elo)| [Cell::text(name), Cell::optional(elo)]);
/// assert_eq!(csv_table(["player", "elo"], rows), "player,elo\n'=1+1,-62\n\"a;\"\"b\"\"\",\n");
/// ```
pub fn csv_table<'a>(
    header: impl IntoIterator<Item = &'a str>,
    rows: impl IntoIterator<Item = impl IntoIterator<Item = Cell>>,
) -> String {
    let header = Vec::from_iter(header.into_iter().map(Cell::text));
    let rows = std::iter::once(header).chain(rows.into_iter().map(Vec::from_iter));
    // The cells are already quoted, since one writer cannot quote for several delimiters.
    write_rows(QuoteStyle::Never, rows.map(|row| row.into_iter().map(|cell| cell.0)))
}

fn write_rows(
    quotes: QuoteStyle,
    rows: impl IntoIterator<Item = impl IntoIterator<Item = impl AsRef<[u8]>>>,
) -> String {
    let mut writer = WriterBuilder::new().quote_style(quotes).buffer_capacity(256).from_writer(Vec::new());
    rows.into_iter().try_for_each(|row| writer.write_record(row)).expect("the rows are equally wide");
    let bytes = writer.into_inner().expect("writing to memory cannot fail");
    String::from_utf8(bytes).expect("the cells are text")
}
