//! Numbers as people and spreadsheets write them.

/// Reads a finite number, with a decimal point or a decimal comma and any kind of minus sign.
///
/// ```
/// use flankbench_text::parse_number;
///
/// assert_eq!(parse_number(" −12,5 "), Some(-12.5));
/// assert_eq!(parse_number("+3"), Some(3.0));
/// assert_eq!(parse_number("NaN"), None);
/// ```
pub fn parse_number(text: &str) -> Option<f64> {
    let tidy = |character| match character {
        ',' => '.',
        '\u{2010}'..='\u{2015}' | '\u{2212}' | '\u{ff0d}' => '-',
        other => other,
    };
    let parsed = text.parse().or_else(|_| text.trim().chars().map(tidy).collect::<String>().parse());
    parsed.ok().filter(|number: &f64| number.is_finite())
}

/// A count with its noun, which takes an `s` unless the count is 1.
///
/// ```
/// use flankbench_text::counted;
///
/// assert_eq!([counted(1, "pair"), counted(0, "pair")], ["1 pair", "0 pairs"]);
/// ```
pub fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Reads a whole number. Since it has no fraction, a mark before three digits groups thousands.
pub(crate) fn parse_count(text: &str) -> Option<u64> {
    if let Ok(count) = text.parse() {
        return Some(count);
    }
    let groups = || text.split([',', '.', ' ', '\'', '’', '\u{a0}', '\u{202f}']);
    if groups().skip(1).all(|group| group.len() == 3) {
        return groups().collect::<String>().parse().ok();
    }
    let (whole, fraction) = text.rsplit_once([',', '.'])?;
    let digits: String = whole.chars().filter(|c| !matches!(c, ',' | '.')).collect();
    digits.parse().ok().filter(|_| fraction.bytes().all(|digit| digit == b'0'))
}
