//! The words of a command line: a POSIX shell's, except that Windows paths keep their backslashes.

pub(super) const BLANKS: [char; 3] = [' ', '\t', '\n'];

/// The words of `line`, or `None` if a quote is never closed.
pub(super) fn split(mut line: &str) -> Option<Vec<String>> {
    let mut words = Vec::new();
    loop {
        line = line.trim_start_matches(BLANKS);
        if line.is_empty() {
            return Some(words);
        } else if line.starts_with('#') {
            line = line.split_once('\n').map_or("", |(_, rest)| rest);
        } else if let Some(rest) = line.strip_prefix("\\\n") {
            line = rest;
        } else {
            let (word, rest) = shell_word(line).or_else(|| plain_word(line))?;
            words.push(word);
            line = rest;
        }
    }
}

/// The first word as a shell reads it, and the rest. `None` if it was not written for a shell: a quote
/// stays open, or a backslash stands before a letter, which needs no escape.
fn shell_word(line: &str) -> Option<(String, &str)> {
    let begins_name = |c: char| c.is_alphanumeric() || c == '_' || c == '.';
    let is_quoted_path = matches!(line.as_bytes(), [b'"', _, b':', b'\\', ..] | [b'"', b'\\', b'\\', ..]);
    let mut word = String::new();
    let mut quote = None;
    let mut chars = line.chars();
    while let Some(c) = chars.next() {
        match (c, quote) {
            (_, None) if BLANKS.contains(&c) => break,
            ('"' | '\'', None) => quote = Some(c),
            _ if quote == Some(c) => quote = None,
            ('\\', None | Some('"')) => match chars.next() {
                Some(next) if begins_name(next) && (quote.is_none() || is_quoted_path) => return None,
                Some('\n') => {}
                Some(next) if quote.is_none() || "$`\"\\".contains(next) => word.push(next),
                next => word.extend([c].into_iter().chain(next)),
            },
            _ => word.push(c),
        }
    }
    quote.is_none().then_some((word, chars.as_str()))
}

/// The first word with each backslash as it stands, and also each apostrophe within it.
fn plain_word(line: &str) -> Option<(String, &str)> {
    let mut word = String::new();
    let mut quote = None;
    let mut chars = line.chars();
    for c in chars.by_ref() {
        match (c, quote) {
            (_, None) if BLANKS.contains(&c) => break,
            ('"', None) => quote = Some(c),
            ('\'', None) if word.is_empty() || word.ends_with('=') => quote = Some(c),
            _ if quote == Some(c) => quote = None,
            _ => word.push(c),
        }
    }
    quote.is_none().then_some((word, chars.as_str()))
}

#[cfg(test)]
mod tests {
    use proptest::{collection::vec, prelude::*, test_runner::RngSeed};

    use super::split;

    #[test]
    fn windows_paths_keep_their_backslashes_and_escapes_still_work() {
        for (line, wanted) in [
            (r"C:\engines\edax.exe -gtp", &[r"C:\engines\edax.exe", "-gtp"][..]),
            (r"..\bin\e --data=D:\nets\ -x", &[r"..\bin\e", r"--data=D:\nets\", "-x"]),
            (r"\\server\share\e.exe", &[r"\\server\share\e.exe"]),
            (r#""\\server\my share\e.exe" -x"#, &[r"\\server\my share\e.exe", "-x"]),
            (
                r#""C:\Program Files\e.exe" "C:\my nets\" "D:\b\""#,
                &[r"C:\Program Files\e.exe", r"C:\my nets\", r"D:\b\"],
            ),
            (r"C:\Users\O'Neil\e.exe 'a b'", &[r"C:\Users\O'Neil\e.exe", "a b"]),
            ("./o'neil/e -x", &["./o'neil/e", "-x"]),
            (r"C:\\engines\\edax.exe", &[r"C:\engines\edax.exe"]),
            (r#"./my\ dir/e "printf \"a\n\"" 'it'\''s' # why"#, &["./my dir/e", r#"printf "a\n""#, "it's"]),
        ] {
            assert_eq!(split(line).unwrap(), wanted, "{line}");
        }
        assert_eq!(split("e 'open"), None);
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 5000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

        #[test]
        fn any_words_can_be_quoted(words in vec(r#"[aC:\\'" #\n]{0,6}"#, 0..4)) {
            prop_assert_eq!(split(&shell_words::join(&words)), Some(words));
        }

        #[test]
        fn a_line_with_no_backslash_before_a_letter_is_read_as_a_shell_reads_it(line in r#"[a=$\\'" #\n]{0,12}"#) {
            if let Ok(words) = shell_words::split(&line) && !line.contains(r"\a") {
                prop_assert_eq!(split(&line), Some(words));
            }
        }
    }
}
