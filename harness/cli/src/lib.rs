//! The `flankbench` command line, as a library, so that a crate of your own can add players to it.
//!
//! A command parses its arguments, calls one function of another crate and prints. This crate may
//! depend on all the others but the Python package.
//!
//! ```no_run
//! use flankbench::{
//!     board::{Bits, Kernel, Position},
//!     players::{Evaluator, Kind, Value},
//! };
//!
//! struct Modest;
//!
//! impl Evaluator for Modest {
//!     fn evaluate<K: Kernel>(&self, position: &Position<K>) -> Value {
//!         -position.mover().count()
//!     }
//! }
//!
//! fn main() -> std::process::ExitCode {
//!     flankbench::main([Kind::evaluator("modest", "Keeps few discs", |_| Ok(Modest))])
//! }
//! ```

mod cluster;
mod commands;
mod context;
mod exit;
mod grid;
mod progress;

use std::{
    ffi::OsString,
    process::ExitCode,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    time::Duration,
};

use clap::{CommandFactory, FromArgMatches, Parser};
pub use cluster::Cluster;
use commands::Command;
use context::{Context, Globals};
use exit::Exit;
use flankbench_arena::{Result, Workers};
pub use flankbench_board as board;
pub use flankbench_players as players;
use flankbench_players::{Kind, Registry};

/// How long work may take to wind up after Ctrl-C. What it has saved survives any end.
const WINDING_UP: Duration = Duration::from_secs(3);

/// Measures Othello engines: compares strategies, regression-tests strength and generates training data
#[derive(Parser)]
#[command(name = "flankbench", version, after_help = "Start with `flankbench run`.", max_term_width = 110)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    globals: Globals,
}

/// Every kind of player that comes with flankbench. Waits for outside engines end once `stop` is set.
pub fn registry(stop: &Arc<AtomicBool>) -> Registry {
    let stop = stop.clone();
    let outside = flankbench_protocols::kinds_stopped_by(move || stop.load(Ordering::Relaxed));
    outside.into_iter().fold(
        Registry::built_in().with(flankbench_pattern::kind()).with(flankbench_neural::onnx()),
        Registry::with,
    )
}

/// Runs the command line of this process, with more `kinds` of player beside the built-in ones.
pub fn main(kinds: impl IntoIterator<Item = Kind>) -> ExitCode {
    run(std::env::args_os(), kinds).into()
}

/// Runs a command line, whose first word is the program's name, and gives its exit code. It takes
/// over Ctrl-C, which then ends the process.
pub fn run(words: impl IntoIterator<Item = OsString>, kinds: impl IntoIterator<Item = Kind>) -> u8 {
    run_with_cluster(words, kinds, cluster::needs_python)
}

/// The same for the Python package, whose `connect` reaches the address of `--cluster`.
#[doc(hidden)]
pub fn run_with_cluster(
    words: impl IntoIterator<Item = OsString>,
    kinds: impl IntoIterator<Item = Kind>,
    connect: impl FnOnce(&str, &Workers) -> Result<Box<dyn Cluster>>,
) -> u8 {
    let parsed = Arguments::command().try_get_matches_from(words);
    let (Arguments { command, globals }, matches) =
        match parsed.and_then(|matches| Ok((Arguments::from_arg_matches(&matches)?, matches))) {
            Ok(arguments) => arguments,
            Err(error) => {
                _ = error.print();
                return if error.use_stderr() { Exit::BadInput } else { Exit::Done } as u8;
            }
        };
    let mut context = Context::new(globals, kinds);
    stop_on_signal(context.workers.stop.clone());
    let run = || {
        if let Some(address) = &context.globals.cluster {
            cluster::check_command(matches.subcommand_name().unwrap_or_default())?;
            context.cluster = Some(connect(address, &context.workers)?);
        }
        command.run(&context)
    };
    run().unwrap_or_else(|error| Exit::report(&error)) as u8
}

fn stop_on_signal(stop: Arc<AtomicBool>) {
    // Without a handler, Ctrl-C still ends the process.
    _ = ctrlc::set_handler(move || {
        stop.store(true, Ordering::Relaxed);
        std::thread::sleep(WINDING_UP);
        std::process::exit(Exit::Interrupted as i32);
    });
}
