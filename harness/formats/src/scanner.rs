//! Finding records that begin and end anywhere in a line, as in GGF, SGF and JSON.

use flankbench_text::{Place, Result, Text};

use crate::MAX_RECORD_BYTES;

/// What a format makes of the text at one byte of a record.
pub(crate) enum Sign {
    /// The record goes on.
    Within,
    /// The record ends after so many bytes.
    Ends(usize),
    /// Another record begins, so this one is cut short.
    Restarts,
}

pub(crate) struct Scanner {
    text: Text,
    /// The current line, its number, and how much of it has been used.
    line: String,
    number: u64,
    used: usize,
}

impl Scanner {
    pub(crate) fn new(text: Text) -> Self {
        Self { text, line: String::new(), number: 0, used: 0 }
    }

    /// What is left of the current line.
    pub(crate) fn rest(&self) -> &[u8] {
        &self.line.as_bytes()[self.used..]
    }

    /// Steps over some ASCII characters.
    pub(crate) fn skip(&mut self, length: usize) {
        self.used += length;
    }

    /// Skips text and comments up to the first ASCII character at which `is_mark` holds.
    pub(crate) fn find(&mut self, is_mark: impl Fn(&[u8]) -> bool) -> Result<Option<Place>> {
        loop {
            let rest = self.rest();
            let is_comment = self.used == 0 && rest.trim_ascii_start().starts_with(b"#");
            if !is_comment && let Some(at) = (0..rest.len()).find(|&at| is_mark(&rest[at..])) {
                self.used += at;
                return Ok(Some(self.text.place().at_line(self.number)));
            }
            if !self.next_line()? {
                return Ok(None);
            }
        }
    }

    /// The text from here to the end of the record, or `None` if it is cut short. `look` sees each byte
    /// with the rest of its line, and whether it is the first there.
    pub(crate) fn gather(
        &mut self,
        place: &Place,
        mut look: impl FnMut(&[u8], bool) -> Sign,
    ) -> Result<Option<String>> {
        let mut record = String::new();
        loop {
            let start = self.used;
            for at in start..self.line.len() {
                match look(&self.line.as_bytes()[at..], at == 0) {
                    Sign::Within => {}
                    Sign::Ends(length) => {
                        self.used = at + length;
                        return Ok(Some(record + &self.line[start..self.used]));
                    }
                    Sign::Restarts => {
                        self.used = at;
                        return Ok(None);
                    }
                }
            }
            record.extend([&self.line[start..], "\n"]);
            if record.len() > MAX_RECORD_BYTES {
                let cause = format_args!("the game is longer than the limit of {MAX_RECORD_BYTES} bytes");
                return Err(place.unreadable(cause));
            }
            if !self.next_line()? {
                return Ok(None);
            }
        }
    }

    fn next_line(&mut self) -> Result<bool> {
        self.line.clear();
        self.used = 0;
        let Some(line) = self.text.next_line()? else { return Ok(false) };
        self.number = line.number;
        self.line.push_str(line.text);
        Ok(true)
    }
}
