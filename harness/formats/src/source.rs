//! Telling the formats apart by their content.

use flankbench_text::{Input, Result, Text};

use crate::result_table::ResultTable;
use crate::{Format, ReadOptions, games_csv, notation, pgn, quest, sgf, wthor};

/// An input of which the format and the rules are known.
pub(crate) enum Source {
    Wthor(Input, ReadOptions),
    Text(Text, Format, ReadOptions),
}

impl Source {
    pub(crate) fn new(input: Input, options: ReadOptions) -> Result<Self> {
        if wthor::recognise(input.preview()) {
            return Ok(Self::Wthor(input, options));
        }
        let of_run = options.with_manifest(&input);
        let text = Text::new(input)?;
        let format = match recognise(&text) {
            Format::JsonLines if quest::recognise(text.preview()) => Format::OthelloQuest,
            Format::Ggf if sgf::recognise(text.preview()) => Format::Sgf,
            format => format,
        };
        Ok(Self::Text(text, format, if format == Format::GamesCsv { of_run? } else { options }))
    }
}

/// Goes by the first line that could belong to only one family, so that titles do no harm.
fn recognise(text: &Text) -> Format {
    let mut signs = text.preview().lines().map(str::trim).filter(|line| !line.is_empty()).map(family_of);
    let table = || games_csv::header(text).map(|_| Format::GamesCsv);
    let first = signs.next().flatten();
    // Whatever the names in a table of results look like, they are no sign of a format.
    let later = || signs.flatten().next().filter(|_| !ResultTable::recognise(text));
    first.or_else(table).or_else(later).unwrap_or(Format::Transcripts)
}

fn family_of(line: &str) -> Option<Format> {
    // JSON that is not one object to a line counts too, so that the message is about that.
    let object = line.trim_start_matches('[').strip_prefix('{').map(str::trim_start);
    let is_object = object.is_some_and(|rest| rest.is_empty() || rest.starts_with('"'));
    let signs = [
        (notation::starts_with_board(line), Format::Obf),
        (is_object, Format::JsonLines),
        (pgn::starts_with_tag(line), Format::Pgn),
        (line == "(" || (line.contains("(;") && !line.starts_with('#')), Format::Ggf),
    ];
    signs.into_iter().find_map(|(shows, format)| shows.then_some(format))
}
