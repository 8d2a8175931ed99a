//! Any path and any argument reach the engine.

use std::{fs, os::unix::fs::symlink};

use flankbench_players::{PlayerSpec, Setup};
use flankbench_protocols::{Protocol, find_spec};

use crate::{PROTOCOLS, mock::script, registry};

/// Writes down its arguments, and agrees to everything.
const ENGINE: &str = r#"printf '[%s]' "$@" >heard; while read -r line; do printf '=\n\n'; done"#;

#[test]
fn a_command_works_as_people_type_it_and_after_it_has_been_printed() {
    let folder = tempfile::tempdir().unwrap();
    for path in ["my dir/e", "a,b/e", "o'neil  x/e", r"bin\tools/e", "my engine"] {
        let path = folder.path().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        symlink("/bin/sh", path).unwrap();
    }
    fs::write(folder.path().join("go"), ENGINE).unwrap();
    let mut setup = Setup::default();
    setup.folder = folder.path().into();
    for (options, heard) in [
        (r#"cmd="./my dir/e",arg=go"#, "[]"),
        ("cmd=./my dir/e go -x", "[-x]"),
        (r#"cmd="./my dir/e" go "a b" 'c,d=1'"#, "[a b][c,d=1]"),
        (r"cmd=./my\ dir/e go a\ b", "[a b]"),
        (r#"cmd="./a,b/e" go"#, "[]"),
        ("cmd=./o'neil  x/e go 'a b'", "[a b]"),
        (r"cmd=./bin\tools/e go C:\nets\a.bin", r"[C:\nets\a.bin]"),
        ("cmd=my engine go", "[]"),
        (r#"cmd="sh go --list=1,2""#, "[--list=1,2]"),
        (r#"cmd=sh go,arg=#\ "x,arg=,arg=' a,''b'"#, r#"[#\ "x][][ a,'b]"#),
    ] {
        let spec: PlayerSpec = format!("gtp:{options}").parse().unwrap();
        assert_eq!(spec.to_string().parse().as_ref(), Ok(&spec));
        let started = registry().prepare(&spec, &setup).unwrap().start();
        assert!(started.is_ok(), "{options}: {:?}", started.err());
        assert_eq!(fs::read_to_string(folder.path().join("heard")).unwrap(), heard, "{options}");
    }
}

#[test]
fn the_protocol_of_a_bare_command_is_found() {
    let gtp = r"while read -r word rest; do [ $word = protocol_version ] && printf '= 2\n\n' || printf '? what\n\n'; done";
    let nboard = "echo hello; while read -r word rest; do [ $word = ping ] && echo pong $rest; done";
    for (protocol, text) in PROTOCOLS.into_iter().zip([gtp, nboard]) {
        let command = shell_words::join(["sh", "-c", text]);
        let spec = find_spec(&command, &false.into()).unwrap();
        assert_eq!((spec.kind(), spec.get("cmd")), (protocol.name(), Some(&*command)));
    }
    let neither = find_spec("echo usage", &false.into()).unwrap_err().to_string();
    assert!(neither.contains("`gtp:cmd=echo usage`") && neither.ends_with("\n  usage"), "{neither}");
    let mistaken = crate::entrant(&script(Protocol::NBoard, gtp)).start().err().unwrap();
    assert!(mistaken.to_string().contains("write gtp: for nboard:"), "{mistaken}");
}
