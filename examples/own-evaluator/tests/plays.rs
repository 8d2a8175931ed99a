//! The example is a whole command line.

use std::process::Command;

#[test]
fn the_new_evaluator_beats_mobility_and_without_corners_plays_like_it() {
    let sprt = |player: &str| {
        let words = ["sprt", player, "mobility:depth=2", "--preset", "stronger"];
        Command::new(env!("CARGO_BIN_EXE_own-evaluator")).args(words).output().unwrap()
    };
    assert_eq!(sprt("corners:depth=2").status.code(), Some(0));
    assert!(String::from_utf8_lossy(&sprt("corners:depth=2,worth=0").stderr).contains("No game differed"));
}
