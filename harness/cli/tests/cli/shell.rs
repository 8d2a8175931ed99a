//! A scratch folder in which to run the binary.

use std::{
    env, fs,
    path::{Path, PathBuf},
    process::{Child, Command, Stdio},
    time::{Duration, Instant},
};

use serde_json::Value;

/// The binary under test.
pub const FLANKBENCH: &str = env!("CARGO_BIN_EXE_flankbench");

pub struct Shell(tempfile::TempDir);

#[derive(Debug)]
pub struct Output {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Shell {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
    }

    /// `flankbench` with the words of `line`, which may be quoted as in a shell.
    pub fn command(&self, line: &str) -> Command {
        let mut command = Command::new(FLANKBENCH);
        command.args(shell_words::split(line).unwrap()).current_dir(self.0.path()).stdin(Stdio::null());
        command
    }

    pub fn run(&self, line: &str) -> Output {
        self.run_with_input(line, "")
    }

    pub fn run_with_input(&self, line: &str, input: impl Into<Vec<u8>>) -> Output {
        let mut command = assert_cmd::Command::from_std(self.command(line));
        let output = command.write_stdin(input).timeout(Duration::from_secs(300)).output().unwrap();
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        Output { code: output.status.code(), stdout: text(&output.stdout), stderr: text(&output.stderr) }
    }

    /// The JSON of a command that ends with `code`.
    #[track_caller]
    pub fn json_with_code(&self, line: &str, code: i32) -> Value {
        let output = self.run(&format!("--json {line}"));
        assert_eq!(output.code, Some(code), "{line}: {output:?}");
        serde_json::from_str(&output.stdout).unwrap_or_else(|error| panic!("{line}: {error}: {output:?}"))
    }

    #[track_caller]
    pub fn json(&self, line: &str) -> Value {
        self.json_with_code(line, 0)
    }

    /// Checks that a command ends with `code`, no result, and a message that holds `cause`.
    #[track_caller]
    pub fn fails(&self, line: &str, code: i32, cause: &str) {
        let output = self.run(line);
        assert!(
            output.code == Some(code) && output.stdout.is_empty() && output.stderr.contains(cause),
            "{line}: {output:?}"
        );
    }

    /// Starts a command whose output nobody reads.
    pub fn spawn(&self, line: &str) -> Child {
        self.command(line).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap()
    }
}

/// Waits until `holds`, and panics if that takes a minute.
#[track_caller]
pub fn wait_until(mut holds: impl FnMut() -> bool) {
    let began = Instant::now();
    while !holds() {
        assert!(began.elapsed() < Duration::from_secs(60), "it never happened");
        std::thread::sleep(Duration::from_millis(1));
    }
}

/// Presses Ctrl-C.
#[cfg(unix)]
pub fn interrupt(child: &Child) {
    assert!(
        Command::new("sh").args(["-c", "kill -INT $0", &child.id().to_string()]).status().unwrap().success()
    );
}

/// A file of the project, quoted for a command line.
pub fn project_file(name: &str) -> String {
    quoted(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(name))
}

/// A file of other people's data, quoted for a command line. The test needs `FLANKBENCH_CORPUS`.
pub fn corpus_file(name: &str) -> String {
    quoted(&Path::new(&env::var("FLANKBENCH_CORPUS").unwrap()).join(name))
}

/// GRhino as a player, quoted for a command line. The test needs `FLANKBENCH_RHINO`.
pub fn rhino(options: &str) -> String {
    let spec = format!("gtp:cmd={} {options}", env::var("FLANKBENCH_RHINO").unwrap());
    shell_words::quote(&spec).into_owned()
}

pub fn quoted(path: &Path) -> String {
    shell_words::quote(&path.to_string_lossy()).into_owned()
}
