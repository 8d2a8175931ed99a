//! From bytes in any usual encoding to UTF-8 with LF line endings.

/// The characters of bytes 0x80 to 0x9f, where Windows-1252 differs from Latin-1.
const WINDOWS_1252: [char; 32] = [
    '€', '\u{81}', '‚', 'ƒ', '„', '…', '†', '‡', 'ˆ', '‰', 'Š', '‹', 'Œ', '\u{8d}', 'Ž', '\u{8f}', '\u{90}',
    '‘', '’', '“', '”', '•', '–', '—', '˜', '™', 'š', '›', 'œ', '\u{9d}', 'ž', 'Ÿ',
];

/// How files that are often mistaken for text begin, and what to tell the user.
const NOT_TEXT: [(&[u8], &str); 5] = [
    (b"PK\x03\x04", "is a zip archive or a workbook; unpack it, or save the sheet as CSV"),
    (b"\xd0\xcf\x11\xe0", "is an Office document; save it as CSV or plain text"),
    (b"\x1f\x8b", "is compressed with gzip; unpack it first"),
    (b"{\\rtf", "is rich text; save it as plain text"),
    (b"%PDF-", "is a PDF document, not plain text"),
];

/// The character of a byte in Windows-1252, which includes the printable part of Latin-1.
pub fn from_windows_1252(byte: u8) -> char {
    match byte {
        0x80..=0x9f => WINDOWS_1252[usize::from(byte - 0x80)],
        _ => char::from(byte),
    }
}

/// The byte of a character in Windows-1252, if it has one.
pub fn to_windows_1252(character: char) -> Option<u8> {
    let mut candidates = u8::try_from(character).into_iter().chain(0x80..=0x9f);
    candidates.find(|&byte| from_windows_1252(byte) == character)
}

#[derive(Clone, Copy)]
enum Encoding {
    /// UTF-8, in which any stray byte is taken as Windows-1252. Deciding byte by byte also reads
    /// files whose first accent comes late, and files joined from both encodings.
    Bytes,
    /// UTF-16, with the function that puts two bytes in order.
    Utf16(fn([u8; 2]) -> u16),
}

/// Decodes a stream piece by piece, with the same result wherever the pieces are cut.
pub(crate) struct Decoder {
    encoding: Encoding,
    after_return: bool,
}

impl Decoder {
    /// Chooses by the first bytes of a file, or says why they are not text.
    pub(crate) fn recognise(start: &[u8]) -> Result<Self, &'static str> {
        if let Some((_, cause)) = NOT_TEXT.iter().find(|(magic, _)| start.starts_with(magic)) {
            return Err(cause);
        }
        // Without a mark, UTF-16 shows in the zero half of each ASCII character.
        let zeros = |from| start.iter().skip(from).step_by(2).filter(|&&byte| byte == 0).count();
        let even = zeros(0);
        let odd = zeros(1);
        let mostly = |these: usize, those: usize| these * 8 > start.len() && these > those * 4;
        let encoding = match start {
            [0xff, 0xfe, ..] => Encoding::Utf16(u16::from_le_bytes),
            [0xfe, 0xff, ..] => Encoding::Utf16(u16::from_be_bytes),
            _ if mostly(odd, even) => Encoding::Utf16(u16::from_le_bytes),
            _ if mostly(even, odd) => Encoding::Utf16(u16::from_be_bytes),
            _ => Encoding::Bytes,
        };
        Ok(Self { encoding, after_return: false })
    }

    /// Moves `bytes` to the end of `text`. Unless they are the `last`, a character that may be
    /// incomplete stays behind.
    pub(crate) fn decode(&mut self, bytes: &mut Vec<u8>, last: bool, text: &mut String) {
        let ready = bytes.len() - if last { 0 } else { self.incomplete(bytes) };
        match self.encoding {
            Encoding::Bytes => self.decode_bytes(&bytes[..ready], text),
            Encoding::Utf16(order) => {
                let units = bytes[..ready].chunks(2).map(|pair| pair.try_into().map_or(0xfffd, order));
                let decoded = char::decode_utf16(units).map(|unit| unit.unwrap_or('\u{fffd}'));
                self.push(&decoded.collect::<String>(), text);
            }
        }
        bytes.drain(..ready);
    }

    fn incomplete(&self, bytes: &[u8]) -> usize {
        match self.encoding {
            Encoding::Bytes => {
                bytes.iter().rev().take(3).position(|&byte| byte >= 0xc0).map_or(0, |at| at + 1)
            }
            Encoding::Utf16(order) => {
                let (pairs, odd) = bytes.as_chunks();
                let split = pairs.last().is_some_and(|&pair| (0xd800..0xdc00).contains(&order(pair)));
                odd.len() + if split { 2 } else { 0 }
            }
        }
    }

    fn decode_bytes(&mut self, bytes: &[u8], text: &mut String) {
        // Checking the whole piece is several times faster than walking its chunks.
        if let Ok(valid) = str::from_utf8(bytes) {
            return self.push(valid, text);
        }
        for chunk in bytes.utf8_chunks() {
            self.push(chunk.valid(), text);
            for &byte in chunk.invalid() {
                self.push(from_windows_1252(byte).encode_utf8(&mut [0; 4]), text);
            }
        }
    }

    /// Appends `piece` with LF line endings, and without byte-order marks, which joining files
    /// leaves in the middle, or the end-of-file mark of DOS.
    fn push(&mut self, piece: &str, text: &mut String) {
        const SPECIAL: [char; 3] = ['\r', '\u{feff}', '\u{1a}'];
        if !self.after_return && !SPECIAL.iter().any(|&special| piece.contains(special)) {
            return text.push_str(piece);
        }
        for character in piece.chars() {
            match character {
                '\r' => text.push('\n'),
                '\n' if self.after_return => {}
                _ if SPECIAL.contains(&character) => {}
                _ => text.push(character),
            }
            self.after_return = character == '\r';
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_text_does_not_depend_on_where_the_stream_is_cut() {
        let original = "\u{feff}Süd\r\n€ 𝄞\rend\n";
        let little: Vec<u8> = original.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let big: Vec<u8> = original.encode_utf16().flat_map(u16::to_be_bytes).collect();
        let mixed = b"S\xfcd\r\n\x80 \xf0\x9d\x84\x9e\rend\n";
        for bytes in [original.as_bytes(), &little, &little[2..], &big, &big[2..], mixed] {
            for size in 1..=bytes.len() {
                let mut decoder = Decoder::recognise(bytes).unwrap();
                let mut waiting = Vec::new();
                let mut text = String::new();
                for piece in bytes.chunks(size) {
                    waiting.extend(piece);
                    decoder.decode(&mut waiting, false, &mut text);
                }
                decoder.decode(&mut waiting, true, &mut text);
                assert_eq!(text, "Süd\n€ 𝄞\nend\n", "{bytes:?} in pieces of {size}");
            }
        }
    }

    #[test]
    fn every_byte_survives_windows_1252() {
        assert!((0..=255).all(|byte| to_windows_1252(from_windows_1252(byte)) == Some(byte)));
        assert_eq!(to_windows_1252('碁'), None);
    }
}
