//! When a game was played.

use std::fmt;

/// A year, and the day in it if that is known. It prints as `2003` or `2003-12-15`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Date {
    /// The year.
    pub year: u16,
    /// The month and the day of the month, from 1.
    pub day: Option<(u8, u8)>,
}

impl Date {
    /// Finds a date in the forms that servers and programs write. The day is kept only where the
    /// year comes first, since `01/02/2024` could be either of two.
    pub(crate) fn parse(text: &str) -> Option<Self> {
        let numbers: Vec<&str> =
            text.split(|c: char| !c.is_ascii_digit()).filter(|digits| !digits.is_empty()).collect();
        if let [seconds] = numbers[..]
            && seconds.len() >= 9
        {
            return seconds.parse().ok().map(Self::from_unix_time);
        }
        let at = numbers.iter().position(|digits| digits.len() == 4 && !digits.starts_with('0'))?;
        let part = |index: usize, most| numbers.get(index)?.parse().ok().filter(|n| (1..=most).contains(n));
        let day = part(1, 12).zip(part(2, 31)).filter(|_| at == 0);
        Some(Self { year: numbers[at].parse().ok()?, day })
    }

    /// The day in UTC. Older logs of the Generic Game Server count seconds from 1970.
    #[doc(hidden)]
    pub fn from_unix_time(seconds: u32) -> Self {
        let mut year = 1970;
        let mut month = 1;
        let mut days = seconds / 86_400;
        loop {
            let length = match month {
                2 => 28 + u32::from(year % 4 == 0 && year != 2100),
                4 | 6 | 9 | 11 => 30,
                _ => 31,
            };
            if days < length {
                return Self { year, day: Some((month, days as u8 + 1)) };
            }
            days -= length;
            year += u16::from(month == 12);
            month = month % 12 + 1;
        }
    }

    /// The form of GGF and PGN.
    pub(crate) fn dotted(self) -> String {
        self.to_string().replace('-', ".") + if self.day.is_some() { "" } else { ".??.??" }
    }
}

impl fmt::Display for Date {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.year)?;
        self.day.map_or(Ok(()), |(month, day)| write!(f, "-{month:02}-{day:02}"))
    }
}

#[cfg(test)]
mod tests {
    use super::Date;

    #[test]
    fn dates_are_found_in_many_forms() {
        for (text, date) in [
            ("2003.12.15_12:33:18.MST", Some("2003-12-15")),
            ("1000000000", Some("2001-09-09")),
            ("951782400", Some("2000-02-29")),
            ("2001.??.??", Some("2001")),
            ("01/02/2024", Some("2024")),
            ("????.??.??", None),
        ] {
            assert_eq!(Date::parse(text).map(|date| date.to_string()).as_deref(), date, "{text}");
        }
    }
}
