//! What is written comes back, or the writer says that it will not.

use flankbench_board::{Game, Variant};
use flankbench_formats::{Date, Detail, End, Format, Outcome, Place, Record};
use proptest::prelude::*;
use proptest::sample::select;

use crate::mutations::seeded;
use crate::samples::*;

const NAMES: &[&str] = &[
    "",
    "Ann",
    "=1+1",
    "'=1+1",
    "-",
    "<script>",
    "Müller, J.",
    "a]b",
    "a\"]b\\",
    "(;GM[x];)",
    "100%5D",
    "#1",
    "{a}",
    "?",
    "a\nb",
    "碁",
    "a name that is longer than any list allows",
];

/// Plays the moves that the choices pick.
fn play(mut game: Game, choices: &[usize]) -> Game {
    for choice in choices {
        let legal = game.legal_moves();
        let Some(square) = legal.iter().nth(choice % legal.len().max(1) as usize) else { break };
        game.play(square).unwrap();
    }
    game
}

prop_compose! {
    fn records()(
        variant in prop_oneof![Just(Variant::Othello), select(Variant::ALL)],
        choices in prop::collection::vec(0..99_usize, 0..160),
        set_up in select(&[0_usize, 0, 0, 2, 9][..]),
        names in [select(NAMES), select(NAMES), select(NAMES)],
        date in select(&[None, Some(Date { year: 1985, day: None }), Some(Date { year: 2024, day: Some((2, 29)) })][..]),
        (end, margin) in (select(End::ALL), prop::option::of(-16..=16)),
        (half_disc, pair) in (prop::bool::weighted(0.2), prop::option::of(0..5_u64)),
    ) -> Record {
        let (before, after) = choices.split_at(set_up.min(choices.len()));
        let start = Game::from_board(*play(Game::new(variant), before).board());
        let mut record = Record::new(play(start, after), Place::new("sample"));
        [record.black, record.white, record.event] = names.map(String::from);
        record.date = date;
        record.half_disc = half_disc;
        record.pair = pair;
        record.opening = pair.map_or(0, |pair| record.game.moves().len().min(pair as usize));
        if !record.is_finished() && end != End::Normal {
            record.end = end;
            let unknown = Outcome { winner: record.rules().winner(-1), margin: None };
            record.recorded = Some(margin.map_or(unknown, |margin| Outcome::from_margin(margin, record.rules())));
        }
        record
    }
}

#[test]
fn whatever_does_not_come_back_was_announced() {
    let check = |(record, extension): (Record, &str)| {
        let variant = record.rules().variant;
        let extension = if (extension, variant) == ("wtb", Variant::Ten) { "wtd" } else { extension };
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("f").with_extension(extension);
        let mut writer = flankbench_formats::Writer::create(&path).unwrap();
        if let Err(error) = writer.write(&record) {
            assert!(writer.format() == Format::Wthor && error.cause().contains("usual start"));
            return Ok(());
        }
        let lost: Vec<Detail> = writer.finish().unwrap().iter().map(|loss| loss.detail).collect();
        let [back] = &read(&path, variant)[..] else { panic!("not one record") };
        let excused = |details: &[Detail]| details.iter().any(|detail| lost.contains(detail));
        let winner = |record: &Record| record.outcome().map(|outcome| outcome.winner);
        prop_assert_eq!(back.position().to_string(), record.position().to_string());
        prop_assert!(back.game.moves() == record.game.moves() || excused(&[Detail::Moves]));
        prop_assert!(
            (&back.black, &back.white) == (&record.black, &record.white)
                || excused(&[Detail::Names, Detail::Spelling])
        );
        prop_assert!(back.event == record.event || excused(&[Detail::Event, Detail::Spelling]));
        prop_assert!(back.date == record.date || excused(&[Detail::Date, Detail::Day]));
        prop_assert!(back.end == record.end || excused(&[Detail::End]));
        prop_assert!((back.pair, back.opening) == (record.pair, record.opening) || excused(&[Detail::Pair]));
        prop_assert!(winner(back) == winner(&record) || excused(&[Detail::Result, Detail::HalfDisc]));
        prop_assert!(
            back.outcome() == record.outcome()
                || excused(&[Detail::Result, Detail::Margin, Detail::HalfDisc])
        );
        prop_assert!(extension != "jsonl" || (lost.is_empty() && placeless(vec![back.clone()]) == [record]));
        Ok(())
    };
    seeded(400).run(&(records(), select(&EXTENSIONS[..])), check).unwrap();
}

#[test]
fn reversi_from_a_set_up_is_announced_in_ggf_and_comes_back_if_it_is_asked_for() {
    let board = "XXXXXXX-XOOOXX--XXOOOX--XOOXXOX-XXOOXXOXXXXOOOOOX--XXXOOX---XXXX X";
    let record = Record::new(Game::parse(board, Variant::Reversi).unwrap(), Place::new("test"));
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("f.ggf");
    let lost = write(&path, std::slice::from_ref(&record));
    assert!(lost.iter().any(|loss| loss.detail == Detail::Variant));
    assert_eq!(read(&path, Variant::Reversi)[0].game, record.game);
}

#[test]
fn odd_names_come_back_from_every_format_that_has_names() {
    let records: Vec<_> = NAMES[..14].iter().map(|name| record(WIPEOUT, name, name)).collect();
    let folder = tempfile::tempdir().unwrap();
    for extension in ["wtb", "ggf", "sgf", "pgn", "csv", "jsonl"] {
        let path = folder.path().join("f").with_extension(extension);
        assert_eq!(write(&path, &records), []);
        let names: Vec<_> = read(&path, Variant::Othello).into_iter().map(|record| record.black).collect();
        assert_eq!(names, NAMES[..14], "{extension}");
    }
}

#[test]
fn the_frozen_samples_are_read_and_written_byte_for_byte() {
    let frozen = |name: &str| std::fs::read(path(&format!("frozen/{name}"))).unwrap();
    let records = parse(frozen("games-1.jsonl")).unwrap();
    assert_eq!(String::from_utf8(bytes_of(&records, "jsonl")), String::from_utf8(frozen("games-1.jsonl")));
    assert_eq!((records[0].black.as_str(), records[0].pair, records[0].opening), ("=1+1", Some(0), 2));
    assert_eq!((records[1].end, records[1].outcome().unwrap().margin), (End::Timeout, Some(-64)));
    assert_eq!(records[3].rules().variant, Variant::Four);
    let run = parse(frozen("games.csv")).unwrap();
    assert_eq!(placeless(run.clone())[..2], placeless(records)[..2]);
    let by_way_of_json = parse(bytes_of(&run, "jsonl")).unwrap();
    assert_eq!(String::from_utf8(bytes_of(&by_way_of_json, "csv")), String::from_utf8(frozen("games.csv")));
}
