//! Filters, duplicates and bad records in a conversion.

use std::fs;

use flankbench_board::{Symmetry, Variant};
use flankbench_formats::{ConvertOptions, Date, Result, Summary, convert};

use crate::samples::*;

/// Converts the bytes, and gives the summary and what was written.
fn run(
    input: impl AsRef<[u8]>,
    output: &str,
    set: impl Fn(&mut ConvertOptions),
) -> Result<(Summary, Vec<String>)> {
    let folder = tempfile::tempdir().unwrap();
    let source = folder.path().join("in");
    let output = folder.path().join(output);
    fs::write(&source, input).unwrap();
    let mut options = ConvertOptions::default();
    set(&mut options);
    let summary = convert(&[source], &output, &options);
    assert!(summary.is_ok() || fs::read_dir(&folder).unwrap().count() == 1, "something was left behind");
    Ok((summary?, transcripts(&read(output, Variant::Othello))))
}

#[test]
fn a_bad_record_stops_everything_unless_it_is_to_be_skipped() {
    let input = format!("{WIPEOUT}\nf5a1\n{LEVEL}\n{WITH_PASS}");
    for extension in EXTENSIONS {
        let output = format!("out.{extension}");
        assert_eq!(run(&input, &output, |_| {}).unwrap_err().place().line(), Some(2));
        let (summary, _) = run(&input, &output, |options| options.skip_bad = true).unwrap();
        assert_eq!([summary.games, summary.finished, summary.with_pass, summary.skipped], [3, 2, 2, 1]);
        assert!(summary.warnings[0].contains("line 2: move 2 (a1)"));
    }
}

#[test]
fn games_are_filtered_by_player_year_and_length() {
    let mut games = three_games();
    games[1].date = Some(Date { year: 2001, day: None });
    let input = bytes_of(&games, "jsonl");
    let kept = |set: fn(&mut ConvertOptions)| run(&input, "out.ggf", set).unwrap().1;
    assert_eq!(kept(|options| options.players = vec!["SÜD".into()]), [WIPEOUT, LEVEL]);
    assert_eq!(kept(|options| options.years = Some(2000..=2001)), [LEVEL]);
    assert_eq!(kept(|options| options.moves = Some(0..=9)), [WIPEOUT, WITH_PASS]);
    let (summary, _) = run(&input, "out.ggf", |options| options.players = vec!["an".into()]).unwrap();
    assert_eq!((summary.filtered, summary.warnings), (3, vec!["no player has the whole name `an`".into()]));
}

#[test]
fn duplicates_are_found_in_every_orientation() {
    let game = record(LEVEL, "", "").game;
    let image = |way: Symmetry| {
        let moves: String =
            game.moves().iter().map(|&square| way.square(square, Variant::Othello).to_string()).collect();
        format!("{} {moves}\n", game.start().transformed(way))
    };
    let (summary, kept) =
        run(Symmetry::ALL.map(image).concat(), "out.txt", |options| options.unique = true).unwrap();
    assert_eq!((summary.duplicates, kept), (7, vec![LEVEL.to_owned()]));
    // Two orders of the same moves are two games, but one position.
    let kept =
        |output| run("f5d6c3d3c4\nf5d6c4d3c3", output, |options| options.unique = true).unwrap().0.games;
    assert_eq!((kept("out.txt"), kept("out.obf")), (2, 1));
}

#[test]
fn outputs_that_cannot_be_right_are_refused() {
    let cause = |input, output| run(input, output, |_| {}).unwrap_err().cause().to_owned();
    assert!(cause("f5", "in").contains("both an input and the output"));
    assert!(cause("f5", "out.doc").contains("choose from .txt"));
    assert!(cause("(;TY[8];)(;TY[6];)", "out.csv").contains("cannot hold both othello and 6x6"));
    assert!(cause("(;TY[6];)", "out.wtb").contains("WTHOR holds only"));
}
