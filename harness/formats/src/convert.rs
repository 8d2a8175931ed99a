//! From any game files to one.

use std::ops::RangeInclusive;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};

use flankbench_text::{Place, Result, excerpt};
use serde::Serialize;

use crate::duplicates::Seen;
use crate::{BadRecords, Format, ReadOptions, Reader, Record, Writer, canonical_name, refuse_to_overwrite};

/// Which games [`convert`] keeps. The default keeps all, and stops at the first bad record.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct ConvertOptions {
    /// How to read the inputs.
    pub read: ReadOptions,
    /// Unless empty, only games of any of these players: whole names, in any letter case.
    pub players: Vec<String>,
    /// Only games known to be of these years.
    pub years: Option<RangeInclusive<u16>>,
    /// Only games with so many moves, passes not counted.
    pub moves: Option<RangeInclusive<usize>>,
    /// Drop a game whose moves repeat an earlier one's, turned or mirrored or not; for OBF, one whose
    /// position does. This takes 20 to 60 bytes of memory for each game kept.
    pub unique: bool,
    /// Count bad records and go on.
    pub skip_bad: bool,
}

/// What [`convert`] did. It serialises as the command's JSON.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Summary {
    /// Games written.
    pub games: u64,
    /// Of those, the ones played to the end.
    pub finished: u64,
    /// Of those written, the ones with a pass.
    pub with_pass: u64,
    /// Bad records left out.
    pub skipped: u64,
    /// Games left out by player, year or length.
    pub filtered: u64,
    /// Games left out as duplicates.
    pub duplicates: u64,
    /// For the user, and safe to print: the first bad records, and what the output does not hold.
    pub warnings: Vec<String>,
}

/// Writes the games of all `inputs` to `output`, in the format of its extension. On an error
/// nothing is written.
///
/// ```
/// use flankbench_formats::{ConvertOptions, convert};
///
/// let folder = tempfile::tempdir()?;
/// let [input, output] = ["in.txt", "out.ggf"].map(|name| folder.path().join(name));
/// std::fs::write(&input, "f5d6\ne6f4\nf5f6\n")?;
/// let mut options = ConvertOptions::default();
/// options.unique = true;
/// let summary = convert(&[input], output, &options)?;
/// assert_eq!((summary.games, summary.duplicates), (2, 1));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn convert(
    inputs: &[impl AsRef<Path>],
    output: impl AsRef<Path>,
    options: &ConvertOptions,
) -> Result<Summary> {
    convert_until(inputs, output, options, &AtomicBool::new(false)).map(Option::unwrap_or_default)
}

/// As [`convert`], but once `stop` is set it writes nothing and gives `None`.
pub fn convert_until(
    inputs: &[impl AsRef<Path>],
    output: impl AsRef<Path>,
    options: &ConvertOptions,
    stop: &AtomicBool,
) -> Result<Option<Summary>> {
    refuse_to_overwrite(inputs, output.as_ref())?;
    let mut conversion = Conversion {
        options,
        writer: Writer::create(output)?,
        players: options.players.iter().map(|name| (name_key(name), false)).collect(),
        seen: Seen::default(),
        bad: BadRecords::new(options.skip_bad),
        summary: Summary::default(),
    };
    for input in inputs {
        let mut reader = Reader::open(input, options.read)?.needing_results();
        let mut is_empty = true;
        for record in &mut reader {
            is_empty = false;
            if stop.load(Ordering::Relaxed) {
                return Ok(None);
            }
            let added = record.and_then(|record| conversion.add(&record));
            conversion.bad.check(added)?;
        }
        conversion.warn_about(&reader);
        if is_empty {
            conversion
                .summary
                .warnings
                .push(format!("{}: it holds no games", Place::new(input.as_ref().display())));
        }
    }
    conversion.finish().map(Some)
}

fn name_key(name: &str) -> String {
    canonical_name(name).to_lowercase()
}

struct Conversion<'a> {
    options: &'a ConvertOptions,
    writer: Writer,
    /// The wanted names in lower case, and whether each has been met.
    players: Vec<(String, bool)>,
    seen: Seen,
    bad: BadRecords,
    summary: Summary,
}

impl Conversion<'_> {
    fn warn_about(&mut self, reader: &Reader) {
        let warnings = &mut self.summary.warnings;
        warnings.extend_from_slice(reader.warnings());
        let unread = match reader.format() {
            Format::Ggf => "time controls, ratings and the figures of passes in GGF are not carried over",
            Format::Pgn => "remarks, variations and further tags in PGN are not carried over",
            Format::Sgf => "comments, variations and further properties in SGF are not carried over",
            Format::OthelloQuest => "clocks and ratings in Othello Quest's JSON are not carried over",
            _ => return,
        };
        if !warnings.iter().any(|warning| warning == unread) {
            warnings.push(unread.into());
        }
    }

    fn add(&mut self, record: &Record) -> Result<()> {
        if !self.is_wanted(record) {
            self.summary.filtered += 1;
        } else if self.options.unique && !self.is_new(record) {
            self.summary.duplicates += 1;
        } else {
            self.writer.write(record)?;
            self.summary.games += 1;
            self.summary.finished += u64::from(record.is_finished());
            self.summary.with_pass += u64::from(record.has_pass());
        }
        Ok(())
    }

    fn is_wanted(&mut self, record: &Record) -> bool {
        let mut plays = self.players.is_empty();
        for (name, met) in &mut self.players {
            let here = *name == name_key(&record.black) || *name == name_key(&record.white);
            plays |= here;
            *met |= here;
        }
        let ConvertOptions { years, moves, .. } = self.options;
        plays
            && years.as_ref().is_none_or(|years| record.date.is_some_and(|date| years.contains(&date.year)))
            && moves.as_ref().is_none_or(|moves| moves.contains(&record.game.moves().len()))
    }

    fn is_new(&mut self, record: &Record) -> bool {
        match self.writer.format() {
            Format::Obf => self.seen.is_new_position(&record.position()),
            _ => self.seen.is_new_game(&record.game),
        }
    }

    fn finish(self) -> Result<Summary> {
        let Self { writer, players, bad, mut summary, .. } = self;
        summary.skipped = bad.count();
        summary.warnings.extend_from_slice(bad.warnings());
        let unmet = players.iter().filter(|(_, met)| !met);
        summary
            .warnings
            .extend(unmet.map(|(name, _)| format!("no player has the whole name `{}`", excerpt(name))));
        summary.warnings.extend(writer.finish()?.iter().map(ToString::to_string));
        Ok(summary)
    }
}
