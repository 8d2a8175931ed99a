//! `check-engine`, and what only a whole run shows of an engine's life.

use crate::shell::{FLANKBENCH, Shell};

#[test]
fn a_bare_command_is_checked_under_the_protocol_that_it_speaks_and_the_given_clock() {
    for protocol in ["gtp", "nboard"] {
        let command = shell_words::join([FLANKBENCH, "engine", "greedy:depth=1", "--protocol", protocol]);
        let result =
            Shell::new().json(&format!("check-engine {} --move-time 60", shell_words::quote(&command)));
        assert!(result["player"].as_str().unwrap().starts_with(&format!("{protocol}:cmd=")), "{result}");
        assert!(result["checks"][6]["warnings"][0].as_str().unwrap().contains("0% of its time"), "{result}");
    }
}

#[test]
fn a_mistyped_spec_is_not_taken_for_a_command() {
    let shell = Shell::new();
    shell.fails("check-engine mobilty", 2, "did you mean `mobility`");
    shell.fails("check-engine gtp:cmd=./e,deep", 2, "`deep` is not key=value");
    shell.fails(r"check-engine 'C:\engines\missing.exe'", 4, r"no program `C:\engines\missing.exe`");
}

/// The first thing that this engine does is to kill flankbench.
#[test]
#[cfg(target_os = "linux")]
fn no_engine_is_left_when_we_are_killed_while_it_starts() {
    let is_alive = |id: &str| {
        std::fs::read_to_string(format!("/proc/{id}/stat")).is_ok_and(|stat| !stat.contains(") Z "))
    };
    for _ in 0..20 {
        let shell = Shell::new();
        shell.write("engine.sh", "trap '' INT TERM HUP; echo $$ >>ids; kill -s KILL $PPID; exec sleep 60");
        let mut run = shell.spawn("match 'gtp:cmd=sh engine.sh' random --pairs 1");
        assert_eq!(run.wait().unwrap().code(), None);
        crate::shell::wait_until(|| !shell.read("ids").split_whitespace().any(is_alive));
    }
}
