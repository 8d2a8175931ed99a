//! The `flankbench` command. Each of its commands parses, calls one function of this crate and prints.

use std::{
    ffi::OsString,
    process::ExitCode,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    time::Duration,
};

use clap::{
    ArgMatches, CommandFactory, FromArgMatches, Parser,
    error::{ContextKind, ContextValue, ErrorKind},
};
use flankbench_job::{Cluster, Error, Result, Workers};
use flankbench_players::Kind;

use crate::{Context, Exit, catalog::Entry, commands::Command, help, options::Globals, progress};

/// How long work may take to wind up after Ctrl-C. What it has saved survives any end.
const WINDING_UP: Duration = Duration::from_secs(3);

/// Compares Othello engines, tests them for regressions and makes training data
#[derive(Parser)]
#[command(name = "flankbench", version, max_term_width = 110)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    globals: Globals,
}

/// Runs the command line of this process, with more `kinds` of player beside the built-in ones.
pub fn main(kinds: impl IntoIterator<Item = Kind>) -> ExitCode {
    run(std::env::args_os(), kinds).into()
}

/// Runs a command line, whose first word is the program's name, and gives its exit code. It takes
/// over Ctrl-C, which then ends the process.
pub fn run(words: impl IntoIterator<Item = OsString>, kinds: impl IntoIterator<Item = Kind>) -> u8 {
    run_with_cluster(words, kinds, |_, _| {
        Err(Error::bad_input(
            "--cluster needs the flankbench command of the Python package; install it with `pip install '.[cluster]'` in the source folder",
        ))
    })
}

/// The same for the Python package, whose `connect` reaches the address of `--cluster`.
pub fn run_with_cluster(
    words: impl IntoIterator<Item = OsString>,
    kinds: impl IntoIterator<Item = Kind>,
    connect: impl FnOnce(&str, &Workers) -> Result<Arc<dyn Cluster>>,
) -> u8 {
    let parsed = parse(&Vec::from_iter(words));
    let (Arguments { command, globals }, matches) =
        match parsed.and_then(|matches| Ok((Arguments::from_arg_matches(&matches)?, matches))) {
            Ok(arguments) => arguments,
            Err(error) => {
                _ = error.print();
                return if error.use_stderr() { Exit::BadInput } else { Exit::Done } as u8;
            }
        };
    let run = || {
        let mut context = Context::new(globals, Entry::of(&matches), kinds)?;
        stop_on_signal(context.workers.stop.clone());
        if let Some(address) = &context.globals.cluster {
            context.runner.cluster = Some(connect(address, &context.workers)?);
        }
        let exit = command.run(&context)?;
        Ok(if context.workers.check().is_err() { Exit::Interrupted } else { exit })
    };
    let ended = run();
    progress::say_the_rest();
    ended.unwrap_or_else(|error| Exit::report(&error)) as u8
}

pub fn parser() -> clap::Command {
    Arguments::command()
}

/// Only a command line that asks for help pays for laying it out.
fn parse(words: &[OsString]) -> clap::error::Result<ArgMatches> {
    parser().try_get_matches_from(words).or_else(|error| match error.kind() {
        ErrorKind::DisplayHelp | ErrorKind::DisplayHelpOnMissingArgumentOrSubcommand => {
            help::described(parser()).try_get_matches_from(words)
        }
        ErrorKind::UnknownArgument => Err(with_tip(error, words)),
        _ => Err(error),
    })
}

/// Puts a better tip in the place of the parser's, where a word has come from another tool or a spec has fallen apart.
fn with_tip(mut error: clap::Error, words: &[OsString]) -> clap::Error {
    let unknown = error.get(ContextKind::InvalidArg).map(ToString::to_string).unwrap_or_default();
    let has_command = words.iter().any(|word| word.to_string_lossy().contains("cmd="));
    let tip = match &*unknown {
        "--games" | "--rounds" => "where players meet, --pairs sets the length: a pair is two games",
        "--concurrency" => "--threads sets how many games are played at once",
        word if has_command && !word.starts_with('-') => "put quotes around a player that has a blank in it",
        _ => return error,
    };
    error.remove(ContextKind::SuggestedArg);
    error.insert(ContextKind::Suggested, ContextValue::StyledStrs(vec![tip.into()]));
    error
}

fn stop_on_signal(stop: Arc<AtomicBool>) {
    // Without a handler, Ctrl-C still ends the process.
    _ = ctrlc::set_handler(move || {
        stop.store(true, Ordering::Relaxed);
        std::thread::sleep(WINDING_UP);
        std::process::exit(Exit::Interrupted as i32);
    });
}
