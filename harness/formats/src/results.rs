//! Who beat whom, from any file that says.

use std::hash::{DefaultHasher, Hasher};
use std::path::Path;

use flankbench_text::{Input, Place, Result};

use crate::reader::{Source, games_file, is_last};
use crate::result_table::ResultTable;
use crate::{End, Format, Outcome, ReadOptions, Reader, Record, canonical_name};

/// A game as ratings see it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct GameResult {
    /// Black's name, as [`canonical_name`] gives it, and never empty.
    pub black: String,
    /// White's name, likewise.
    pub white: String,
    /// Who won, and by how much if that is known.
    pub outcome: Outcome,
    /// The number of its pair within its file.
    pub pair: Option<u64>,
    /// How it ended, if the file says.
    pub end: Option<End>,
    /// Equal for games with the same moves, so that repeats can be found. Not to be stored: it may
    /// differ between builds.
    pub moves_hash: Option<u64>,
    /// Where it was read.
    pub place: Place,
}

impl GameResult {
    fn from_record(record: Record) -> Option<Self> {
        let [black, white] = [&record.black, &record.white].map(|name| canonical_name(name));
        let outcome = record.outcome().filter(|_| !black.is_empty() && !white.is_empty())?;
        let Record { game, pair, end, place, .. } = record;
        let moves_hash = (!game.moves().is_empty()).then(|| fingerprint(&game.to_string()));
        Some(Self { black, white, outcome, pair, end: Some(end), moves_hash, place })
    }
}

pub(crate) fn fingerprint(transcript: &str) -> u64 {
    let mut hasher = DefaultHasher::new();
    hasher.write(transcript.as_bytes());
    hasher.finish()
}

/// A stream of [`GameResult`]s from any game file, or from a table with the columns `black`,
/// `white` and either `score` or `result`. Errors are as from a [`Reader`].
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
                    Some(header) => Origin::Table(Box::new(ResultTable::new(text, &header, options)?)),
                    None if format == Format::GamesCsv => {
                        Origin::Games(Reader::from_source(Source::Text(text, format, options))?)
                    }
                    None => return Err(text.place().unreadable(NO_RESULTS)),
                }
            }
            source => Origin::Games(Reader::from_source(source)?),
        };
        Ok(Self { origin, unrated: 0, ended: false })
    }

    /// How many games have been left out so far because they have no result or an unknown player.
    pub fn unrated(&self) -> u64 {
        self.unrated
    }

    /// As [`Reader::warnings`].
    pub fn warnings(&self) -> &[String] {
        match &self.origin {
            Origin::Table(_) => &[],
            Origin::Games(reader) => reader.warnings(),
        }
    }
}

const NO_RESULTS: &str = "holds no results of named players; that takes WTHOR, GGF, PGN, JSON Lines, or a table \
                          with the columns `black`, `white` and either `score` or `result`";

impl Iterator for Results {
    type Item = Result<GameResult>;

    fn next(&mut self) -> Option<Self::Item> {
        while !self.ended {
            let item = match &mut self.origin {
                Origin::Table(table) => table.next_result().transpose(),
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
