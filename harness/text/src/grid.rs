//! Grids of numbers with no header, such as a table of square weights.

use crate::{Place, Result, Text, excerpt, parse_number};

/// The numbers on one line of a grid.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct GridRow {
    /// The file and line.
    pub place: Place,
    /// From left to right.
    pub numbers: Vec<f64>,
}

/// Reads rows of numbers separated by blanks, commas, semicolons or tabs, and refuses more than
/// `limit` numbers in all. The caller checks the shape.
///
/// Titles above the first row, comments and brackets are skipped. A comma is a decimal comma
/// where something else separates the numbers on its line.
///
/// ```
/// use flankbench_text::{Text, read_grid};
///
/// let rows = read_grid(Text::from_bytes("weights", "My weights\n1,5; -2\n3,4 # edge\n")?, 64)?;
/// assert_eq!(rows[0].numbers, [1.5, -2.0]);
/// assert_eq!(rows[1].numbers, [3.0, 4.0]);
/// # Ok::<(), flankbench_text::Error>(())
/// ```
pub fn read_grid(mut text: Text, limit: usize) -> Result<Vec<GridRow>> {
    let mut rows = Vec::new();
    let mut total = 0;
    while let Some(line) = text.next_content_line()? {
        let cells = split(line.text);
        let numbers: Vec<f64> = cells.iter().filter_map(|cell| parse_number(cell)).collect();
        let title = rows.is_empty() && numbers.len() * 2 <= cells.len();
        if title || cells.is_empty() {
            continue;
        }
        if let Some(cell) = cells.iter().find(|cell| parse_number(cell).is_none()) {
            return Err(line.error(format_args!("`{}` is not a number", excerpt(cell))));
        }
        total += numbers.len();
        if total > limit {
            return Err(line.error(format_args!("there are more than {limit} numbers")));
        }
        rows.push(GridRow { place: line.place(), numbers });
    }
    Ok(rows)
}

fn split(line: &str) -> Vec<String> {
    // A spreadsheet's `#DIV/0!` is a fault, not a comment.
    let faults = ["#DIV", "#N/A", "#NAME", "#NUM", "#REF", "#VALUE"];
    let is_comment = |&at: &usize| !faults.iter().any(|fault| line[at..].starts_with(fault));
    let comment = line.match_indices('#').map(|(at, _)| at).filter(is_comment).chain(line.find("//")).min();
    let line = &line[..comment.unwrap_or(line.len())];
    // Between quotes a comma cannot be a separator.
    let unquoted: String = (line.split('"').zip([false, true].into_iter().cycle()))
        .map(|(part, quoted)| if quoted { part.replace(',', ".") } else { part.to_owned() })
        .collect();
    let words: Vec<&str> = (unquoted.split(|c: char| c.is_whitespace() || ";|[]{}".contains(c)))
        .filter(|word| !word.is_empty())
        .collect();
    let one_number = |word: &&str| parse_number(word).is_some() && word.trim_matches(',') == *word;
    let decimal_commas = words.len() > 1 && words.iter().filter(|word| word.contains(',')).all(one_number);
    let cells = words.iter().flat_map(|word| word.split(|c| c == ',' && !decimal_commas));
    cells.filter(|cell| !cell.is_empty()).map(str::to_owned).collect()
}
