//! Cutting a PGN file into games, and each game into tags and moves.

use flankbench_text::{Place, Result, Text, excerpt};

use super::LITERAL;
use crate::MAX_RECORD_BYTES;
use crate::outcome::Tally;

/// A game has each of these once, so a second one begins the next game.
const SINGLE_TAGS: [&str; 4] = ["event", "black", "white", "result"];

/// One game, not yet replayed.
#[derive(Default)]
pub(super) struct Section {
    /// Names are in lower case.
    pub(super) tags: Vec<(String, String)>,
    /// Without comments, variations or the result.
    pub(super) moves: String,
    /// The comments on the main line, each with the length that `moves` had before it.
    pub(super) comments: Vec<(usize, String)>,
    /// The result that closes the moves.
    pub(super) closing: Option<String>,
    /// The first thing in it that could not be read.
    pub(super) fault: Option<String>,
    in_comment: bool,
    open_variations: usize,
}

pub(super) struct Sections {
    text: Text,
    /// The current line, its number, and how much of it has been used.
    line: String,
    number: u64,
    used: usize,
    /// Bytes read since the last game ended.
    size: usize,
    begun: bool,
}

impl Sections {
    pub(super) fn new(text: Text) -> Self {
        Self { text, line: String::new(), number: 0, used: 0, size: 0, begun: false }
    }

    pub(super) fn next(&mut self) -> Result<Option<(Section, Place)>> {
        let mut section = Section::default();
        let mut place = None;
        self.size = 0;
        while self.skip_blanks()? {
            let rest = &self.line[self.used..];
            let Some(length) = section.take(rest, self.used == 0) else { break };
            self.used += length;
            if place.is_none() && !section.is_empty() {
                place = Some(self.text.place().at_line(self.number));
            }
            if section.closing.is_some() {
                break;
            }
        }
        if section.in_comment || section.open_variations > 0 {
            section.fault.get_or_insert_with(|| "a comment or variation is never closed".into());
        }
        Ok(place.map(|place| (section, place)))
    }

    /// Moves on to the next text that matters, if there is any. A title above the first tag does not.
    fn skip_blanks(&mut self) -> Result<bool> {
        while self.line[self.used..].trim_start().is_empty() {
            let Some(line) = self.text.next_line()? else { return Ok(false) };
            self.size += line.text.len() + 1;
            if self.size > MAX_RECORD_BYTES {
                let cause = format!("the game is longer than the limit of {MAX_RECORD_BYTES} bytes");
                return Err(line.place().unreadable(cause));
            }
            let text = line.text.trim();
            self.begun |= starts_with_tag(text);
            let is_comment = text.starts_with(['%', '#', '`']) && !text.contains('}');
            if self.begun && !is_comment {
                text.clone_into(&mut self.line);
                self.number = line.number;
                self.used = 0;
            }
        }
        self.used = self.line.len() - self.line[self.used..].trim_start().len();
        Ok(true)
    }
}

impl Section {
    pub(super) fn position(&self, name: &str) -> Option<usize> {
        self.tags.iter().position(|(tag, _)| tag.eq_ignore_ascii_case(name))
    }

    /// The value of a tag, if it has a known one.
    pub(super) fn tag(&self, name: &str) -> Option<&str> {
        self.position(name).map(|at| self.tags[at].1.as_str()).filter(|value| !["", "?"].contains(value))
    }

    /// The name that a tag gives; empty if it is unknown.
    pub(super) fn name(&self, tag: &str) -> &str {
        let mut literal = self.tag(LITERAL).into_iter().flat_map(str::split_whitespace);
        self.tag(tag).unwrap_or(if literal.any(|listed| listed.eq_ignore_ascii_case(tag)) { "?" } else { "" })
    }

    fn is_empty(&self) -> bool {
        self.tags.is_empty() && self.moves.is_empty() && self.fault.is_none()
    }

    /// Takes one token from the front of `text` and gives its length, or `None` if it belongs to
    /// the next game.
    fn take(&mut self, text: &str, starts_line: bool) -> Option<usize> {
        if self.in_comment {
            // An unclosed comment must not swallow the games after it.
            if starts_line && starts_with_tag(text) {
                return None;
            }
            let end = text.find('}');
            self.in_comment = end.is_none();
            if let Some((_, comment)) = self.comments.last_mut().filter(|_| self.open_variations == 0) {
                comment.extend([&text[..end.unwrap_or(text.len())], " "]);
            }
            return Some(end.map_or(text.len(), |at| at + 1));
        }
        match text.as_bytes()[0] {
            b'[' => return self.take_tag(text),
            b';' => return Some(text.len()),
            b'{' => {
                self.in_comment = true;
                self.comments.extend((self.open_variations == 0).then(|| (self.moves.len(), String::new())));
            }
            b'(' => self.open_variations += 1,
            b')' => self.open_variations = self.open_variations.saturating_sub(1),
            _ => {
                let length =
                    text.find(|c: char| c.is_whitespace() || "[;{()".contains(c)).unwrap_or(text.len());
                self.take_word(&text[..length]);
                return Some(length);
            }
        }
        Some(1)
    }

    fn take_tag(&mut self, text: &str) -> Option<usize> {
        if !self.moves.is_empty() {
            return None;
        }
        let Some((name, value, length)) = split_tag(text) else {
            self.fault
                .get_or_insert_with(|| format!("`{}` is not of the form [Tag \"value\"]", excerpt(text)));
            return Some(text.len());
        };
        let name = name.to_ascii_lowercase();
        if SINGLE_TAGS.contains(&name.as_str()) && self.position(&name).is_some() {
            return None;
        }
        self.tags.push((name, value));
        Some(length)
    }

    fn take_word(&mut self, word: &str) {
        if self.open_variations > 0 || word.starts_with('$') {
            return;
        }
        if word == "*" || Tally::parse(word).is_some() {
            self.closing = Some(word.to_owned());
        } else {
            self.moves.extend([word.trim_end_matches(['!', '?']), " "]);
        }
    }
}

pub(crate) fn starts_with_tag(line: &str) -> bool {
    split_tag(line).is_some()
}

/// The name, the value and the length of the `[Name "value"]` at the front of `text`.
fn split_tag(text: &str) -> Option<(&str, String, usize)> {
    let inner = text.strip_prefix('[')?.trim_start();
    let (name, rest) = inner.split_at(inner.find(|c: char| !c.is_ascii_alphanumeric() && c != '_')?);
    let mut characters = rest.trim_start().strip_prefix(['"', '“']).filter(|_| !name.is_empty())?.chars();
    let mut value = String::new();
    loop {
        let character = characters.next()?;
        let rest = characters.as_str();
        match character {
            '\\' if rest.starts_with(['"', '\\', '”']) => value.extend(characters.next()),
            // Many writers do not escape quotes, so only one before the bracket closes the value.
            '"' | '”' if rest.trim_start().starts_with(']') => {
                return Some((name, value.trim().to_owned(), text.len() - rest.trim_start().len() + 1));
            }
            _ => value.push(character),
        }
    }
}
