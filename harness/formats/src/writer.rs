//! The one way out for games and positions.

use std::collections::BTreeMap;
use std::io::Write;
use std::path::Path;

use flankbench_board::Variant;
use flankbench_text::{AtomicFile, Result};

use crate::wthor::Archive;
use crate::{Detail, Format, GameRow, Loss, Record, games_csv, ggf, jsonl, lines, obf, pgn, sgf};

/// Writes [`Record`]s one by one, in the [`Format`] that the file's extension names.
///
/// The file appears only on [`finish`](Self::finish). For WTHOR, new names are then added to the
/// end of `WTHOR.JOU` and `WTHOR.TRN` beside it, or of `WTH.JOU` and `WTH.TRN` if the folder has those.
///
/// ```
/// use flankbench_board::{Game, Variant};
/// use flankbench_formats::{Place, Record, Writer};
///
/// let folder = tempfile::tempdir()?;
/// let mut record = Record::new(Game::parse("f5d6", Variant::Othello)?, Place::new("mine"));
/// record.black = "Ann".into();
/// let mut writer = Writer::create(folder.path().join("games.txt"))?;
/// writer.write(&record)?;
/// assert_eq!(writer.finish()?[0].to_string(), "a list of transcripts cannot hold players' names (1 game)");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Writer {
    out: AtomicFile,
    format: Format,
    /// Present for WTHOR alone.
    archive: Option<Archive>,
    /// The first game's, in a format that does not state variants.
    variant: Option<Variant>,
    written: u64,
    losses: BTreeMap<Detail, u64>,
}

impl Writer {
    /// Starts a file.
    pub fn create(path: impl AsRef<Path>) -> Result<Self> {
        let format = Format::from_extension(path.as_ref())?;
        let mut out = AtomicFile::create(&path)?;
        let archive = (format == Format::Wthor).then(|| Archive::new(path.as_ref(), &mut out)).transpose()?;
        if format == Format::GamesCsv {
            out.write_all(GameRow::HEADER.as_bytes()).map_err(|error| out.place().unwritable(error))?;
        }
        Ok(Self { out, format, archive, variant: None, written: 0, losses: BTreeMap::new() })
    }

    /// The format being written.
    pub fn format(&self) -> Format {
        self.format
    }

    /// Adds a record. One that the format cannot hold at all is an error of kind
    /// [`Content`](crate::ErrorKind::Content), after which writing can go on.
    pub fn write(&mut self, record: &Record) -> Result<()> {
        self.check_variant(record)?;
        let out = &mut self.out;
        let mut lost = Detail::lost(record, self.format);
        let written = match (&mut self.archive, self.format) {
            (Some(archive), _) => out.write_all(&archive.encode(record, &mut lost)?),
            (_, Format::Ggf) => ggf::write(record, out),
            (_, Format::Sgf) => sgf::write(record, out),
            (_, Format::Pgn) => pgn::write(record, out),
            (_, Format::Obf) => obf::write(record, out),
            (_, Format::GamesCsv) => out.write_all(&games_csv::row(record, self.written)),
            (_, Format::JsonLines) => jsonl::write(record, out),
            _ => lines::write_transcript(record, out),
        };
        written.map_err(|error| out.place().unwritable(error))?;
        self.written += 1;
        lost.into_iter().for_each(|detail| *self.losses.entry(detail).or_default() += 1);
        Ok(())
    }

    /// A file that does not state variants can be read back only if it has just one.
    fn check_variant(&mut self, record: &Record) -> Result<()> {
        let format = self.format;
        let variant = record.rules().variant;
        let first = *self.variant.get_or_insert(variant);
        if first != variant && matches!(format, Format::Transcripts | Format::Obf | Format::GamesCsv) {
            return Err(record
                .place
                .error(format_args!("{format} cannot hold both {first} and {variant} games")));
        }
        Ok(())
    }

    /// Puts the file in place, and says what it could not hold.
    pub fn finish(self) -> Result<Vec<Loss>> {
        match self.archive {
            Some(archive) => archive.finish(self.out)?,
            None => self.out.commit()?,
        }
        Ok(self
            .losses
            .into_iter()
            .map(|(detail, games)| Loss { format: self.format, detail, games })
            .collect())
    }
}
