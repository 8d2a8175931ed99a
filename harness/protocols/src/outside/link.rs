//! Lines to and from an engine, with no call that can block for ever.
//!
//! A thread serves each of the three pipes. None is ever joined: a descendant that has left the
//! process group could hold its pipe open.

use std::{
    collections::VecDeque,
    io::{self, BufReader, Read, Write},
    process::Command,
    sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError, mpsc},
    thread,
    time::{Duration, Instant},
};

use flankbench_players::{Fault, Forfeit};
use flankbench_text::excerpt;

use super::{
    forfeit,
    log::{Log, Stream},
    process::Process,
};
use crate::line::{LONGEST_LINE, Line, read_line};

/// The most memory that the output after one command may take, which is 200,000 lines or so.
const MOST_OUTPUT: usize = 16 << 20;
const MOST_UNREAD_COMMANDS: usize = 1024;
/// How often a wait looks at the stop flag and at the process.
const TICK: Duration = Duration::from_millis(10);
/// How long the last output and the exit status of a dying engine may lag behind each other.
const DYING: Duration = Duration::from_millis(250);
const QUITTING: Duration = Duration::from_secs(1);

pub(super) struct Link {
    process: Process,
    commands: mpsc::SyncSender<String>,
    last_command: String,
    shared: Arc<Shared>,
}

struct Shared {
    heard: Mutex<Heard>,
    changed: Condvar,
}

struct Heard {
    lines: VecDeque<String>,
    /// The memory of the lines that were unread at the last command, or have come since.
    bytes: usize,
    end: Option<End>,
    errors_ended: bool,
    log: Log,
}

/// Why no more lines will come.
#[derive(Clone, Copy)]
enum End {
    Closed,
    Flood,
    EndlessLine,
}

impl Link {
    pub fn open(command: Command) -> io::Result<Self> {
        let (process, mut input, output, errors) = Process::start(command)?;
        let heard =
            Heard { lines: VecDeque::new(), bytes: 0, end: None, errors_ended: false, log: Log::new() };
        let shared = Arc::new(Shared { heard: Mutex::new(heard), changed: Condvar::new() });
        let (commands, queue) = mpsc::sync_channel::<String>(MOST_UNREAD_COMMANDS);
        let (for_output, for_errors) = (shared.clone(), shared.clone());
        thread::Builder::new().spawn(move || for_output.drain_output(output))?;
        thread::Builder::new().spawn(move || for_errors.drain_errors(errors))?;
        thread::Builder::new()
            .spawn(move || queue.iter().try_for_each(|line| input.write_all(line.as_bytes())))?;
        Ok(Self { process, commands, last_command: String::new(), shared })
    }

    /// Begins an exchange that may take `patience` in all. `limit` says where that comes from.
    pub fn talk<'a>(
        &'a mut self,
        patience: Duration,
        limit: &'a str,
        stopped: &'a dyn Fn() -> bool,
    ) -> Talk<'a> {
        Talk { link: self, began: Instant::now(), patience, limit, stopped }
    }

    /// Notes what the engine has started so far, since a crash would leave no trace of it.
    pub fn note_descendants(&mut self) {
        self.process.note_descendants();
    }

    /// Asks the engine to end, closes its input, and kills whatever is left a moment later.
    pub fn quit(self) {
        let Self { mut process, commands, .. } = self;
        process.note_descendants();
        let _ = commands.try_send("quit\n".into());
        drop(commands);
        process.status_within(QUITTING);
    }

    /// Kills the engine, and gives the log with the last of its standard error.
    pub fn kill(self) -> Log {
        drop(self.process);
        let waited =
            self.shared.changed.wait_timeout_while(self.shared.lock(), DYING, |heard| !heard.errors_ended);
        std::mem::replace(&mut waited.unwrap_or_else(PoisonError::into_inner).0.log, Log::new())
    }
}

impl Shared {
    fn lock(&self) -> MutexGuard<'_, Heard> {
        self.heard.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn drain_output(&self, output: impl Read) {
        let mut output = BufReader::new(output);
        let mut open = true;
        while open {
            let line = read_line(&mut output);
            let mut heard = self.lock();
            heard.end = heard.take_in(line).err();
            open = heard.end.is_none();
            drop(heard);
            // A reply of several lines wakes the listener once.
            if !open || !output.buffer().contains(&b'\n') {
                self.changed.notify_one();
            }
        }
        let _ = io::copy(&mut output, &mut io::sink());
    }

