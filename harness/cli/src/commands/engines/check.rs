use std::{
    io::{self, Write},
    path::Path,
    sync::mpsc::{self, Receiver, RecvTimeoutError},
    thread,
    time::{Duration, Instant},
};

use flankbench_arena::Result;
use flankbench_players::PlayerSpec;
use flankbench_protocols::{Checkup, check_engine_with, find_spec};
use serde::Serialize;

use crate::{Context, Exit, commands::conditions::Timing, context::note};

/// The lines of the exchange that are printed. The JSON has more.
const LOG_LINES: usize = 20;
const LONGEST_SILENCE: Duration = Duration::from_secs(5);

#[derive(clap::Args)]
#[command(
    after_help = "With a clock, every move is made under it. Without one, two short clocks are tried last.\n\
                        The exit code is 0 if every check is ok, 1 if one fails, and 4 if the engine does not start."
)]
pub struct Check {
    /// The engine, such as "gtp:cmd=./engine --level 1", or just its command
    player: String,
    #[command(flatten)]
    timing: Timing,
}

#[derive(Serialize)]
struct Answer {
    player: PlayerSpec,
    #[serde(flatten)]
    checkup: Checkup,
}

impl Check {
    pub fn run(self, context: &Context) -> Result<Exit> {
        let (progress, news) = mpsc::channel();
        thread::spawn(move || break_silences(&news));
        let show = |line: &str| {
            _ = progress.send(());
            if context.globals.json { note(line) } else { _ = writeln!(io::stdout(), "{line}") }
        };
        let mut setup = context.setup();
        setup.time = self.timing.clock().map(|clock| clock.start()).transpose()?;
        let stop = &context.workers.stop;
        let player = if is_command(&self.player, context) {
            let spec = find_spec(&self.player, stop)?;
            show(&format!("It speaks {}. Its spec is {spec}", spec.kind()));
            spec
        } else {
            self.player.parse()?
        };
        let entrant = context.registry.prepare(&player, &setup)?;
        let checkup = check_engine_with(&entrant, context.variant(), stop, |check| show(&describe(check)))?;
        let exit = if checkup.started() { Exit::passed(checkup.passed()) } else { Exit::Unable };
        let answer = Answer { player, checkup };
        context.answer(&answer, || conclusion(&answer.checkup))?;
        Ok(exit)
    }
}

/// Whether the argument is a command line. A mistyped spec is not, so that its error is shown.
fn is_command(text: &str, context: &Context) -> bool {
    let is_kind =
        |word: &str| context.registry.kinds().iter().any(|kind| kind.name().eq_ignore_ascii_case(word));
    let is_word = |word: &str| word.chars().all(|c| c.is_ascii_alphanumeric() || "_-".contains(c));
    match text.split_once(':').map(|(kind, _)| kind.trim()) {
        // One letter is a drive of Windows.
        Some(kind) => !is_kind(kind) && (kind.len() == 1 || !is_word(kind)),
        None => !is_kind(text.trim()) && (Path::new(text).is_file() || !is_word(text.trim())),
    }
}

fn break_silences(news: &Receiver<()>) {
    let mut since = Instant::now();
    loop {
        match news.recv_timeout(LONGEST_SILENCE) {
            Ok(()) => since = Instant::now(),
            Err(RecvTimeoutError::Timeout) => {
                note(format!("still waiting for the engine, after {} s", since.elapsed().as_secs()));
            }
            Err(RecvTimeoutError::Disconnected) => return,
        }
    }
}

fn describe(check: &flankbench_protocols::Check) -> String {
    let mark = match (check.ok, check.tried) {
        (true, _) => "ok",
        (false, true) => "FAILED",
        (false, false) => "-",
    };
    let warnings: String =
        check.warnings.iter().map(|warning| format!("\n{:8}warning: {warning}", "")).collect();
    format!("{mark:6}  {:12}  {}{warnings}", check.name, check.detail)
}

fn conclusion(checkup: &Checkup) -> String {
    let Some(check) = checkup.checks.iter().find(|check| !check.log.is_empty()) else {
        let count = checkup.checks.iter().filter(|check| check.ok).count();
        return format!("{count} of {} checks are ok.", checkup.checks.len());
    };
    let lines: Vec<_> = check.log.lines().collect();
    format!(
        "\nThe end of the exchange in `{}` (> sent, < received, ! standard error):\n{}",
        check.name,
        lines[lines.len().saturating_sub(LOG_LINES)..].join("\n")
    )
}
