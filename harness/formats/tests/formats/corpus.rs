//! Other people's files, with their published counts. `FLANKBENCH_CORPUS` names their folder.

use std::fs;
use std::path::PathBuf;

use flankbench_board::Variant;
use flankbench_formats::{ConvertOptions, Record, convert};
use flankbench_needs::needs;

use crate::samples::*;

fn corpus() -> PathBuf {
    std::env::var("FLANKBENCH_CORPUS").unwrap().into()
}

#[needs(FLANKBENCH_CORPUS)]
#[test]
fn the_counts_are_the_known_ones() {
    let corpus = corpus();
    let folder = tempfile::tempdir().unwrap();
    for (file, counts) in [
        ("wthor/WTH_1977.wtb", [12, 12, 9]),
        ("wthor/WTH_1985.wtb", [954, 946, 600]),
        ("wthor/WTH_2001.wtb", [5575, 5575, 2999]),
        ("ggf/TestGames.ggf", [12, 12, 5]),
        ("xot/openingslarge.txt", [10_784, 0, 0]),
    ] {
        let mut options = ConvertOptions::default();
        options.unique = file.starts_with("xot");
        let summary = convert(&[corpus.join(file)], folder.path().join("out.obf"), &options).unwrap();
        assert_eq!([summary.games, summary.finished, summary.with_pass], counts, "{file}");
    }
    let games = read(corpus.join("ggf/TestGames.ggf"), Variant::Othello);
    assert_eq!(games.iter().filter(|game| game.outcome().unwrap().winner.is_none()).count(), 11);
}

#[needs(FLANKBENCH_CORPUS)]
#[test]
fn the_evaluations_that_a_server_kept_are_from_the_side_of_the_mover() {
    let games = read(corpus().join("ggf/TestGames.ggf"), Variant::Othello);
    let won = games.iter().find(|game| game.game.board().score() == 2).unwrap();
    for (ply, step) in won.game.steps().enumerate().skip(50) {
        assert_eq!(won.figures[ply].eval, Some(f64::from(2 * step.board.to_move().sign())), "{ply}");
    }
}

#[needs(FLANKBENCH_CORPUS)]
#[test]
fn an_archive_survives_every_format() {
    let corpus = corpus();
    let games = read(corpus.join("wthor/WTH_1985.wtb"), Variant::Othello);
    assert!(games.iter().all(|game| game.outcome().is_some() && !game.black.starts_with("player")));
    let facts =
        |game: &Record| (game.game.clone(), game.black.clone(), game.white.clone(), game.outcome(), game.end);
    let folder = tempfile::tempdir().unwrap();
    for extension in ["wtb", "ggf", "pgn", "csv", "jsonl"] {
        let path = folder.path().join("f").with_extension(extension);
        write(&path, &games);
        assert!(read(path, Variant::Othello).iter().map(facts).eq(games.iter().map(facts)), "{extension}");
    }
}

#[needs(FLANKBENCH_CORPUS)]
#[test]
fn an_archive_written_beside_its_names_has_the_same_records() {
    let corpus = corpus();
    let folder = tempfile::tempdir().unwrap();
    let original = |name| fs::read(corpus.join("wthor").join(name)).unwrap();
    for name in ["WTH.JOU", "WTH.TRN"] {
        fs::write(folder.path().join(name), original(name)).unwrap();
    }
    let games = read(corpus.join("wthor/WTH_1985.wtb"), Variant::Othello);
    assert_eq!(write(folder.path().join("f.wtb"), &games), []);
    assert!(fs::read(folder.path().join("f.wtb")).unwrap()[4..] == original("WTH_1985.wtb")[4..]);
    assert!(fs::read(folder.path().join("WTH.JOU")).unwrap() == original("WTH.JOU"));
}

#[needs(FLANKBENCH_CORPUS)]
#[test]
fn endgame_problems_keep_their_scores() {
    let corpus = corpus();
    let path = corpus.join("ffo/fforum-40-59.obf");
    let problems = read(&path, Variant::Othello);
    let best: Vec<_> = problems.iter().map(|problem| problem.move_scores[0].score).collect();
    assert_eq!(best, [38, 0, 6, -12, -14, 6, -8, 4, 28, 16, 10, 6, 0, -2, -2, 0, 2, -10, 4, 64]);
    assert_eq!(
        String::from_utf8(bytes_of(&problems, "obf")).unwrap().trim(),
        fs::read_to_string(path).unwrap().trim()
    );
}
