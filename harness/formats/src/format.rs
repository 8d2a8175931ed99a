//! The formats and their extensions.

use std::fmt;
use std::path::Path;

use flankbench_text::{Place, Result};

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
    /// `.sgf`: the Smart Game Format.
    Sgf,
    /// The JSON of the Othello Quest server, which is only read.
    OthelloQuest,
}

const EXTENSIONS: [(&str, Format); 10] = [
    ("txt", Format::Transcripts),
    ("wtb", Format::Wthor),
    ("wtd", Format::Wthor),
    ("ggf", Format::Ggf),
    ("sgf", Format::Sgf),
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
            Place::new(path.display()).error(format_args!(
                "the extension names no format that can be written; choose from .{known}"
            ))
        })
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
            Self::Sgf => "SGF",
            Self::OthelloQuest => "Othello Quest's JSON",
        })
    }
}
