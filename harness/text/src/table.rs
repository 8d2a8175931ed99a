//! Tables with a header, read row by row.

use std::fmt::Display;
use std::io::{self, Read};

use csv::StringRecord;

use crate::header::{Header, csv_reader};
use crate::number::parse_count;
use crate::{Error, MAX_LINE_BYTES, PREVIEW_BYTES, Place, Result, Text};
use crate::{excerpt, parse_number, unguard};

/// A stream of rows, separated by commas, semicolons, tabs or bars.
///
/// Titles, `sep=` lines and comments above the header are skipped. So are blank rows, comments
/// and repeats of the header below it. The crate's front page has an example.
pub struct Table {
    reader: csv::Reader<Metered>,
    header: Header,
    header_place: Place,
    cells: StringRecord,
}

/// A column of a [`Table`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Column(usize);

impl Table {
    /// Whether [`Table::new`] would find a header with these columns.
    pub fn has_header(text: &Text, required: &[&str]) -> bool {
        Header::find(text.preview(), required).is_some()
    }

    /// Starts at the first line that names every `required` column, in any case and order. It
    /// must lie within the first [`PREVIEW_BYTES`].
    pub fn new(mut text: Text, required: &[&str]) -> Result<Self> {
        let header = Header::find(text.preview(), required).ok_or_else(|| {
            let columns = required.join("`, `");
            text.place().unreadable(format_args!("has no header with the columns `{columns}`"))
        })?;
        for _ in 0..=header.lines_above {
            text.next_line()?;
        }
        let header_place = text.place().at_line(text.lines_read());
        let source = Metered { text, spent: 0, closed: false, exhausted: false };
        let reader = csv_reader(header.delimiter).buffer_capacity(PREVIEW_BYTES).from_reader(source);
        Ok(Self { reader, header, header_place, cells: StringRecord::new() })
    }

    /// The file and line of the header.
    pub fn place(&self) -> &Place {
        &self.header_place
    }

    /// The column called `name`, if there is one. Two of that name are an error.
    pub fn column(&self, name: &str) -> Result<Option<Column>> {
        let mut positions = self.header.positions(name);
        match (positions.next(), positions.next()) {
            (first, None) => Ok(first.map(Column)),
            _ => Err(self.place().unreadable(format_args!("two columns are called `{name}`"))),
        }
    }

    /// The column called `name`, which must be there.
    pub fn require(&self, name: &str) -> Result<Column> {
        let missing = || self.place().unreadable(format_args!("no column is called `{name}`"));
        self.column(name)?.ok_or_else(missing)
    }

    /// The columns of these names, which must all be there.
    #[doc(hidden)]
    pub fn require_all<const N: usize>(&self, names: [&str; N]) -> Result<[Column; N]> {
        let columns = names.iter().map(|name| self.require(name)).collect::<Result<Vec<_>>>()?;
        Ok(std::array::from_fn(|at| columns[at]))
    }

    /// The next row that holds data. One with more cells than the header is an error, since its
    /// values may stand in the wrong columns.
    pub fn next_row(&mut self) -> Result<Option<Row<'_>>> {
        while let Some(line) = self.read_cells()? {
            if self.holds_no_data() {
                continue;
            }
            let row = Row { table: self, line };
            let width = self.header.names.len();
            if self.cells.len() > width && !self.is_blank_from(width) {
                return Err(row.error(format_args!(
                    "has {} cells but the header has {width}; put quotes round a cell that holds `{}`",
                    self.cells.len(),
                    char::from(self.header.delimiter),
                )));
            }
            return Ok(Some(row));
        }
        Ok(None)
    }

    /// Reads the next record and gives the line on which it starts.
    fn read_cells(&mut self) -> Result<Option<u64>> {
        let before = self.next_line_number();
        self.reader.get_mut().spent = 0;
        let read = self.reader.read_record(&mut self.cells);
        if self.cells.as_slice().len().max(self.reader.get_ref().overdraft()) > MAX_LINE_BYTES {
            return Err(self.place().at_line(before).unreadable(format_args!(
                "the row is longer than the limit of {MAX_LINE_BYTES} bytes; is a quote left open?"
            )));
        }
        if !read.map_err(|error| self.place().at_line(before).unreadable(error))? {
            return Ok(None);
        }
        // The parser steps over empty lines unseen, so count back from the end of the record.
        let after = self.next_line_number();
        let inner = || self.cells.as_slice().matches('\n').count() as u64;
        if self.reader.get_ref().exhausted {
            let start = self.place().at_line(after - inner());
            return Err(start.unreadable("a quote is opened and never closed"));
        }
        Ok(Some(if after == before + 1 { before } else { after - 1 - inner() }))
    }

    fn next_line_number(&self) -> u64 {
        self.reader.get_ref().text.lines_read() + self.reader.position().line()
    }

    fn is_blank_from(&self, column: usize) -> bool {
        self.cells.iter().skip(column).all(|cell| cell.trim().is_empty())
    }

    fn holds_no_data(&self) -> bool {
        let names = &self.header.names;
        // A full row that starts with `#` is data: `#1 seed` is a fair name for a player.
        let comment = self.cells.as_slice().trim_start().starts_with(['#', '`'])
            && (self.cells.len() != names.len() || self.is_blank_from(1));
        comment || self.is_blank_from(0) || self.cells.iter().map(str::trim).eq(names)
    }
}

