//! Keeping users' text harmless in spreadsheets and terminals.

use std::borrow::Cow;

/// Puts an apostrophe before text that a spreadsheet would run as a formula.
///
/// Text that only looks guarded gets one too, so that [`unguard`] is an exact inverse.
///
/// ```
/// use flankbench_text::{guard, unguard};
///
/// assert_eq!(guard("=1+1"), "'=1+1");
/// assert_eq!(unguard(&guard("'=1+1")), "'=1+1");
/// assert_eq!(unguard("'t Hart"), "'t Hart");
/// ```
pub fn guard(text: &str) -> Cow<'_, str> {
    if needs_guard(text) { format!("'{text}").into() } else { text.into() }
}

/// Undoes [`guard`], and leaves any other text alone.
pub fn unguard(cell: &str) -> &str {
    cell.strip_prefix('\'').filter(|text| needs_guard(text)).unwrap_or(cell)
}

fn needs_guard(text: &str) -> bool {
    let formula = |c: char| c.is_whitespace() || "=+-@＝＋－＠".contains(c);
    text.trim_start_matches('\'').starts_with(formula)
}

/// Text that is safe to print: characters that would move the cursor, start an escape sequence or
/// reverse the writing direction are spelled out.
///
/// ```
/// assert_eq!(flankbench_text::printable("Süd\x1b[2J\n"), r"Süd\u{1b}[2J\n");
/// ```
pub fn printable(text: &str) -> Cow<'_, str> {
    let acts = |c: char| c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    if !text.contains(acts) {
        return text.into();
    }
    let mut safe = String::new();
    for character in text.chars() {
        if acts(character) {
            safe.extend(character.escape_default());
        } else {
            safe.push(character);
        }
    }
    safe.into()
}

/// The start of a text, [`printable`] and short enough to quote in a message.
pub fn excerpt(text: &str) -> String {
    match text.char_indices().nth(40) {
        Some((cut, _)) => format!("{}…", printable(&text[..cut])),
        None => printable(text).into_owned(),
    }
}

/// The text as one word of a command that the user is to paste into a shell.
///
/// ```
/// assert_eq!(flankbench_text::shell_word("runs/run-1"), "runs/run-1");
/// assert_eq!(flankbench_text::shell_word("Ann's run"), r"'Ann'\''s run'");
/// ```
#[doc(hidden)]
pub fn shell_word(text: &str) -> String {
    let is_plain = |letter: char| {
        letter.is_alphanumeric() || "/._-+:=,".contains(letter) || cfg!(windows) && letter == '\\'
    };
    if !text.is_empty() && text.chars().all(is_plain) {
        text.into()
    } else {
        format!("'{}'", text.replace('\'', r"'\''"))
    }
}
