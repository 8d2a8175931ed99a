//! When two spellings are one player.

use unicode_normalization::UnicodeNormalization;

/// A name without the differences that nobody can see: how accents are composed, which kind of
/// blank is used, and blanks at either end. Letter case is kept.
///
/// [`Results`](crate::Results) gives names in this form, so pass a name that the user typed through
/// it before comparing.
///
/// ```
/// assert_eq!(flankbench_formats::canonical_name(" Su\u{308}d\u{a0}2"), "Süd 2");
/// ```
pub fn canonical_name(name: &str) -> String {
    let name = name.trim();
    if name.is_ascii() {
        return name.to_owned();
    }
    name.nfc().map(|c| if c.is_whitespace() && !c.is_ascii() { ' ' } else { c }).collect()
}
