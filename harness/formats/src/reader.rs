//! The one way in for games, positions and openings.

use std::path::Path;

use flankbench_text::{ErrorKind, Input, Result, Text};

use crate::moves_csv::Moves;
use crate::notes::Notes;
use crate::parser::Parser;
use crate::result_table::ResultTable;
use crate::source::Source;
use crate::stored::games_file;
use crate::{Format, ReadOptions, Record, games_csv, ggf, jsonl, lines, pgn, quest, sgf, wthor};

/// A stream of [`Record`]s in any [`Format`].
///
/// A bad record is an error of kind [`ErrorKind::Content`], after which the stream goes on. Any
/// other error is its last item. A stated result that could be read in two ways is left out, with a
/// warning; [`Results`](crate::Results) and [`convert`](crate::convert()) refuse it instead. The crate's
/// front page has an example.
///
/// The games of a `games.csv` get their [`figures`](Record::figures) from the `moves.csv` beside it.
pub struct Reader {
    parser: Option<Box<dyn Parser>>,
    format: Format,
    notes: Notes,
    moves: Option<Box<Moves>>,
}

impl Reader {
    /// Opens a file, a run folder, or standard input for `-`.
    pub fn open(path: impl AsRef<Path>, options: impl Into<ReadOptions>) -> Result<Self> {
        Self::new(Input::open(games_file(path.as_ref()))?, options)
    }

    /// Reads an input that is already open.
    pub fn new(input: Input, options: impl Into<ReadOptions>) -> Result<Self> {
        let path = input.path().filter(|path| path.ends_with("games.csv")).map(Path::to_owned);
        let reader = Self::from_source(Source::new(input, options.into())?)?;
        match path.as_deref().and_then(Path::parent) {
            Some(folder) if reader.format == Format::GamesCsv => reader.with_moves_in(folder),
            _ => Ok(reader),
        }
    }

    /// The same reader, whose games get their figures from the `moves.csv` of a folder, if it has one.
    #[doc(hidden)]
    pub fn with_moves_in(self, folder: &Path) -> Result<Self> {
        Ok(Self { moves: Moves::open(folder)?.map(Box::new), ..self })
    }

    pub(crate) fn from_source(source: Source) -> Result<Self> {
        let mut notes = Notes::default();
        let (format, parser): (_, Box<dyn Parser>) = match source {
            Source::Wthor(input, options) => {
                (Format::Wthor, Box::new(wthor::Games::new(input, options.rules, &mut notes.warnings)?))
            }
            Source::Text(text, format, options) => {
                (format, text_parser(text, format, options, &mut notes.warnings)?)
            }
        };
        Ok(Self { parser: Some(parser), format, notes, moves: None })
    }

    /// The same reader, for which a result with no certain meaning is an error.
    pub(crate) fn needing_results(mut self) -> Self {
        self.notes.needs_results = true;
        self
    }

    /// The format that was recognised.
    pub fn format(&self) -> Format {
        self.format
    }

    /// What the user should know about the file, such as that its names are missing. The list
    /// grows as the file is read.
    pub fn warnings(&self) -> &[String] {
        &self.notes.warnings
    }
}

fn text_parser(
    text: Text,
    format: Format,
    options: ReadOptions,
    warnings: &mut Vec<String>,
) -> Result<Box<dyn Parser>> {
    Ok(match format {
        Format::Ggf => Box::new(ggf::Games::new(text, options.rules)),
        Format::Sgf => Box::new(sgf::Games::new(text, options.rules)),
        Format::OthelloQuest => Box::new(quest::Games::new(text, options.rules)),
        Format::Pgn => Box::new(pgn::Games::new(text, options)),
        Format::GamesCsv => Box::new(games_csv::Games::new(text, options)?),
        Format::JsonLines => Box::new(jsonl::Games::new(text, options.rules)?),
        _ if ResultTable::recognise(&text) => {
            return Err(text
                .place()
                .unreadable("is a table of results with no `moves` column, so it holds no games"));
        }
        _ => Box::new(lines::Games::new(text, options, warnings)?),
    })
}

impl Iterator for Reader {
    type Item = Result<Record>;

    fn next(&mut self) -> Option<Self::Item> {
        let mut read = self.parser.as_mut()?.next_record(&mut self.notes);
        if let (Some(moves), Ok(record)) = (&mut self.moves, &mut read) {
            let filled = match record {
                Some(record) => moves.fill(record),
                None => moves.finish(),
            };
            read = filled.and(read);
        }
        let item = read.transpose();
        if is_last(&item) {
            self.parser = None;
        }
        item
    }
}

/// Whether nothing can be read after this item.
pub(crate) fn is_last<T>(item: &Option<Result<T>>) -> bool {
    item.as_ref().is_none_or(|item| item.as_ref().is_err_and(|error| error.kind() != ErrorKind::Content))
}
