//! Tables for a terminal.

use flankbench_arena::{Ranking, RatedPlayer};
use flankbench_text::printable;
use unicode_width::UnicodeWidthStr;

/// Lines up `rows` under `header`. The first `left` columns keep to the left, and the others to the right.
pub fn grid(
    header: impl IntoIterator<Item = impl Into<String>>,
    left: usize,
    rows: impl IntoIterator<Item = impl IntoIterator<Item = String>>,
) -> String {
    let header = header.into_iter().map(|name| printable(&name.into()).into_owned()).collect();
    let rows =
        rows.into_iter().map(|row| row.into_iter().map(|cell| printable(&cell).into_owned()).collect());
    let rows: Vec<Vec<String>> = std::iter::once(header).chain(rows).collect();
    let width = |at: usize| rows.iter().map(|row| row[at].width()).max().unwrap_or(0);
    let widths = Vec::from_iter((0..rows[0].len()).map(width));
    let line = |row: &Vec<String>| {
        let cells = row.iter().zip(&widths).enumerate().map(|(at, (cell, width))| {
            let padding = " ".repeat(width - cell.width());
            if at < left { format!("{cell}{padding}") } else { padding + cell }
        });
        cells.collect::<Vec<_>>().join("  ").trim_end().to_owned() + "\n"
    };
    rows.iter().map(line).collect()
}

/// Names and their values, one to a line.
pub fn list<S: AsRef<str>>(facts: impl IntoIterator<Item = (S, String)>) -> String {
    let facts: Vec<_> = facts.into_iter().collect();
    let width = facts.iter().map(|(name, _)| name.as_ref().chars().count()).max().unwrap_or(0);
    facts.iter().map(|(name, value)| format!("{:width$}  {}\n", name.as_ref(), printable(value))).collect()
}

/// A table for each group of players who met.
pub fn ranking(ranking: &Ranking) -> String {
    let table = |rows: &[RatedPlayer]| {
        let group = if ranking.groups > 1 { format!("Group {}. ", rows[0].group + 1) } else { String::new() };
        let cells = (1..).zip(rows).map(|(rank, row)| {
            let rank = if row.is_ranked() { format!("{rank:4}") } else { String::new() };
            [rank, row.player.clone(), row.estimate.to_string(), row.games.to_string()]
        });
        let scale = ranking.scale(rows[0].group);
        format!(
            "{group}{}, with 95% intervals\n{}",
            printable(&scale),
            grid(["Rank", "Player", "Elo", "Games"], 2, cells)
        )
    };
    ranking.by_group().map(table).collect::<Vec<_>>().join("\n")
}
