//! Finding a table's header, and with it the delimiter.

use crate::text::is_content;

/// The row that names a table's columns.
pub(crate) struct Header {
    pub(crate) lines_above: usize,
    pub(crate) delimiter: u8,
    pub(crate) names: Vec<String>,
}

impl Header {
    /// The first line that, split at some delimiter, names all of `required`. Whatever is above
    /// it is a title. A header written as a comment counts only if there is no other.
    pub(crate) fn find(text: &str, required: &[&str]) -> Option<Self> {
        let required: Vec<String> = required.iter().map(|name| key(name)).collect();
        let lines = || text.lines().enumerate();
        let comments = lines().filter(|(_, line)| !is_content(line));
        let candidates = lines().filter(|(_, line)| is_content(line)).chain(comments);
        candidates.filter(|(_, line)| required.iter().all(|name| key(line).contains(name))).find_map(
            |(lines_above, line)| {
                (b"|\t;,".iter())
                    .map(|&delimiter| Self { lines_above, delimiter, names: split(line, delimiter) })
                    .filter(|header| required.iter().all(|name| header.positions(name).count() > 0))
                    .max_by_key(|header| header.names.len())
            },
        )
    }

    /// The columns called `name`.
    pub(crate) fn positions(&self, name: &str) -> impl Iterator<Item = usize> {
        let wanted = key(name);
        (0..self.names.len()).filter(move |&index| key(&self.names[index]) == wanted)
    }
}

/// A reader that leaves headers and ragged rows to us.
pub(crate) fn csv_reader(delimiter: u8) -> csv::ReaderBuilder {
    let mut builder = csv::ReaderBuilder::new();
    builder.delimiter(delimiter).has_headers(false).flexible(true);
    builder
}

fn split(line: &str, delimiter: u8) -> Vec<String> {
    let cells = csv_reader(delimiter).from_reader(line.as_bytes()).into_records().flatten().next();
    cells.iter().flatten().map(|cell| cell.trim().to_owned()).collect()
}

/// What is left of a name without case, blanks and punctuation: `Black Discs` is `black_discs`.
fn key(name: &str) -> String {
    name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}
