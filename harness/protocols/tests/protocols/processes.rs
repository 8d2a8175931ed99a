//! Nothing that an engine starts outlives its player.

use std::{fs, thread, time::Duration};

use flankbench_protocols::Protocol;

use crate::{ask, entrant, game, mock::script};

fn is_alive(process: &str) -> bool {
    fs::read_to_string(format!("/proc/{process}/stat")).is_ok_and(|stat| !stat.contains(") Z "))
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
        let gone = (0..500).any(|_| {
            thread::sleep(Duration::from_millis(10));
            !ids.lines().any(is_alive)
        });
        assert!(gone, "{ids}");
    }
}
