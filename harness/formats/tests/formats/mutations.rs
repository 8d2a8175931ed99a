//! Damaged files give errors, never panics.

use flankbench_board::Variant;
use flankbench_formats::{Input, Reader, Results};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed, TestRunner};

use crate::samples::*;

/// Where to cut, how many bytes, and what to put in their place.
type Edit = (Index, usize, Vec<u8>);

pub fn seeded(cases: u32) -> TestRunner {
    TestRunner::new(Config {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    })
}

#[test]
fn a_damaged_file_gives_records_or_errors_that_name_it() {
    let mut files = EXTENSIONS.map(|extension| bytes_of(&three_games(), extension)).to_vec();
    files.extend(["ggf", "pgn", "jsonl"].map(|extension| bytes_of(&crate::figures::run(), extension)));
    let names = ["quest.json", "named-openings.txt", "board-spelling.txt", "board-and-score.txt", "sgf.sgf"];
    files.extend(names.map(|name| std::fs::read(path(&format!("inputs/files/{name}"))).unwrap()));
    let byte = prop_oneof![any::<u8>(), select(&b"[](){};:,\"\\\n#-*/ 019XO"[..])];
    let edit = (any::<Index>(), 0..12_usize, prop::collection::vec(byte, 0..4));
    let check = |(mut bytes, edits): (Vec<u8>, Vec<Edit>)| {
        for (at, length, replacement) in edits {
            let at = at.index(bytes.len() + 1);
            bytes.splice(at..bytes.len().min(at + length), replacement);
        }
        let input = || Input::from_bytes("f", &bytes);
        let games =
            Reader::new(input(), Variant::Othello).map(|reader| reader.filter_map(Result::err).collect());
        let results =
            Results::new(input(), Variant::Othello).map(|results| results.filter_map(Result::err).collect());
        for error in
            [games, results].into_iter().flat_map(|errors| errors.unwrap_or_else(|error| vec![error]))
        {
            prop_assert!(error.place().file() == "f" && !error.to_string().contains(char::is_control));
        }
        Ok(())
    };
    seeded(3000).run(&(select(files), prop::collection::vec(edit, 1..4)), check).unwrap();
}

#[test]
fn a_file_cut_anywhere_gives_the_beginning_of_its_games() {
    let whole = transcripts(&three_games());
    for extension in EXTENSIONS.into_iter().filter(|&extension| extension != "obf") {
        let bytes = bytes_of(&three_games(), extension);
        for length in 0..bytes.len() {
            let reader = Reader::new(Input::from_bytes("f", &bytes[..length]), Variant::Othello);
            let read = transcripts(&reader.into_iter().flatten().flatten().collect::<Vec<_>>());
            let begins =
                read.len() <= 3 && whole.iter().zip(&read).all(|(whole, read)| whole.starts_with(read));
            assert!(begins, "{extension} cut at {length}: {read:?}");
        }
    }
}
