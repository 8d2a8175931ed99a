use std::fs;

use flankbench_players::Setup;
use flankbench_protocols::{Protocol, entries};

use crate::{mock::mock, registry};

#[test]
fn broken_entries_are_reported_and_the_rest_play() {
    let folder = tempfile::tempdir().unwrap();
    for (path, text) in [
        ("Ann, B/player.txt", format!("\u{feff}# mine\r\n{}\r\n", mock(Protocol::NBoard, "none"))),
        ("bo/Player.TXT", "mobility:depth=2".into()),
        ("cy/player.txt", "gtp:cmd=./missing".into()),
        ("di/player.txt", "greedy\nrandom\n".into()),
        ("ed/one.py", String::new()),
        ("ed/two.py", String::new()),
        ("flo.docx", String::new()),
        ("__MACOSX/x.py", String::new()),
        (".hidden.py", String::new()),
    ] {
        let path = folder.path().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    let found = entries(folder.path()).unwrap().try_out(&registry(), &Setup::default()).unwrap();
    assert_eq!(found.players.iter().map(|spec| spec.name()).collect::<Vec<_>>(), ["Ann, B", "bo"]);
    let wanted =
        [("cy", "there is no program"), ("di", "line 2"), ("ed", "2 programs"), ("flo.docx", "not a folder")];
    assert_eq!(found.unusable.len(), wanted.len());
    for (unusable, (name, reason)) in found.unusable.iter().zip(wanted) {
        assert!(unusable.name == name && unusable.reason.contains(reason), "{unusable}");
    }
    assert!(entries(folder.path().join("missing")).is_err());
}
