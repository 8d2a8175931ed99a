//! A source of bytes whose start can be looked at before it is read.

use std::fs::File;
use std::io::{self, Chain, Cursor, Read};
use std::path::{Path, PathBuf};

use crate::{PREVIEW_BYTES, Place, Result};

/// A file, standard input or any other reader, not yet decoded.
///
/// ```
/// use flankbench_text::{Input, Text};
///
/// let input = Input::from_bytes("notes", b"(;GM[Othello];)");
/// assert!(input.preview().starts_with(b"(;"));
/// assert_eq!(Text::new(input)?.read_all(100)?, "(;GM[Othello];)");
/// # Ok::<(), flankbench_text::Error>(())
/// ```
pub struct Input {
    place: Place,
    path: Option<PathBuf>,
    bytes: Chain<Cursor<Vec<u8>>, Box<dyn Read + Send>>,
}

impl Input {
    /// Opens a file, or standard input if the path is `-`.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        if path == Path::new("-") {
            return Self::new("standard input", io::stdin());
        }
        let place = Place::new(path.display());
        if path.is_dir() {
            return Err(place.unreadable("is a folder, not a file"));
        }
        let file = File::open(path).map_err(|error| match error.kind() {
            io::ErrorKind::NotFound => place.unreadable("no such file"),
            _ => place.unreadable(error),
        })?;
        Ok(Self { path: Some(path.to_owned()), ..Self::new(place.file(), file)? })
    }

    /// Wraps a reader, which errors will call `name`.
    pub fn new(name: &str, mut reader: impl Read + Send + 'static) -> Result<Self> {
        let place = Place::new(name);
        let mut preview = Vec::new();
        let mut start = reader.by_ref().take(PREVIEW_BYTES as u64);
        start.read_to_end(&mut preview).map_err(|error| place.unreadable(error))?;
        // A terminal would wait for a second end of input if it were asked again.
        let rest: Box<dyn Read + Send> =
            if preview.len() < PREVIEW_BYTES { Box::new(io::empty()) } else { Box::new(reader) };
        Ok(Self { place, path: None, bytes: Cursor::new(preview).chain(rest) })
    }

    /// Wraps a copy of bytes in memory, which errors will call `name`.
    pub fn from_bytes(name: &str, bytes: impl AsRef<[u8]>) -> Self {
        Self::new(name, Cursor::new(bytes.as_ref().to_vec())).expect("memory can always be read")
    }

    /// The first [`PREVIEW_BYTES`] bytes, or all if there are fewer.
    pub fn preview(&self) -> &[u8] {
        self.bytes.get_ref().0.get_ref()
    }

    /// The whole input, as errors name it.
    pub fn place(&self) -> &Place {
        &self.place
    }

    /// The path, if the input is a file.
    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }
}

impl Read for Input {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.bytes.read(buffer)
    }
}

/// Whether a file is hidden, or one that Windows leaves in any folder that has been looked at.
pub fn is_hidden(name: &std::ffi::OsStr) -> bool {
    name.as_encoded_bytes().starts_with(b".")
        || ["desktop.ini", "thumbs.db"].iter().any(|known| name.eq_ignore_ascii_case(known))
}