/// One row of a [`Table`].
#[derive(Clone, Copy)]
pub struct Row<'a> {
    table: &'a Table,
    line: u64,
}

impl<'a> Row<'a> {
    /// A cell without surrounding blanks and without the [`guard`](crate::guard). Empty if the row
    /// stops short of the column.
    pub fn text(&self, column: Column) -> &'a str {
        unguard(self.table.cells.get(column.0).unwrap_or_default().trim())
    }

    /// An error if the row stops short of the column, as the last row of a damaged file does.
    pub fn reaches(&self, column: Column) -> Result<()> {
        let cells = self.table.cells.len();
        let width = self.table.header.names.len();
        if column.0 < cells {
            return Ok(());
        }
        Err(self.error(format_args!("the row is cut short, with {cells} of {width} cells")))
    }

    /// A cell as [`parse_number`] reads it.
    pub fn number(&self, column: Column) -> Result<f64> {
        parse_number(self.text(column)).ok_or_else(|| self.not_a(column, "a number"))
    }

    /// A cell as a whole number from 0 up, such as `1200`, `1,200`, `1.200` or `1200,0`.
    pub fn count(&self, column: Column) -> Result<u64> {
        parse_count(self.text(column)).ok_or_else(|| self.not_a(column, "a whole number"))
    }

    /// The file and the line on which the row starts.
    pub fn place(&self) -> Place {
        self.table.place().at_line(self.line)
    }

    /// An error that names the file and line.
    pub fn error(&self, cause: impl Display) -> Error {
        self.place().error(cause)
    }

    /// An error which says that a cell is not what was `expected`, such as "a number".
    pub fn not_a(&self, column: Column, expected: &str) -> Error {
        let name = excerpt(self.table.header.names.get(column.0).map_or("", String::as_str));
        match self.text(column) {
            "" => self.error(format_args!("`{name}` is empty; it should be {expected}")),
            cell => self.error(format_args!("`{name}` is `{}`, not {expected}", excerpt(cell))),
        }
    }
}

/// Feeds the CSV parser, and stops feeding it when one record has taken too much.
struct Metered {
    text: Text,
    /// Bytes handed over since the record began.
    spent: usize,
    /// Whether a last line ending has been added. With it, only an open quote reaches the end.
    closed: bool,
    exhausted: bool,
}

impl Metered {
    /// The least that the current record can measure, given that the parser reads ahead.
    fn overdraft(&self) -> usize {
        self.spent.saturating_sub(PREVIEW_BYTES)
    }
}

impl Read for Metered {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.overdraft() > MAX_LINE_BYTES {
            return Err(io::ErrorKind::FileTooLarge.into());
        }
        let taken = self.text.take(buffer.len());
        let mut piece = taken.map_err(|error| io::Error::other(error.cause()))?;
        if piece.is_empty() && !std::mem::replace(&mut self.closed, true) {
            piece = "\n";
        }
        self.exhausted = piece.is_empty();
        self.spent += piece.len();
        piece.as_bytes().read(buffer)
    }
}
