//! TOML as people type it. Lines keep their numbers.

use flankbench_text::did_you_mean;

/// Mends what has only one meaning: a word processor's quotes and blanks, capitals in keys and in
/// `true` and `false`, and a decimal comma. A line that has plain quotes keeps its value as it is.
pub(crate) fn tidy(text: &str) -> String {
    let lines: Vec<_> = text.lines().map(tidy_line).collect();
    lines.join("\n")
}

fn tidy_line(line: &str) -> String {
    let mut line = line.trim().to_owned();
    if !line.contains('"') {
        line = line.replace(['“', '”', '„'], "\"").replace('\u{a0}', " ").replace('−', "-");
    }
    let is_key = |text: &str| text.trim().chars().all(|c| c.is_ascii_alphanumeric() || "_-[]".contains(c));
    match line.split_once('=') {
        Some((key, value)) if is_key(key) => {
            format!("{} = {}", key.trim().to_lowercase().replace('-', "_"), tidy_value(value.trim()))
        }
        None if line.starts_with('[') && is_key(&line) => line.to_lowercase(),
        _ => line,
    }
}

fn tidy_value(value: &str) -> String {
    let bare = value.split('#').next().unwrap_or(value).trim();
    // `1,000` could be a thousand or one, so it is left to be refused.
    let is_decimal = |(whole, part): (&str, &str)| {
        whole.parse::<i64>().is_ok() && part.parse::<u64>().is_ok() && (part.len() != 3 || whole == "0")
    };
    if bare.eq_ignore_ascii_case("true") || bare.eq_ignore_ascii_case("false") {
        bare.to_lowercase()
    } else if bare.split_once(',').is_some_and(is_decimal) {
        bare.replace(',', ".")
    } else {
        value.to_owned()
    }
}

/// The number of the first line that holds `setting`, whatever its blanks and letter case.
pub(crate) fn line_with(text: &str, setting: &str) -> Option<u64> {
    let squeeze = |text: &str| text.to_lowercase().replace(char::is_whitespace, "");
    let setting = squeeze(setting);
    let holds = |line: String| !line.starts_with('#') && line.contains(&setting);
    (1..).zip(text.lines()).find(|(_, line)| holds(squeeze(line))).map(|(number, _)| number)
}

/// A parser's message on one line, with the key that was probably meant.
pub(crate) fn explain(message: &str) -> String {
    let message = message.trim().replace('\n', "; ");
    let mut quoted = message.split('`').skip(1).step_by(2);
    let near = quoted
        .next()
        .filter(|_| message.starts_with("unknown field"))
        .and_then(|typed| did_you_mean(typed, quoted));
    match near {
        Some(near) => format!("{}; did you mean `{near}`?", message.split(',').next().unwrap_or_default()),
        None if message.contains("escape") => {
            format!("{message}; put a path with backslashes in 'single quotes'")
        }
        None if message.starts_with("unexpected key or value") => {
            format!("{message}; write numbers without separators, as 1000 or 0.5")
        }
        None => message,
    }
}
