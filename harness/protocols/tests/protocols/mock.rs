//! Mock engines. This test binary starts itself again, and serves a built-in player through a filter
//! that spoils its moves.

use std::{
    env, fs,
    io::{self, Write},
    process::exit,
    thread::sleep,
    time::Duration,
};

use flankbench_players::PlayerSpec;
use flankbench_protocols::Protocol;

/// The player behind every mock.
pub const SERVED: &str = "positional:depth=2,ties=first";

/// A mock with a flaw. It has the flaw for as long as the file in `MOCK_ONCE` does not exist, which it
/// makes, and always if there is no such variable.
pub fn mock(protocol: Protocol, flaw: &str) -> PlayerSpec {
    let program = env::current_exe().unwrap();
    let command = shell_words::join([
        program.to_str().unwrap(),
        "--exact",
        "mock::engine",
        "--ignored",
        "--nocapture",
        "-q",
    ]);
    format!("{protocol}:env=MOCK={protocol} {flaw},name=mock")
        .parse::<PlayerSpec>()
        .unwrap()
        .with("cmd", command)
}

pub fn with_option(spec: &PlayerSpec, option: &str) -> PlayerSpec {
    format!("{spec},{option}").parse().unwrap()
}

/// An engine that is a shell script.
pub fn script(protocol: Protocol, text: &str) -> PlayerSpec {
    protocol
        .name()
        .parse::<PlayerSpec>()
        .unwrap()
        .with("cmd", shell_words::join(["sh", "-c", text]))
        .with("name", "script")
}

#[test]
#[ignore = "not a test: the mock's main"]
fn engine() {
    let Ok(setting) = env::var("MOCK") else { return };
    let (protocol, flaw) = setting.split_once(' ').unwrap();
    let is_cured = env::var("MOCK_ONCE").is_ok_and(|path| fs::File::create_new(path).is_err());
    let filter = Filter {
        protocol: protocol.parse().unwrap(),
        flaw: if is_cured { "none" } else { flaw }.into(),
        moves: 0,
    };
    println!();
    if flaw == "loads slowly" {
        sleep(Duration::from_millis(1500));
    }
    crate::server(SERVED).serve(filter.protocol, io::stdin(), filter).unwrap();
    exit(0);
}

struct Filter {
    protocol: Protocol,
    flaw: String,
    moves: u32,
}

impl Write for Filter {
    fn write(&mut self, reply: &[u8]) -> io::Result<usize> {
        let text = String::from_utf8_lossy(reply);
        let is_move = text.contains("===") || matches!(reply, [b'=', b' ', b'A'..=b'J', b'1'..=b'9', ..]);
        if is_move {
            self.spoil(&text)?
        } else {
            io::stdout().write_all(reply)?
        }
        Ok(reply.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        io::stdout().flush()
    }
}

impl Filter {
    fn spoil(&mut self, reply: &str) -> io::Result<()> {
        let (mark, end) = if self.protocol == Protocol::Gtp { ("= ", "\n\n") } else { ("=== ", "\n") };
        let say = |bytes: &[u8]| io::stdout().write_all(bytes).and_then(|()| io::stdout().flush());
        self.moves += 1;
        match self.flaw.as_str() {
            "crashes" => {
                eprintln!("out of cheese");
                exit(3);
            }
            "dies in a reply" => {
                say(mark.as_bytes())?;
                exit(3);
            }
            "dies after a move" => {
                say(reply.as_bytes())?;
                exit(0);
            }
            "dies at move 45" if self.moves == 45 => exit(3),
            "hangs" => sleep(Duration::from_secs(600)),
            "is late" => sleep(Duration::from_millis(1500)),
            "floods its output" => loop {
                say(&b"# thinking\n".repeat(1000))?;
            },
            "writes an endless line" => loop {
                say(&[b'x'; 4096])?;
            },
            "floods its errors" => io::stderr().write_all(&b"\xff\xfe thinking\n".repeat(100_000))?,
            "writes an endless error" => io::stderr().write_all(&vec![b'x'; 4 << 20])?,
            "writes invalid UTF-8" => return say(&[mark.as_bytes(), b"\xff\xfe", end.as_bytes()].concat()),
            "uses CRLF and lower case" => return say(reply.to_lowercase().replace('\n', "\r\n").as_bytes()),
            flaw if flaw.starts_with("says ") => return say([mark, &flaw[5..], end].concat().as_bytes()),
            _ => {}
        }
        say(reply.as_bytes())
    }
}
