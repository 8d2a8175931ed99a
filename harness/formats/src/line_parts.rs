//! Telling the moves on a line from the name or the result that people write beside them.

use flankbench_text::parse_number;

use crate::notation::{is_pass, starts_with_square};
use crate::outcome::Tally;

/// What may stand between moves, or between them and other text.
const PUNCTUATION: &str = ",;.:()-–—/\"=|";

/// A line such as `f5d6c3 +2` or `f5d6c3d3c4  Tiger`.
pub(crate) struct LineParts<'a> {
    /// If the line has text that is neither a name nor a result, it is left here for the error to quote.
    pub(crate) moves: &'a str,
    pub(crate) result: Option<&'a str>,
    pub(crate) is_named: bool,
}

impl<'a> LineParts<'a> {
    pub(crate) fn of(line: &'a str) -> Self {
        let unnamed = without_leading_name(line);
        let (moves, mut after) = unnamed.split_at(moves_length(unnamed));
        let is_named = unnamed.len() < line.len();
        let trimmed = after.trim_start_matches(|letter| is_word_gap(letter) || ":=(".contains(letter));
        let word = trimmed.split(is_word_gap).next().unwrap_or_default();
        let result = Some(word.trim_end_matches(')')).filter(|word| is_result(word));
        if result.is_some() {
            after = &trimmed[word.len()..];
        }
        let rest = after.trim_start_matches(|letter| is_padding(letter) || letter == '+');
        if rest.is_empty() && (result.is_some() || !moves.is_empty()) {
            return Self { moves, result, is_named };
        }
        let gap = &after[..after.len() - rest.len()];
        // After one blank, a mistyped move must not turn the moves that follow it into a name.
        if !gap.is_empty() && is_word(rest) && (is_wide(gap) || !has_square(rest)) {
            return Self { moves, result, is_named: true };
        }
        Self { moves: unnamed, result: None, is_named }
    }
}

/// A name before the moves is set off from them by more than one blank, unlike the words of a title.
fn without_leading_name(line: &str) -> &str {
    if !is_word(line) {
        return line;
    }
    let is_start = |&at: &usize| starts_with_square(&line.as_bytes()[at..]);
    let Some(start) = (0..line.len()).find(is_start) else { return line };
    let name = line[..start].trim_end_matches(is_padding);
    if is_wide(&line[name.len()..start]) { &line[start..] } else { line }
}

/// The length of the text up to the end of the last move or pass that only padding comes before.
fn moves_length(text: &str) -> usize {
    let mut length = 0;
    let mut at = 0;
    while let Some(letter) = text[at..].chars().next() {
        if let Some(step) = move_length(&text[at..]) {
            at += step;
            length = at;
        } else if is_padding(letter) {
            at += letter.len_utf8();
        } else {
            break;
        }
    }
    length
}

fn move_length(text: &str) -> Option<usize> {
    if starts_with_square(text.as_bytes()) {
        return Some(1 + text.bytes().skip(1).take_while(u8::is_ascii_digit).count());
    }
    // `Parallel` begins like a pass.
    let ends_there =
        |after: &str| !after.starts_with(char::is_alphabetic) || starts_with_square(after.as_bytes());
    [4, 2].into_iter().find(|&length| {
        text.split_at_checked(length).is_some_and(|(word, after)| is_pass(word) && ends_there(after))
    })
}

fn is_padding(letter: char) -> bool {
    letter.is_whitespace() || letter.is_ascii_digit() || PUNCTUATION.contains(letter)
}

pub(crate) fn is_word_gap(letter: char) -> bool {
    letter.is_whitespace() || ",;|\"".contains(letter)
}

fn is_wide(gap: &str) -> bool {
    gap.contains("  ") || gap.contains(['\t', ',', ';', ':', '=', '|'])
}

pub(crate) fn has_square(text: &str) -> bool {
    (0..text.len()).any(|at| starts_with_square(&text.as_bytes()[at..]))
}

/// Whether the text begins with a word that no slip makes of a move.
fn is_word(text: &str) -> bool {
    let word = text.split(is_word_gap).next().unwrap_or_default();
    let letters = || word.chars().filter(|letter| letter.is_alphabetic());
    !word.contains(char::is_numeric)
        && !is_pass(word)
        && (letters().count() >= 3 || letters().any(|letter| !letter.is_ascii()))
}

/// A number that ends in a full stop is that of the next move.
fn is_result(word: &str) -> bool {
    let margin = word.strip_prefix(['B', 'W']).filter(|margin| margin.starts_with('+')).unwrap_or(word);
    word == "*" || Tally::parse(word).is_some() || (parse_number(margin).is_some() && !word.ends_with('.'))
}
