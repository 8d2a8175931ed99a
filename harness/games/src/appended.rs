//! A table that grows at its end, and is put in order before it grows further.

use std::{
    fs::File,
    io::{self, BufReader, Read, Seek, SeekFrom, Write},
    path::{Path, PathBuf},
};

use flankbench_job::{Error, Result};
use flankbench_text::{AtomicFile, Place, write_atomically};

/// A file that is open at its end.
pub(crate) struct Appended {
    file: File,
    path: PathBuf,
}

impl Appended {
    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn append(&mut self, rows: &[u8]) -> Result<()> {
        self.file.write_all(rows).map_err(|error| unwritable(&self.path, error))
    }

    pub fn sync(&self) -> Result<()> {
        flankbench_text::sync(&self.file).map_err(|error| unwritable(&self.path, error))
    }

    pub fn ends_with(&self, rows: &[u8]) -> bool {
        let mut file = &self.file;
        let mut tail = Vec::new();
        let read = file.seek(SeekFrom::End(-(rows.len() as i64))).and_then(|_| file.read_to_end(&mut tail));
        read.is_ok() && tail == rows
    }
}

/// Makes a file hold what is written to this. It is copied only if it differs, as after a spreadsheet saved it.
pub(crate) struct Tidy {
    path: PathBuf,
    held: BufReader<File>,
    written: u64,
    copy: Option<AtomicFile>,
}

impl Tidy {
    /// Begins with the header. A file that does not exist is made.
    pub fn open(path: PathBuf, header: &str) -> Result<Self> {
        if !path.exists() {
            write_atomically(&path, header)?;
        }
        let held = BufReader::new(File::open(&path).map_err(|error| unwritable(&path, error))?);
        let mut tidy = Self { path, held, written: 0, copy: None };
        tidy.write(header.as_bytes())?;
        Ok(tidy)
    }

    pub fn write(&mut self, bytes: &[u8]) -> Result<()> {
        let fail = |error| unwritable(&self.path, error);
        let mut held = vec![0; bytes.len()];
        if self.copy.is_none() && (self.held.read_exact(&mut held).is_err() || held != bytes) {
            let copy = self.copy.insert(AtomicFile::create(&self.path)?);
            self.held
                .rewind()
                .and_then(|()| io::copy(&mut (&mut self.held).take(self.written), copy))
                .map_err(fail)?;
        }
        self.written += bytes.len() as u64;
        self.copy.as_mut().map_or(Ok(()), |copy| copy.write_all(bytes)).map_err(fail)
    }

    /// Cuts off whatever else the file held.
    pub fn finish(self) -> Result<Appended> {
        let Self { path, held, written, copy } = self;
        // Windows does not replace a file that is open.
        drop(held);
        copy.map(AtomicFile::commit).transpose()?;
        let fail = |error| unwritable(&path, error);
        let mut file = File::options().read(true).write(true).open(&path).map_err(fail)?;
        file.set_len(written).and_then(|()| file.seek(SeekFrom::End(0))).map_err(fail)?;
        Ok(Appended { file, path })
    }
}

fn unwritable(path: &Path, error: io::Error) -> Error {
    Place::new(path.display()).unwritable(error).into()
}
