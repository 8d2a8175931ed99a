//! Positions as users give them: `start`, a transcript, a board string with the side to move, or a file.

use std::{ops::RangeInclusive, path::Path};

use flankbench_board::{Board, Game, Rules};
use flankbench_formats::{Place, Reader, Record, parse_game};
use flankbench_job::{Error, Result};

use crate::Runner;

/// The one position that `text` stands for: itself, or that of a file in any format, or of standard input for `-`.
/// On the board beside the record, a pass that the text does not write is still to be made.
///
/// ```
/// use flankbench::board::{Rules, Turn};
///
/// let (record, board) = flankbench::read_position("d3c3b3b2f5a3a1c1", Rules::default())?;
/// assert_eq!(record.game.moves().len(), 8);
/// assert_eq!(board.turn(), Turn::Pass);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn read_position(text: &str, rules: Rules) -> Result<(Record, Board)> {
    let mut records = records(text, rules)?;
    let record = records.next().ok_or_else(|| Place::new(text).error("it holds no position"))??;
    if let Some(second) = records.next().transpose()? {
        return Err(second.place.error("this command takes one position, and here is a second").into());
    }
    let board = Board::parse(text, rules.variant).unwrap_or_else(|_| record.position());
    Ok((record, board))
}

/// The same for any number of positions, or for those on some `lines` of a file. It is an error if there are
/// none. [`solve`](crate::solve) has an example.
pub fn read_positions(
    text: &str,
    rules: Rules,
    lines: Option<RangeInclusive<u64>>,
    runner: &Runner,
) -> Result<Vec<Record>> {
    let mut kept = Vec::new();
    for (number, record) in (1..).zip(records(text, rules)?) {
        runner.workers.check()?;
        let record = record?;
        if lines.as_ref().is_none_or(|lines| lines.contains(&record.place.line().unwrap_or(number))) {
            kept.push(record);
        }
    }
    // A forced pass at the end of a transcript is still to be made.
    if let ([record], Ok(board)) = (&mut kept[..], Board::parse(text, rules.variant)) {
        record.game = Game::from_board(board);
    }
    if kept.is_empty() {
        let within = if lines.is_some() { " on those lines" } else { "" };
        return Err(Error::bad_input(format!("{text}: there is no position{within}")));
    }
    Ok(kept)
}

fn records(text: &str, rules: Rules) -> Result<Box<dyn Iterator<Item = Result<Record>>>> {
    let parsed = parse_game(text, rules.variant);
    let looks_like_a_path = || {
        Path::new(text).extension().is_some_and(|end| {
            (1..=5).contains(&end.len()) && end.as_encoded_bytes().iter().all(u8::is_ascii_alphabetic)
        })
    };
    if text == "-" || parsed.is_err() && (Path::new(text).exists() || looks_like_a_path()) {
        return Ok(Box::new(Reader::open(text, rules)?.map(|record| Ok(record?))));
    }
    let mut record = Record::new(parsed?, Place::new("the position"));
    record.half_disc = rules.half_disc;
    Ok(Box::new(std::iter::once(Ok(record))))
}
