//! Tables of text.

use crate::text::escape;

/// A table for a [`Page`](crate::Page). Columns of numbers are aligned to the right.
#[derive(Clone, Debug)]
pub struct Table {
    header: Vec<String>,
    rows: Vec<Vec<String>>,
}

impl Table {
    /// A table with these column names and no rows.
    pub fn new(header: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { header: header.into_iter().map(Into::into).collect(), rows: Vec::new() }
    }

    /// Adds a row. A short one is filled with empty cells.
    pub fn row(&mut self, cells: impl IntoIterator<Item = impl Into<String>>) -> &mut Self {
        self.rows.push(cells.into_iter().map(Into::into).collect());
        self
    }

    pub(super) fn html(&self) -> String {
        let columns = self.rows.iter().map(Vec::len).fold(self.header.len(), usize::max);
        let classes: Vec<&str> =
            (0..columns).map(|column| if self.is_numeric(column) { " class=\"n\"" } else { "" }).collect();
        let row = |tag: &str, cells: &[String]| {
            let cells: String = (classes.iter().enumerate())
                .map(|(column, class)| {
                    format!("<{tag}{class}>{}</{tag}>", escape(cells.get(column).map_or("", String::as_str)))
                })
                .collect();
            format!("<tr>{cells}</tr>\n")
        };
        let body: String = self.rows.iter().map(|cells| row("td", cells)).collect();
        format!("<table>\n<thead>{}</thead>\n<tbody>\n{body}</tbody>\n</table>", row("th", &self.header))
    }

    /// Whether most cells start as numbers do, like `12`, `±3.5`, `> +400` or `2.1 µs`. Blanks and
    /// dashes do not count, and a word such as `anchor` among the numbers does no harm.
    fn is_numeric(&self, column: usize) -> bool {
        let (numbers, words): (Vec<char>, Vec<char>) = (self.rows.iter())
            .filter_map(|cells| {
                cells.get(column)?.chars().find(|&letter| !" +-−–—±<>≤≥~≈.[(".contains(letter))
            })
            .partition(char::is_ascii_digit);
        !numbers.is_empty() && numbers.len() >= words.len()
    }
}
