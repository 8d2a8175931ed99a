//! Who beat whom, from any file that says.

use std::path::Path;

use flankbench_text::{Input, Result};

use crate::reader::is_last;
use crate::result_table::ResultTable;
use crate::source::Source;
use crate::stored::games_file;
use crate::{Format, GameResult, ReadOptions, Reader};

/// A stream of [`GameResult`]s from any game file, or from a table with the columns `black`,
/// `white` and `score`, `result` or counts of wins. Errors are as from a [`Reader`]. One about the
/// meaning of `score` can come after the last game, so read to the end.
///
/// ```
/// use flankbench_formats::{Input, ReadOptions, Results};
///
/// let input = Input::from_bytes("club.csv", "Black;White;Result\nAnn;Bo;24-40\nBo;Ann;*\n");
/// let mut results = Results::new(input, ReadOptions::default())?;
/// assert_eq!(results.next().unwrap()?.outcome.margin, Some(-16));
/// assert!(results.next().is_none());
/// assert_eq!(results.unrated(), 1);
/// # Ok::<(), flankbench_formats::Error>(())
/// ```
pub struct Results {
    origin: Origin,
    unrated: u64,
    ended: bool,
}

enum Origin {
    Table(Box<ResultTable>),
    Games(Reader),
}

impl Results {
    /// Opens a file, a run folder, or standard input for `-`.
    pub fn open(path: impl AsRef<Path>, options: impl Into<ReadOptions>) -> Result<Self> {
        Self::new(Input::open(games_file(path.as_ref()))?, options)
    }

    /// Reads an input that is already open.
    pub fn new(input: Input, options: impl Into<ReadOptions>) -> Result<Self> {
        let source = Source::new(input, options.into())?;
        let origin = match source {
            Source::Text(text, format @ (Format::GamesCsv | Format::Transcripts | Format::Obf), options) => {
                match ResultTable::header(&text) {
                    Some(header) => Origin::Table(Box::new(ResultTable::new(text, header, options)?)),
                    None if format == Format::GamesCsv => Origin::Games(
                        Reader::from_source(Source::Text(text, format, options))?.needing_results(),
                    ),
                    None => return Err(text.place().unreadable(NO_RESULTS)),
                }
            }
            source => Origin::Games(Reader::from_source(source)?.needing_results()),
        };
        Ok(Self { origin, unrated: 0, ended: false })
    }

    /// How many games have been left out so far because they have no result or an unknown player.
    pub fn unrated(&self) -> u64 {
        match &self.origin {
            Origin::Table(table) => table.unrated,
            Origin::Games(_) => self.unrated,
        }
    }

    /// As [`Reader::warnings`].
    pub fn warnings(&self) -> &[String] {
        match &self.origin {
            Origin::Table(table) => &table.notes.warnings,
            Origin::Games(reader) => reader.warnings(),
        }
    }
}

const NO_RESULTS: &str = "holds no results of named players; that takes WTHOR, GGF, SGF, PGN, JSON, or a table \
                          with the columns `black`, `white` and one of `score`, `result`, or \
                          `black_wins` with `white_wins`";

impl Iterator for Results {
    type Item = Result<GameResult>;

    fn next(&mut self) -> Option<Self::Item> {
        while !self.ended {
            let item = match &mut self.origin {
                Origin::Table(table) => table.next_result().transpose().map(|game| game.map(Some)),
                Origin::Games(reader) => reader.next().map(|record| record.map(GameResult::from_record)),
            };
            self.ended = is_last(&item);
            match item?.transpose() {
                None => self.unrated += 1,
                item => return item,
            }
        }
        None
    }
}
