//! The options of an outside engine.

use std::{path::PathBuf, process::Command, sync::Arc, time::Duration};

use flankbench_board::Rules;
use flankbench_players::{Kind, Options, SpecError, TimeLeft};

use super::{
    dialect::Dialect,
    findings::Findings,
    program::{Program, from_home},
};
use crate::{Protocol, protocol::MOST_SECONDS};

pub(super) struct Settings {
    pub protocol: Protocol,
    pub name: String,
    pub rules: Rules,
    pub program: Program,
    environment: Vec<(String, String)>,
    pub setup: Vec<String>,
    pub depth: Option<u32>,
    /// Its clock at the start of a game.
    pub time: Option<TimeLeft>,
    /// These three are `None` where the user leaves them to us.
    pub dialect: Option<Dialect>,
    pub tell_time: Option<TellTime>,
    pub send_passes: Option<bool>,
    pub log: Option<PathBuf>,
    pub startup: Duration,
    pub timeout: Duration,
    pub stopped: Arc<dyn Fn() -> bool + Send + Sync>,
    pub findings: Findings,
}

/// How exactly an engine is told its time.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum TellTime {
    No,
    Seconds,
    Fractions,
}

const TELL_TIME: [(&str, Option<TellTime>); 4] = [
    ("auto", None),
    ("no", Some(TellTime::No)),
    ("seconds", Some(TellTime::Seconds)),
    ("fractions", Some(TellTime::Fractions)),
];
const PASSES: [(&str, Option<bool>); 3] = [("auto", None), ("yes", Some(true)), ("no", Some(false))];

impl Settings {
    pub fn declare_options(kind: Kind, protocol: Protocol) -> Kind {
        let kind = kind
            .option("cmd", None, "The program and its arguments, quoted as for a shell but run without one")
            .repeating_option("arg", "One more argument, exactly as it stands")
            .option("dir", None, "The folder in which it runs, and in which the program is looked for first")
            .repeating_option("env", "An environment variable, as NAME=VALUE")
            .repeating_option("setup", "A command to send whenever the engine has started")
            .option("startup", Some("60"), "Seconds that it may take to start")
            .option("timeout", Some("120"), "Seconds that it may take to answer when no clock runs")
            .option(
                "dialect",
                Some("auto"),
                "Whose habits it has, such as `edax` or `standard`; `auto` goes by its name",
            )
            .option(
                "tell_time",
                Some("auto"),
                "How it is told of its clock: `seconds`, `fractions`, `no` or `auto`",
            )
            .option("log", None, "A file to which every line to and from it is added");
        match protocol {
            Protocol::Gtp => kind.option(
                "passes",
                Some("auto"),
                "Whether passes are sent: `yes`, `no`, or `auto` for once it turns out to need them",
            ),
            Protocol::NBoard => kind.option("depth", None, "The depth to set; the engine's own by default"),
        }
    }

    pub fn new(
        protocol: Protocol,
        options: &Options,
        stopped: Arc<dyn Fn() -> bool + Send + Sync>,
    ) -> Result<Self, SpecError> {
        let path = |text: &str| {
            let here = options.setup().folder.join(text);
            from_home(text).filter(|_| !here.exists()).unwrap_or(here)
        };
        let folder = path(options.text("dir").unwrap_or("."));
        let mut program = Program::parse(options.text("cmd").unwrap_or_default(), &folder)
            .map_err(|cause| options.error(format!("cmd= {cause}")))?;
        program.arguments.extend(every(options, "arg").map(str::to_owned));
        let seconds = |key| options.number(key, 0.001..=MOST_SECONDS).map(Duration::from_secs_f64);
        Ok(Self {
            protocol,
            name: options.spec().name(),
            rules: options.setup().rules,
            program,
            environment: every(options, "env")
                .map(|pair| variable(pair, options))
                .collect::<Result<_, _>>()?,
            setup: every(options, "setup")
                .map(|line| one_command(line, options))
                .collect::<Result<_, _>>()?,
            depth: options.optional("depth", 1..=60)?,
            time: options.time()?,
            dialect: one_of(options, "dialect", &Dialect::CHOICES)?,
            tell_time: one_of(options, "tell_time", &TELL_TIME)?,
            send_passes: one_of(options, "passes", &PASSES)?,
            log: match options.text("log").map(path) {
                Some(file) if !super::log::may_add_to(&file) => {
                    return Err(
                        options.error(format!("log= names {}, which holds something else", file.display()))
                    );
                }
                file => file,
            },
            startup: seconds("startup")?,
            timeout: seconds("timeout")?,
            stopped,
            findings: Findings::default(),
        })
    }

    pub fn command(&self) -> Command {
        let mut command = self.program.command();
        command.envs(self.environment.iter().cloned());
        command
    }

    /// Whether this is an NBoard engine that is never sent `set depth`.
    pub fn lacks_depth(&self) -> bool {
        let is_in_setup = self.setup.iter().any(|line| line.split_whitespace().take(2).eq(["set", "depth"]));
        self.protocol == Protocol::NBoard && self.depth.is_none() && !is_in_setup
    }
}

fn one_of<T: Copy>(
    options: &Options,
    key: &str,
    choices: &[(&str, Option<T>)],
) -> Result<Option<T>, SpecError> {
    let Some(text) = options.text(key) else { return Ok(None) };
    let chosen = choices.iter().find(|(word, _)| word.eq_ignore_ascii_case(text));
    chosen.map(|&(_, value)| value).ok_or_else(|| {
        let words: Vec<_> = choices.iter().map(|&(word, _)| word).collect();
        options.error(format!("{key} must be one of {}, not `{text}`", words.join(", ")))
    })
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
