//! Files as people save them give the result of the clean file.

use flankbench_board::{Rules, Variant};
use flankbench_formats::{Reader, Results};

use crate::samples::*;

#[test]
fn untidy_openings_are_the_same_five() {
    let clean = std::fs::read_to_string(path("inputs/openings/clean.txt")).unwrap();
    for name in ["clean", "notepad", "utf16", "spaced", "numbered", "pass-written", "pass-as-pa"] {
        let records = read(path(&format!("inputs/openings/{name}.txt")), Variant::Othello);
        assert_eq!(transcripts(&records), clean.lines().collect::<Vec<_>>(), "{name}");
        let passes: Vec<_> = records.iter().map(|record| record.has_pass()).collect();
        assert_eq!(passes, [false, false, false, false, true]);
    }
}

#[test]
fn an_illegal_opening_is_named_by_line_and_move() {
    let mut reader = Reader::open(path("inputs/openings/bad-illegal-move.txt"), Variant::Othello).unwrap();
    let error = reader.find_map(Result::err).unwrap().to_string();
    assert!(error.contains("bad-illegal-move.txt line 3: move 5 (a1) is not legal"), "{error}");
}

#[test]
fn a_finished_opening_can_be_refused_by_its_line() {
    let records = read(path("inputs/openings/bad-game-over.txt"), Variant::Othello);
    assert_eq!(records.iter().find(|record| record.is_finished()).unwrap().place.line(), Some(2));
}

#[test]
fn every_text_format_reads_the_same_in_any_encoding_under_a_title() {
    for extension in EXTENSIONS.into_iter().filter(|&extension| extension != "wtb") {
        let clean = String::from_utf8(bytes_of(&three_games(), extension)).unwrap();
        let windows = format!("# saved by hand\n\n{clean}\n\n").replace('\n', "\r\n");
        let saved = [
            format!("\u{feff}{windows}").into_bytes(),
            windows.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            format!("\u{feff}{windows}").encode_utf16().flat_map(u16::to_be_bytes).collect(),
            clean.trim_end().replace('\n', "\r").chars().map(|c| c as u8).collect(),
            format!("```\n{clean}```\n").into_bytes(),
            format!("Club night\n{clean}").into_bytes(),
        ];
        for (index, bytes) in saved.iter().enumerate() {
            let expected = placeless(parse(&clean).unwrap());
            assert_eq!(parse(bytes).map(placeless), Ok(expected), "{extension} {index}");
        }
    }
}

#[test]
fn games_csv_survives_a_spreadsheet() {
    let clean =
        format!("game,pair,black,white,opening,moves,score,end\n0,0,'=1+1,\"a, b\",d3,{WIPEOUT},64,normal");
    let saved = format!(
        "My run;;;;;;;;\r\n;;;;;;;;\r\nEnd;Score;White;Black;Note;Moves;Opening;Pair;Game\r\n\
         Normal;64,00;a, b;=1+1;nice;{};D3;0,00;0\r\n;;;;;;;;\r\n",
        WIPEOUT.to_uppercase()
    );
    assert_eq!(placeless(parse(saved).unwrap()), placeless(parse(clean).unwrap()));
}

#[test]
fn a_run_folder_is_read_under_the_rules_of_its_manifest() {
    let folder = tempfile::tempdir().unwrap();
    let manifest = |text| std::fs::write(folder.path().join("manifest.json"), text).unwrap();
    write(folder.path().join("games.csv"), &[record(LEVEL, "a", "b")]);
    let points =
        || Results::open(&folder, Rules::default()).unwrap().next().unwrap().unwrap().outcome.points();
    assert_eq!(points(), 0.5);
    manifest(r#"{"experiment": {"variant": "othello", "half_disc": true}}"#);
    assert_eq!(points(), 1.0);
    assert_eq!(read(&folder, Variant::Six)[0].rules(), Rules::new(Variant::Othello, true));
    manifest("{");
    assert!(Reader::open(&folder, Variant::Othello).err().unwrap().to_string().contains("manifest.json"));
}
