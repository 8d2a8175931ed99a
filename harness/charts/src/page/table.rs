//! Tables of text.

use std::collections::HashMap;

use super::Link;
use crate::text::escape;

/// A table for a [`Page`](crate::Page). Columns of numbers are aligned to the right.
#[derive(Clone, Debug)]
pub struct Table {
    header: Vec<String>,
    rows: Vec<Vec<String>>,
    /// By row, counted from 1, and column.
    links: HashMap<(usize, usize), Link>,
}

impl Table {
    /// A table with these column names and no rows.
    pub fn new(header: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { header: header.into_iter().map(Into::into).collect(), rows: Vec::new(), links: HashMap::new() }
    }

    /// Adds a row. A short one is filled with empty cells.
    pub fn row(&mut self, cells: impl IntoIterator<Item = impl Into<String>>) -> &mut Self {
        self.rows.push(cells.into_iter().map(Into::into).collect());
        self
    }

    /// Makes a link of the cell in `column`, counted from 0, of the row that was added last.
    pub fn link(&mut self, column: usize, link: Link) -> &mut Self {
        self.links.insert((self.rows.len(), column), link);
        self
    }

    pub(super) fn html(&self) -> String {
        let columns = self.rows.iter().map(Vec::len).fold(self.header.len(), usize::max);
        let classes: Vec<&str> =
            (0..columns).map(|column| if self.is_numeric(column) { " class=\"n\"" } else { "" }).collect();
        let row = |tag: &str, row: usize, cells: &[String]| {
            let cells: String = (classes.iter().enumerate())
                .map(|(column, class)| {
                    let text = cells.get(column).map_or("", String::as_str);
                    let cell =
                        self.links.get(&(row, column)).map_or_else(|| escape(text), |link| link.html(text));
                    format!("<{tag}{class}>{cell}</{tag}>")
                })
                .collect();
            format!("<tr>{cells}</tr>\n")
        };
        let body: String = (1..).zip(&self.rows).map(|(number, cells)| row("td", number, cells)).collect();
        format!("<table>\n<thead>{}</thead>\n<tbody>\n{body}</tbody>\n</table>", row("th", 0, &self.header))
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
