//! Who beat whom.

use flankbench_board::Color;
use flankbench_formats::{End, GameResult, Input, ReadOptions, Result, Results, ResultsPgn};

use crate::samples::*;

fn table(name: &str, first_is: Option<Color>) -> Result<Vec<GameResult>> {
    let mut options = ReadOptions::default();
    options.first_is = first_is;
    Results::open(path(&format!("inputs/results/{name}")), options)?.collect()
}

fn results(bytes: impl AsRef<[u8]>) -> Result<Vec<GameResult>> {
    Results::new(Input::from_bytes("f", bytes), ReadOptions::default())?.collect()
}

fn points(results: &[GameResult]) -> Vec<(&str, &str, f64)> {
    results.iter().map(|game| (game.black.as_str(), game.white.as_str(), game.outcome.points())).collect()
}

#[test]
fn untidy_tables_hold_the_games_of_the_clean_one() {
    let clean = table("clean.csv", None).unwrap();
    assert_eq!(clean.len(), 18);
    assert_eq!(
        points(&clean[3..7]),
        [("Süd", "Nord", 0.5), ("Nord", "Süd", 0.0), ("Süd", "Nord", 1.0), ("Süd", "Ost, v2", 1.0)]
    );
    for name in ["excel-europe.csv", "tabs.tsv", "disc-counts.csv"] {
        let saved = table(name, None).unwrap();
        assert_eq!(points(&saved), points(&clean), "{name}");
        let margin = |game: &GameResult| game.outcome.margin;
        assert!(
            saved
                .iter()
                .zip(&clean)
                .all(|(saved, clean)| margin(saved) == margin(clean).filter(|_| name != "tabs.tsv"))
        );
    }
}

#[test]
fn lopsided_tables_are_read_as_they_are() {
    let sweep = table("sweep.csv", None).unwrap();
    assert_eq!(sweep.len(), 20);
    assert!(points(&sweep).iter().all(|&(black, _, points)| points == f64::from(black == "new")));
    assert_eq!(points(&table("two-groups.csv", None).unwrap())[2..4], [("a", "b", 1.0), ("c", "d", 1.0)]);
}

#[test]
fn a_result_that_became_a_date_is_refused_as_such() {
    let error = table("bad-date.csv", None).unwrap_err().to_string();
    assert!(error.contains("line 3: `result` is `01-Jan`") && error.contains("into a date"), "{error}");
    for date in ["1/1/2000", "2000-01-01", "Jan-00", "36526"] {
        assert!(
            results(format!("black,white,result\na,b,{date}")).unwrap_err().cause().contains("date"),
            "{date}"
        );
    }
}

#[test]
fn a_white_first_table_needs_the_option() {
    assert!(table("bad-white-first.csv", None).unwrap_err().cause().contains("`--first-is white`"));
    assert_eq!(points(&table("bad-white-first.csv", Some(Color::White)).unwrap())[0], ("b", "a", 0.0));
    assert_eq!(points(&table("bad-white-first.csv", Some(Color::Black)).unwrap())[0], ("b", "a", 1.0));
    // A score is Black's wherever its column stands.
    assert_eq!(points(&results("white,black,score\na,b,4").unwrap()), [("b", "a", 1.0)]);
}

#[test]
fn points_in_the_score_column_and_missing_cells_are_refused() {
    for row in ["a,b,0.5", "a,b,", "a,,4", "a,b,500"] {
        assert_eq!(
            results(format!("black,white,score\n{row}")).unwrap_err().place().line(),
            Some(2),
            "{row}"
        );
    }
    assert!(results("f5d6\n").unwrap_err().cause().contains("holds no results"));
}

#[test]
fn odd_names_come_back_from_the_pgn_for_rating_programs() {
    let games = table("odd-names.csv", None).unwrap();
    assert_eq!(points(&games)[1..3], [("<script>x()</script>", "=1+1", 1.0), ("a]b \"c\"", "=1+1", 1.0)]);
    let folder = tempfile::tempdir().unwrap();
    let mut pgn = ResultsPgn::create(folder.path().join("r.pgn")).unwrap();
    games.iter().for_each(|game| pgn.write(game).unwrap());
    pgn.finish().unwrap();
    let text = std::fs::read_to_string(folder.path().join("r.pgn")).unwrap();
    assert_eq!(points(&results(&text).unwrap()), points(&games));
    let from_chess = text.replace("[FirstIs \"White\"]", "");
    assert!(results(from_chess).unwrap_err().cause().contains("ambiguous"));
}

#[test]
fn every_format_with_names_gives_the_same_results() {
    let mut games = three_games();
    games[0].pair = Some(4);
    let expected = results(bytes_of(&games, "jsonl")).unwrap();
    assert_eq!(points(&expected), [("Ann", "Süd", 1.0), ("Süd", "Ann", 0.5)]);
    assert_ne!(expected[0].moves_hash, expected[1].moves_hash);
    for extension in ["ggf", "pgn", "csv"] {
        let read = results(bytes_of(&games, extension)).unwrap();
        assert_eq!(points(&read), points(&expected));
        assert_eq!((read[0].moves_hash, read[0].end), (expected[0].moves_hash, Some(End::Normal)));
        assert_eq!(read[0].pair, (extension == "csv").then_some(4));
    }
}

#[test]
fn counts_must_add_up_to_the_games() {
    let header = "black,white,games,wins,losses,level";
    assert_eq!(
        results(format!("{header}\na,b,5,3,2,0")).unwrap().iter().map(|game| game.count).collect::<Vec<_>>(),
        [3, 2]
    );
    assert!(results(format!("{header}\na,b,6,3,2,1")).unwrap_err().cause().contains("not 5, the sum"));
}

#[test]
fn names_that_look_alike_are_one_player() {
    let games = results("black,white,score\nSüd 2,a,2\nSu\u{308}d\u{a0}2,a,2").unwrap();
    assert_eq!(games[0].black, games[1].black);
}

#[test]
fn an_opening_has_one_identity_in_every_file() {
    let opening = |text: &str| results(text).unwrap()[0].opening_hash;
    let in_table = |cell: &str| opening(&format!("black,white,score,opening\na,b,-2,{cell}"));
    let in_pgn = |tag: &str| opening(&format!("[Black \"a\"][White \"b\"][Opening \"{tag}\"] f5 d6 c3 1-0"));
    let expected = in_table("f5d6");
    assert!(expected.is_some());
    let board = flankbench_board::Board::parse("f5d6", Default::default()).unwrap();
    let json = |fields: &str| opening(&format!(r#"{{"black":"a","white":"b","score":2,{fields}}}"#));
    let same = [
        in_table("F5 D6"),
        in_table("e6f4"),
        in_table(&board.to_string()),
        in_pgn("f5d6"),
        json(r#""moves":"f5d6c3","opening_moves":2"#),
        json(&format!(r#""moves":"c3","start":"{board}""#)),
    ];
    assert_eq!(same, [expected; 6]);
    assert_ne!(in_table("f5f6"), expected);
    assert!(in_table("Tiger").is_some() && in_table("Tiger") == in_pgn("tiger"));
    assert_eq!([in_table(""), in_table("start"), json(r#""moves":"f5d6""#)], [None; 3]);
}
