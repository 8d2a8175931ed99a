//! Nothing that an engine starts outlives its player.

use std::{fs, thread, time::Duration};

use flankbench_protocols::Protocol;

use crate::{ask, entrant, game, mock::script};

fn is_alive(process: &str) -> bool {
    fs::read_to_string(format!("/proc/{process}/stat")).is_ok_and(|stat| !stat.contains(") Z "))
}

#[test]
fn an_engine_that_makes_a_group_of_its_own_ends_with_its_children() {
    let folder = tempfile::tempdir().unwrap();
    let text =
        "exec setsid sh -c \"(sleep 600 & echo \\$! >id); while read word; do printf '=\\n\\n'; done\"";
    let player = entrant(&script(Protocol::Gtp, text).with("dir", folder.path().display())).start().unwrap();
    let orphan = fs::read_to_string(folder.path().join("id")).unwrap();
    assert!(is_alive(orphan.trim()));
    drop(player);
    assert_all_end(&orphan);
}

fn assert_all_end(ids: &str) {
    let gone = (0..500).any(|_| {
        thread::sleep(Duration::from_millis(10));
        !ids.lines().any(is_alive)
    });
    assert!(gone, "{ids}");
}

#[test]
fn children_end_with_the_engine_even_if_they_left_its_group_and_even_if_it_crashed() {
    let text = "trap '' TERM HUP; echo $$ >>ids; sleep 600 & echo $! >>ids; setsid sleep 600 & echo $! >>ids
                while read word rest; do [ $word = genmove ] && exit 1; printf '=\\n\\n'; done";
    for crashes in [false, true] {
        let folder = tempfile::tempdir().unwrap();
        let mut player =
            entrant(&script(Protocol::Gtp, text).with("dir", folder.path().display())).start().unwrap();
        let ids = fs::read_to_string(folder.path().join("ids")).unwrap();
        assert_eq!(ids.lines().filter(|id| is_alive(id)).count(), 3);
        if crashes {
            ask(&mut *player, &game("f5"), None).unwrap_err();
        } else {
            drop(player);
        }
        assert_all_end(&ids);
    }
}
