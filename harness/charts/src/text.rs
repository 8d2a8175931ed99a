//! Cleaning, measuring and fitting text.

use std::sync::LazyLock;

use ab_glyph::{Font as _, FontRef};
use plotters::style::RGBColor;

use crate::palette::{INK, MUTED};

/// Verdana is nearly as wide as DejaVu Sans, so a layout holds where only one is installed.
pub const FAMILY: &str = "DejaVu Sans,Verdana,sans-serif";

pub const TITLE: Font = Font::new(16.0, INK).bold();
pub const LABEL: Font = Font::new(12.0, INK);
pub const NOTE: Font = Font::new(12.0, MUTED);
pub const SMALL: Font = Font::new(10.0, INK);

/// How text looks. The size is the em, in pixels.
#[derive(Clone, Copy, Debug)]
pub struct Font {
    pub size: f64,
    pub colour: RGBColor,
    pub bold: bool,
}

impl Font {
    pub const fn new(size: f64, colour: RGBColor) -> Self {
        Self { size, colour, bold: false }
    }

    const fn bold(self) -> Self {
        Self { bold: true, ..self }
    }

    pub fn face(self) -> &'static FontRef<'static> {
        static FACES: LazyLock<[FontRef<'static>; 2]> = LazyLock::new(|| {
            [dejavu::sans::regular(), dejavu::sans::bold()]
                .map(|bytes| FontRef::try_from_slice(bytes).expect("the built-in font is valid"))
        });
        &FACES[usize::from(self.bold)]
    }

    /// Pixels for each unit of the face.
    pub fn unit(self) -> f64 {
        self.size / self.face().units_per_em().map_or(2048.0, f64::from)
    }

    pub fn advance(self, letter: char) -> f64 {
        match self.face().glyph_id(letter) {
            // A browser takes a missing letter from another font. Most are CJK, one em wide.
            glyph if glyph.0 == 0 => self.size,
            glyph => f64::from(self.face().h_advance_unscaled(glyph)) * self.unit(),
        }
    }

    pub fn width(self, text: &str) -> f64 {
        clean(text).map(|letter| self.advance(letter)).sum()
    }

    pub fn widest(self, texts: impl IntoIterator<Item = impl AsRef<str>>) -> f64 {
        texts.into_iter().map(|text| self.width(text.as_ref())).fold(0.0, f64::max)
    }

    /// Shortens `text` to `room` pixels by cutting out its middle, since the names of players
    /// often differ only at the end.
    pub fn fit(self, text: &str, room: f64) -> String {
        if self.width(text) <= room + 0.01 {
            return text.to_owned();
        }
        let half = (room - self.advance('…')) / 2.0;
        let head: String = self.take(clean(text), half).collect();
        let tail: Vec<char> = self.take(clean(text).rev(), half).collect();
        head.chars().chain(['…']).chain(tail.into_iter().rev()).collect()
    }

    fn take(self, letters: impl Iterator<Item = char>, mut room: f64) -> impl Iterator<Item = char> {
        letters.take_while(move |&letter| {
            room -= self.advance(letter);
            room >= 0.0
        })
    }

    /// Breaks `text` between words into at most `most` lines of `room` pixels.
    pub fn wrap(self, text: &str, room: f64, most: usize) -> Vec<String> {
        let mut lines: Vec<String> = Vec::new();
        for word in text.split_whitespace() {
            let full = lines.len() >= most;
            match lines.last_mut() {
                Some(line) if full || self.width(&format!("{line} {word}")) <= room => {
                    line.push(' ');
                    line.push_str(word);
                }
                _ => lines.push(word.to_owned()),
            }
        }
        lines.iter().map(|line| self.fit(line, room)).collect()
    }
}

/// The letters of `text`, without those that XML forbids or that reorder their neighbours.
pub fn clean(text: &str) -> impl DoubleEndedIterator<Item = char> {
    text.chars().map(|letter| match letter {
        '\t' | '\n' | '\r' => ' ',
        '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}' => '\u{fffd}',
        _ if letter.is_control() => '\u{fffd}',
        _ => letter,
    })
}

/// `text` as it must be written in HTML or XML, between tags or in a quoted attribute.
pub fn escape(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for letter in clean(text) {
        match letter {
            '&' => escaped.push_str("&amp;"),
            '<' => escaped.push_str("&lt;"),
            '>' => escaped.push_str("&gt;"),
            '"' => escaped.push_str("&quot;"),
            '\'' => escaped.push_str("&#39;"),
            _ => escaped.push(letter),
        }
    }
    escaped
}
