//! Decoded text, read by the line or whole.

use std::io::Read;
use std::path::Path;

use crate::decode::Decoder;
use crate::{Error, Input, MAX_LINE_BYTES, PREVIEW_BYTES, Place, Result};

/// Reads a whole file, or standard input for `-`, as [`Text`] decodes it. A file of more than
/// `limit` bytes of text is refused without being read to its end.
pub fn read_to_string(path: impl AsRef<Path>, limit: usize) -> Result<String> {
    Text::open(path)?.read_all(limit)
}

/// A stream of text in UTF-8, UTF-16, Latin-1 or Windows-1252, with or without a byte-order mark,
/// and with any line ending.
///
/// ```
/// let mut text = flankbench_text::Text::from_bytes("openings.txt", "# mine\r\n\r\n f5d6 ")?;
/// let line = text.next_content_line()?.unwrap();
/// assert_eq!((line.number, line.text), (3, "f5d6"));
/// assert!(text.next_line()?.is_none());
/// # Ok::<(), flankbench_text::Error>(())
/// ```
pub struct Text {
    input: Input,
    decoder: Decoder,
    undecoded: Vec<u8>,
    decoded: String,
    /// How much of `decoded` has been handed out.
    consumed: usize,
    lines_read: u64,
    ended: bool,
}

/// One line of a [`Text`].
#[derive(Clone, Copy, Debug)]
pub struct Line<'a> {
    /// Counted from 1.
    pub number: u64,
    /// Without the line ending.
    pub text: &'a str,
    file: &'a Place,
}

impl Line<'_> {
    /// The file and line.
    pub fn place(&self) -> Place {
        self.file.at_line(self.number)
    }

    /// An error that names the file and line.
    pub fn error(&self, cause: impl std::fmt::Display) -> Error {
        self.place().error(cause)
    }
}

impl Text {
    /// Opens a file, or standard input if the path is `-`.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        Self::new(Input::open(path)?)
    }

    /// Decodes bytes in memory, which errors will call `name`.
    pub fn from_bytes(name: &str, bytes: impl AsRef<[u8]>) -> Result<Self> {
        Self::new(Input::from_bytes(name, bytes))
    }

    /// Decodes an input, unless it is plainly not text.
    pub fn new(input: Input) -> Result<Self> {
        let decoder = Decoder::recognise(input.preview()).map_err(|cause| input.place().unreadable(cause))?;
        let mut text = Self {
            input,
            decoder,
            undecoded: Vec::new(),
            decoded: String::new(),
            consumed: 0,
            lines_read: 0,
            ended: false,
        };
        text.fill()?;
        if text.decoded.contains('\0') {
            return Err(text.place().unreadable("is not text in UTF-8, UTF-16 or Latin-1"));
        }
        Ok(text)
    }

    /// The whole file, as errors name it.
    pub fn place(&self) -> &Place {
        self.input.place()
    }

    /// The text that is decoded but not yet read: at first, that of the first [`PREVIEW_BYTES`].
    pub fn preview(&self) -> &str {
        &self.decoded[self.consumed..]
    }

    /// The next line. One longer than [`MAX_LINE_BYTES`] is an error.
    pub fn next_line(&mut self) -> Result<Option<Line<'_>>> {
        let range = self.advance()?;
        Ok(range.map(|range| self.line(&self.decoded[range])))
    }

    /// The next line that is neither blank nor a comment (`#` or `//`), trimmed.
    pub fn next_content_line(&mut self) -> Result<Option<Line<'_>>> {
        while let Some(range) = self.advance()? {
            if is_content(&self.decoded[range.clone()]) {
                return Ok(Some(self.line(self.decoded[range].trim())));
            }
        }
        Ok(None)
    }

    /// All the remaining text, if it is no more than `limit` bytes.
    pub fn read_all(mut self, limit: usize) -> Result<String> {
        while self.preview().len() <= limit {
            if !self.fill()? {
                return Ok(self.preview().to_owned());
            }
        }
        Err(self.place().unreadable(format_args!("is larger than the limit of {limit} bytes")))
    }

    pub(crate) fn lines_read(&self) -> u64 {
        self.lines_read
    }

    /// Takes up to `most` bytes, which must be 4 or more, of whole characters. Empty at the end.
    pub(crate) fn take(&mut self, most: usize) -> Result<&str> {
        while self.preview().is_empty() && self.fill()? {}
        let mut length = most.min(self.preview().len());
        while !self.preview().is_char_boundary(length) {
            length -= 1;
        }
        self.consumed += length;
        Ok(&self.decoded[self.consumed - length..self.consumed])
    }

    fn line<'a>(&'a self, text: &'a str) -> Line<'a> {
        Line { number: self.lines_read, text, file: self.place() }
    }

    /// Steps over a line and gives its range in `decoded`.
    fn advance(&mut self) -> Result<Option<std::ops::Range<usize>>> {
        let mut length = 0;
        loop {
            let ending = self.preview()[length..].find('\n');
            length = ending.map_or(self.preview().len(), |at| length + at);
            if length > MAX_LINE_BYTES {
                let cause = format_args!("is longer than the limit of {MAX_LINE_BYTES} bytes");
                return Err(self.place().at_line(self.lines_read + 1).unreadable(cause));
            }
            if ending.is_none() && self.fill()? {
                continue;
            }
            if ending.is_none() && length == 0 {
                return Ok(None);
            }
            let start = self.consumed;
            self.consumed += length + usize::from(ending.is_some());
            self.lines_read += 1;
            return Ok(Some(start..start + length));
        }
    }

    /// Decodes one more piece of the input, or returns false if there is none.
    fn fill(&mut self) -> Result<bool> {
        if self.ended {
            return Ok(false);
        }
        self.decoded.drain(..self.consumed);
        self.consumed = 0;
        let read = self.input.by_ref().take(PREVIEW_BYTES as u64).read_to_end(&mut self.undecoded);
        self.ended = read.map_err(|error| self.place().unreadable(error))? < PREVIEW_BYTES;
        self.decoder.decode(&mut self.undecoded, self.ended, &mut self.decoded);
        Ok(true)
    }
}

/// Whether a line is more than blanks, a comment, the empty cells of a spreadsheet or the fence
/// that comes with text pasted from a chat.
pub(crate) fn is_content(line: &str) -> bool {
    let rest = line.trim_start_matches(|c: char| c.is_whitespace() || ",;\"".contains(c));
    !(rest.is_empty() || ["#", "//", "```"].iter().any(|mark| rest.starts_with(mark)))
}
