//! The options of an outside engine.

use std::{fs::File, path::PathBuf, process::Command, sync::Arc, time::Duration};

use flankbench_board::Rules;
use flankbench_players::{Kind, Options, SpecError};

use super::is_executable;
use crate::{Protocol, protocol::MOST_SECONDS};

pub(super) struct Settings {
    pub protocol: Protocol,
    pub name: String,
    pub rules: Rules,
    pub program: String,
    arguments: Vec<String>,
    pub folder: PathBuf,
    environment: Vec<(String, String)>,
    pub setup: Vec<String>,
    pub depth: Option<u32>,
    pub startup: Duration,
    pub timeout: Duration,
    pub stopped: Arc<dyn Fn() -> bool + Send + Sync>,
}

impl Settings {
    pub fn declare_options(kind: Kind, protocol: Protocol) -> Kind {
        let kind = kind
            .option("cmd", None, "The program and its arguments, quoted as for a shell but run without one")
            .option("dir", None, "The folder in which it runs, and in which the program is looked for first")
            .repeating_option("env", "An environment variable, as NAME=VALUE")
            .repeating_option("setup", "A command to send whenever the engine has started")
            .option("startup", Some("60"), "Seconds that it may take to start")
            .option("timeout", Some("120"), "Seconds that it may take to answer when no clock runs");
        match protocol {
            Protocol::Gtp => kind,
            Protocol::NBoard => kind.option("depth", None, "The depth to set; the engine's own by default"),
        }
    }

    pub fn new(
        protocol: Protocol,
        options: &Options,
        stopped: Arc<dyn Fn() -> bool + Send + Sync>,
    ) -> Result<Self, SpecError> {
        let words = shell_words::split(options.text("cmd").unwrap_or_default())
            .map_err(|cause| options.error(format!("cmd= cannot be split into words: {cause}")))?;
        let Some((program, arguments)) = words.split_first() else {
            return Err(options.error(format!("cmd= is needed, as in {protocol}:cmd=./engine --level 3")));
        };
        let folder = options.setup().folder.join(options.text("dir").unwrap_or(".")).join(".");
        let seconds = |key| options.number(key, 0.001..=MOST_SECONDS).map(Duration::from_secs_f64);
        Ok(Self {
            protocol,
            name: options.spec().name(),
            rules: options.setup().rules,
            program: program.clone(),
            arguments: arguments.to_vec(),
            folder: std::path::absolute(folder).map_err(|cause| options.error(format!("dir=: {cause}")))?,
            environment: every(options, "env")
                .map(|pair| variable(pair, options))
                .collect::<Result<_, _>>()?,
            setup: every(options, "setup")
                .map(|line| one_command(line, options))
                .collect::<Result<_, _>>()?,
            depth: options.optional("depth", 1..=60)?,
            startup: seconds("startup")?,
            timeout: seconds("timeout")?,
            stopped,
        })
    }

    /// The program, unless it is one from the `PATH`. Systems differ on whether a relative program
    /// starts from the old folder or the new, so the path is whole.
    fn local_program(&self) -> Option<PathBuf> {
        let local = self.folder.join(&self.program);
        (self.program.contains(std::path::is_separator) || is_executable(&local)).then_some(local)
    }

    /// The files that hold the engine's code, as far as its command tells. Other arguments may name
    /// files that it writes.
    pub fn code(&self) -> impl Iterator<Item = PathBuf> {
        let is_script = |word: &&String| [".py", ".sh", ".js", ".jar"].iter().any(|end| word.ends_with(end));
        let scripts = self.arguments.iter().filter(is_script).map(|script| self.folder.join(script));
        self.local_program()
            .into_iter()
            .chain(scripts)
            .filter(|path| path.is_file() && File::open(path).is_ok())
    }

    pub fn command(&self) -> Command {
        let mut command = Command::new(self.local_program().unwrap_or_else(|| self.program.clone().into()));
        command.args(&self.arguments).current_dir(&self.folder).envs(self.environment.iter().cloned());
        command
    }
}

fn every<'a>(options: &'a Options, key: &'a str) -> impl Iterator<Item = &'a str> {
    options.spec().options().filter(move |&(known, _)| known == key).map(|(_, value)| value)
}

fn variable(pair: &str, options: &Options) -> Result<(String, String), SpecError> {
    let parts = pair.split_once('=').filter(|(name, _)| !name.is_empty());
    let (name, value) =
        parts.ok_or_else(|| options.error(format!("write env=NAME=VALUE, not env={pair}")))?;
    Ok((name.into(), value.into()))
}

/// A line that is blank or a comment would get no reply, and two lines would get two.
fn one_command(line: &str, options: &Options) -> Result<String, SpecError> {
    if line.trim().is_empty() || line.trim_start().starts_with('#') || line.contains(['\n', '\r']) {
        return Err(options.error("each setup= holds one command, on one line"));
    }
    Ok(line.into())
}
