//! The binary format, and the name files that it shares with its neighbours.

use std::fs;

use flankbench_board::Variant;
use flankbench_formats::{Detail, End, Reader, Writer};

use crate::samples::*;

/// One game from 1985, f5 d6 between players 2 and 3, recorded as 40-24 and worth 33-31.
fn archive(claimed: u32) -> Vec<u8> {
    let header = [&[20, 7, 5, 22][..], &claimed.to_le_bytes(), &[0, 0, 0xc1, 7, 0, 0, 0, 0]].concat();
    [&header[..], &[1, 0, 2, 0, 3, 0, 40, 33, 56, 64], &[0; 58]].concat()
}

fn blacks(path: &std::path::Path) -> Vec<String> {
    read(path, Variant::Othello).into_iter().map(|record| record.black).collect()
}

#[test]
fn a_game_that_stops_early_stays_unfinished_and_keeps_its_result() {
    let record = parse(archive(1)).unwrap().remove(0);
    assert_eq!((record.game.to_string().as_str(), record.end), ("f5d6", End::Unfinished));
    assert_eq!((record.black.as_str(), record.date.unwrap().year), ("player 2", 1985));
    assert_eq!(record.outcome().unwrap().margin, Some(16));
    assert_eq!(record.theoretical.map(|solved| (solved.empties, solved.margin)), Some((22, 2)));
    assert_eq!(bytes_of(&[record], "wtb")[22..], archive(1)[22..]);
}

#[test]
fn a_wrong_count_in_the_header_is_a_fault() {
    let error = |claimed| parse(archive(claimed)).unwrap_err().to_string();
    assert_eq!(error(u32::MAX), "f record 2: the file is cut short; its header claims 4294967295 games");
    assert_eq!(error(0), "f record 1: the header claims only 0 games");
}

#[test]
fn name_files_in_any_case_only_grow() {
    let folder = tempfile::tempdir().unwrap();
    let at = |name| folder.path().join(name);
    write(at("old.wtb"), &three_games());
    fs::rename(at("WTHOR.JOU"), at("wthor.jou")).unwrap();
    let before = fs::read(at("wthor.jou")).unwrap();
    write(at("new.wtb"), &[record(WIPEOUT, "Cy", "Ann")]);
    let after = fs::read(at("wthor.jou")).unwrap();
    assert!(after[16..].starts_with(&before[16..]) && after.len() == before.len() + 20);
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 4);
    assert_eq!([blacks(&at("old.wtb")), blacks(&at("new.wtb"))].concat(), ["Ann", "Süd", "Ann", "Cy"]);
}

#[test]
fn new_names_do_not_attach_to_a_neighbour_that_has_none() {
    let folder = tempfile::tempdir().unwrap();
    let old = folder.path().join("old.WTB");
    fs::write(&old, archive(1)).unwrap();
    assert!(Reader::open(&old, Variant::Othello).unwrap().warnings()[0].contains("no WTHOR.JOU"));
    write(folder.path().join("new.wtb"), &three_games());
    assert_eq!(blacks(&old), ["player 2"]);
}

#[test]
fn a_damaged_name_file_is_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("WTH.JOU"), "Ann\nBo\n").unwrap();
    assert!(Writer::create(folder.path().join("new.wtb")).err().unwrap().to_string().contains("WTH.JOU"));
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[test]
fn long_names_that_begin_alike_stay_apart() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("f.wtb");
    let games =
        ["stability:depth=3,exact=12", "stability:depth=3,exact=14"].map(|name| record(WIPEOUT, name, "b"));
    assert_eq!(write(&path, &games)[0].detail, Detail::Spelling);
    let names = blacks(&path);
    assert!(names[0] != names[1] && names[0].starts_with("stability:de~"));
}

#[test]
fn names_are_written_in_the_spelling_that_the_folder_has() {
    let standard = read(path("inputs/files/wthor-names/WTH_2019.wtb"), Variant::Othello);
    assert_eq!([&standard[0].black, &standard[0].white], ["Quillon", "Marrow"]);
    let folder = tempfile::tempdir().unwrap();
    let at = |name| folder.path().join(name);
    write(at("old.wtb"), &three_games());
    fs::remove_file(at("WTHOR.TRN")).unwrap();
    fs::rename(at("WTHOR.JOU"), at("WTH.JOU")).unwrap();
    write(at("new.wtb"), &[record(WIPEOUT, "Cy", "Ann")]);
    assert!(at("WTH.TRN").exists() && !at("WTHOR.JOU").exists() && !at("WTHOR.TRN").exists());
    assert_eq!([blacks(&at("old.wtb")), blacks(&at("new.wtb"))].concat(), ["Ann", "Süd", "Ann", "Cy"]);
}

/// The first release did not know the standard lists, and wrote its own beside them.
#[test]
fn a_folder_with_both_spellings_keeps_all_its_names() {
    let folder = tempfile::tempdir().unwrap();
    let at = |name| folder.path().join(name);
    write(at("theirs.wtb"), &three_games());
    fs::rename(at("WTHOR.JOU"), at("unseen")).unwrap();
    write(at("ours.wtb"), &[record(WIPEOUT, "Cy", "Di")]);
    fs::rename(at("WTHOR.JOU"), at("WTH.JOU")).unwrap();
    fs::rename(at("unseen"), at("WTHOR.JOU")).unwrap();
    write(at("later.wtb"), &[record(WIPEOUT, "Ed", "Cy")]);
    let all = ["theirs.wtb", "ours.wtb", "later.wtb"].map(|name| blacks(&at(name)));
    assert_eq!(all.concat(), ["Ann", "Süd", "Ann", "Cy", "Ed"]);
    assert_eq!(Reader::open(at("ours.wtb"), Variant::Othello).unwrap().warnings(), [""; 0]);
}
