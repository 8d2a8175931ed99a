//! The formats, and how to tell them apart.

use std::fmt;
use std::path::Path;

use flankbench_text::{Place, Result, Text};

use crate::result_table::ResultTable;

/// A way to store games or positions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// `.txt`: the moves of one game on each line.
    Transcripts,
    /// `.wtb`, or `.wtd` for 10×10: the binary archive of the French federation.
    Wthor,
    /// `.ggf`: the format of the Generic Game Server.
    Ggf,
    /// `.pgn`: tags and numbered moves.
    Pgn,
    /// `.obf`: one position on each line, with the scores of its moves.
    Obf,
    /// `.csv`: the `games.csv` of a run.
    GamesCsv,
    /// `.jsonl`: one object on each line, holding all of a [`Record`](crate::Record).
    JsonLines,
}

const EXTENSIONS: [(&str, Format); 9] = [
    ("txt", Format::Transcripts),
    ("wtb", Format::Wthor),
    ("wtd", Format::Wthor),
    ("ggf", Format::Ggf),
    ("pgn", Format::Pgn),
    ("obf", Format::Obf),
    ("csv", Format::GamesCsv),
    ("jsonl", Format::JsonLines),
    ("ndjson", Format::JsonLines),
];

impl Format {
    /// The format that the extension of a file to be written asks for.
    pub fn from_extension(path: &Path) -> Result<Self> {
        let extension = path.extension().unwrap_or_default();
        let known = EXTENSIONS.iter().find(|(known, _)| extension.eq_ignore_ascii_case(known));
        known.map(|&(_, format)| format).ok_or_else(|| {
            let known = EXTENSIONS.map(|(known, _)| known).join(", .");
            Place::new(path.display())
                .error(format_args!("the extension names no format; choose from .{known}"))
        })
    }

    /// Goes by the first line that could belong to only one format, so that titles do no harm.
    pub(crate) fn recognise(text: &Text) -> Self {
        let mut signs =
            text.preview().lines().map(str::trim_start).filter(|line| !line.is_empty()).map(Self::of_line);
        let table = || crate::games_csv::header(text).map(|_| Self::GamesCsv);
        let first = signs.next().flatten();
        // Whatever the names in a table of results look like, they are no sign of a format.
        let later = || signs.flatten().next().filter(|_| !ResultTable::recognise(text));
        first.or_else(table).or_else(later).unwrap_or(Self::Transcripts)
    }

    fn of_line(line: &str) -> Option<Self> {
        // JSON that is not one object to a line counts too, so that the message is about that.
        let object = line.trim_start_matches('[').strip_prefix('{').map(str::trim_start);
        let is_object = object.is_some_and(|rest| rest.is_empty() || rest.starts_with('"'));
        let signs = [
            (crate::lines::starts_with_board(line), Self::Obf),
            (is_object, Self::JsonLines),
            (crate::pgn::starts_with_tag(line), Self::Pgn),
            (line.contains("(;") && !line.starts_with('#'), Self::Ggf),
        ];
        signs.into_iter().find_map(|(shows, format)| shows.then_some(format))
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Transcripts => "a list of transcripts",
            Self::Wthor => "WTHOR",
            Self::Ggf => "GGF",
            Self::Pgn => "PGN",
            Self::Obf => "OBF",
            Self::GamesCsv => "games.csv",
            Self::JsonLines => "JSON Lines",
        })
    }
}
