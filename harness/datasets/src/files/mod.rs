//! Rows in files, with their checksums.

mod csv;
mod npy;
mod parquet;

use std::{
    fmt, fs,
    io::{self, Write},
    path::Path,
    str::FromStr,
};

use flankbench_job::{Error, Result};
use flankbench_text::{AtomicFile, Place, excerpt};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::{
    ShardFile,
    layout::{Column, row_width},
};

/// Rows are handed on in pieces of about this size, which stay in the processor's cache.
const PIECE_BYTES: usize = 1 << 17;

/// The form of a data set's shards.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Format {
    /// One row for each game, in a numpy array. Sets in the other formats have these files too.
    Games,
    /// One row for each position, in a numpy array.
    Npy,
    /// One row for each position, compressed by column.
    Parquet,
    /// One line of text for each position.
    Csv,
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{self:?}").to_lowercase())
    }
}

impl FromStr for Format {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let mut formats = [Self::Games, Self::Npy, Self::Parquet, Self::Csv].into_iter();
        formats.find(|format| format.to_string().eq_ignore_ascii_case(text)).ok_or_else(|| {
            Error::bad_input(format!(
                "unknown format `{}`; choose from games, npy, parquet, csv",
                excerpt(text)
            ))
        })
    }
}

/// What each format provides for writing.
trait Encoder {
    /// Takes whole rows.
    fn write(&mut self, rows: &[u8]) -> io::Result<()>;

    fn finish(self: Box<Self>) -> io::Result<Checksummed>;
}

/// What each format provides for reading: pieces of whole rows.
type Pieces = Box<dyn Iterator<Item = io::Result<Vec<u8>>> + Send>;

/// Writes a file of a known number of rows.
pub(crate) struct RowWriter<'a> {
    encoder: Box<dyn Encoder + 'a>,
    /// Append rows here, and then call [`pass_on`](Self::pass_on).
    pub rows: Vec<u8>,
    place: Place,
    file: ShardFile,
}

impl<'a> RowWriter<'a> {
    pub fn create(
        folder: &Path,
        path: String,
        format: Format,
        columns: &'a [Column],
        rows: u64,
    ) -> Result<Self> {
        let whole = folder.join(&path);
        let place = Place::new(whole.display());
        whole.parent().map_or(Ok(()), fs::create_dir_all).map_err(|error| place.unwritable(error))?;
        let out = Checksummed { file: AtomicFile::create(whole)?, hash: Sha256::new(), bytes: 0 };
        let encoder = match format {
            Format::Games | Format::Npy => npy::encoder(out, columns, rows),
            Format::Parquet => parquet::encoder(out, columns),
            Format::Csv => csv::encoder(out, columns),
        };
        Ok(Self {
            encoder: encoder.map_err(|error| place.unwritable(error))?,
            rows: Vec::new(),
            place,
            file: ShardFile { path, rows, bytes: 0, sha256: String::new() },
        })
    }

    #[inline]
    pub fn pass_on(&mut self) -> Result<()> {
        if self.rows.len() >= PIECE_BYTES {
            self.encoder.write(&self.rows).map_err(|error| self.place.unwritable(error))?;
            self.rows.clear();
        }
        Ok(())
    }

    /// Gives the file its name. The system writes it out in its own time: what a power cut may
    /// damage, the checksum shows, and resuming makes again.
    pub fn finish(mut self) -> Result<ShardFile> {
        let finished = self.encoder.write(&self.rows).and_then(|()| self.encoder.finish());
        let Checksummed { file, hash, bytes } = finished.map_err(|error| self.place.unwritable(error))?;
        file.commit_without_waiting()?;
        Ok(ShardFile { bytes, sha256: format!("{:x}", hash.finalize()), ..self.file })
    }
}

/// Reads a file row by row.
pub(crate) struct RowReader {
    pieces: Pieces,
    piece: Vec<u8>,
    at: usize,
    width: usize,
    place: Place,
}

impl RowReader {
    pub fn open(path: &Path, format: Format, columns: &[Column], rows: u64) -> Result<Self> {
        let place = Place::new(path.display());
        let pieces = fs::File::open(path).and_then(|file| match format {
            Format::Games | Format::Npy => npy::pieces(file, columns, rows),
            Format::Parquet => parquet::pieces(file, columns.to_vec()),
            Format::Csv => csv::pieces(file, columns.to_vec()),
        });
        let pieces = pieces.map_err(|error| place.unreadable(error))?;
        Ok(Self { pieces, piece: Vec::new(), at: 0, width: row_width(columns), place })
    }

    /// Replaces `rows` with the next `bytes` bytes of rows.
    pub fn read_rows(&mut self, bytes: usize, rows: &mut Vec<u8>) -> Result<()> {
        rows.clear();
        while rows.len() < bytes {
            match self.next_row()? {
                Some(row) => rows.extend_from_slice(row),
                None => {
                    return Err(self.place.error("it has fewer rows than its games have positions").into());
                }
            }
        }
        Ok(())
    }

    pub fn next_row(&mut self) -> Result<Option<&[u8]>> {
        Ok(if self.has_row()? { Some(self.take_row()) } else { None })
    }

    /// The next row, where the manifest says that there is one.
    #[inline]
    pub fn expect_row(&mut self) -> Result<&[u8]> {
        if !self.has_row()? {
            return Err(self.place.error("it has fewer positions than the manifest says").into());
        }
        Ok(self.take_row())
    }

    #[inline]
    fn has_row(&mut self) -> Result<bool> {
        while self.at == self.piece.len() {
            let Some(piece) = self.pieces.next() else { return Ok(false) };
            self.piece = piece.map_err(|error| self.place.unreadable(error))?;
            self.at = 0;
        }
        Ok(true)
    }

    #[inline]
    fn take_row(&mut self) -> &[u8] {
        self.at += self.width;
        &self.piece[self.at - self.width..self.at]
    }
}

fn other_columns() -> io::Error {
    io::Error::other("its columns or its length are not those of the manifest")
}

struct Checksummed {
    file: AtomicFile,
    hash: Sha256,
    bytes: u64,
}

impl Write for Checksummed {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let written = self.file.write(bytes)?;
        self.hash.update(&bytes[..written]);
        self.bytes += written as u64;
        Ok(written)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}