    fn drain_errors(&self, errors: impl Read) {
        let mut errors = BufReader::new(errors);
        while let Some(line) = read_line(&mut errors) {
            self.lock().log.add(Stream::Errors, line.text());
        }
        self.lock().errors_ended = true;
        self.changed.notify_one();
    }
}

impl Heard {
    fn take_in(&mut self, line: Option<Line>) -> Result<(), End> {
        let line = line.ok_or(End::Closed)?;
        self.log.add(Stream::Output, line.text());
        let text = match line {
            Line::Whole(text) => text,
            // Half a reply is none: `=== F1` may be the start of `=== F10`.
            Line::Unended(_) => return Err(End::Closed),
            Line::Cut(_) => return Err(End::EndlessLine),
        };
        self.bytes += memory(&text);
        self.lines.push_back(text);
        if self.bytes > MOST_OUTPUT { Err(End::Flood) } else { Ok(()) }
    }
}

fn memory(line: &str) -> usize {
    line.len() + 64
}

/// A link, and how long we are prepared to wait for it.
pub(super) struct Talk<'a> {
    link: &'a mut Link,
    began: Instant,
    patience: Duration,
    limit: &'a str,
    stopped: &'a dyn Fn() -> bool,
}

impl Talk<'_> {
    pub fn send(&mut self, command: &str) -> Result<(), Fault> {
        let mut heard = self.link.shared.lock();
        heard.bytes = heard.lines.iter().map(|line| memory(line)).sum();
        heard.log.add(Stream::Input, command);
        drop(heard);
        command.clone_into(&mut self.link.last_command);
        match self.link.commands.try_send(format!("{command}\n")) {
            Err(mpsc::TrySendError::Full(_)) => Err(forfeit(Forfeit::Protocol, "it does not read its input")),
            // If the pipe is broken, the wait for a reply finds out why.
            _ => Ok(()),
        }
    }

    pub fn receive(&mut self) -> Result<String, Fault> {
        let shared = self.link.shared.clone();
        let mut heard = shared.lock();
        let mut died = None;
        loop {
            if let Some(line) = heard.lines.pop_front() {
                return Ok(line);
            }
            if (self.stopped)() {
                return Err(Fault::Stopped);
            }
            // A child of the engine may keep the pipe open after the engine has died.
            let long_dead = died.is_some_and(|died: Instant| died.elapsed() > DYING || self.left().is_zero());
            if let Some(end) = heard.end.or(long_dead.then_some(End::Closed)) {
                drop(heard);
                return Err(self.ended(end));
            }
            if self.left().is_zero() {
                let (command, seconds) = (self.last_command(), self.patience.as_millis() as f64 / 1000.0);
                let detail = format!("it did not answer `{command}` within {seconds} s ({})", self.limit);
                return Err(forfeit(Forfeit::Timeout, detail));
            }
            let waited = shared.changed.wait_timeout(heard, self.left().min(TICK));
            let (woken, wait) = waited.unwrap_or_else(PoisonError::into_inner);
            heard = woken;
            if wait.timed_out() && died.is_none() {
                died = self.link.process.status().map(|_| Instant::now());
            }
        }
    }

    /// The latest command, short enough to quote.
    pub fn last_command(&self) -> String {
        excerpt(&self.link.last_command)
    }

    fn left(&self) -> Duration {
        self.patience.saturating_sub(self.began.elapsed())
    }

    fn ended(&mut self, end: End) -> Fault {
        let (reason, what) = match end {
            End::Flood => (Forfeit::Protocol, "flooded its output".into()),
            End::EndlessLine => (Forfeit::Protocol, format!("wrote a line of over {LONGEST_LINE} bytes")),
            End::Closed => match self.link.process.status_within(DYING.min(self.left())) {
                Some(status) => (Forfeit::Crash, format!("ended ({status})")),
                None => (Forfeit::Crash, "closed its output".into()),
            },
        };
        forfeit(reason, format!("it {what} instead of answering `{}`", self.last_command()))
    }
}
