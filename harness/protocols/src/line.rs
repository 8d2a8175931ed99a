//! Lines from a stream that cannot be trusted to end them.

use std::io::{BufRead, Read};

/// The most bytes in a line of either protocol. A whole game in GGF takes about 2,000.
pub(crate) const LONGEST_LINE: usize = 1 << 16;

pub(crate) enum Line {
    /// A line without its ending.
    Whole(String),
    /// The start of a line that is too long. The rest is still unread.
    Cut(String),
}

/// The next line, or `None` when the stream has ended or failed.
pub(crate) fn read_line(stream: &mut impl BufRead) -> Option<Line> {
    let mut bytes = Vec::new();
    let count =
        stream.take(LONGEST_LINE as u64).read_until(b'\n', &mut bytes).ok().filter(|&count| count > 0)?;
    let text = decode(&bytes);
    Some(if count < LONGEST_LINE || bytes.ends_with(b"\n") { Line::Whole(text) } else { Line::Cut(text) })
}

/// A line without its ending. Bytes that are not UTF-8 become U+FFFD, which does no harm in a name and
/// is part of no move.
pub(crate) fn decode(line: &[u8]) -> String {
    String::from_utf8_lossy(line.trim_ascii_end()).trim_start_matches('\u{feff}').to_owned()
}
