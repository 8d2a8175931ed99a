use std::fs;
use std::io::Write;

use flankbench_text::{AtomicFile, ErrorKind, write_atomically};

#[test]
fn an_abandoned_file_leaves_the_old_one_and_nothing_else() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.txt");
    write_atomically(&path, "old").unwrap();
    AtomicFile::create(&path).unwrap().write_all(b"new").unwrap();
    assert_eq!(fs::read_to_string(&path).unwrap(), "old");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[test]
fn a_new_file_has_the_permissions_of_any_other() {
    let folder = tempfile::tempdir().unwrap();
    let [ours, plain] = ["ours", "plain"].map(|name| folder.path().join(name));
    write_atomically(&ours, "").unwrap();
    fs::write(&plain, "").unwrap();
    assert_eq!(ours.metadata().unwrap().permissions(), plain.metadata().unwrap().permissions());
}

#[test]
fn a_missing_folder_is_a_fault_of_the_output() {
    let folder = tempfile::tempdir().unwrap();
    let error = write_atomically(folder.path().join("none/a.txt"), "").unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Unwritable);
    assert!(error.cause().contains("folder does not exist"));
}
