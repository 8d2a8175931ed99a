//! Lines to and from an engine, each waited for with a limit.

use std::{
    collections::VecDeque,
    fs::File,
    io::{self, BufReader},
    process::Command,
    sync::{Arc, Mutex, MutexGuard, PoisonError, mpsc},
    thread,
    time::{Duration, Instant},
};

use flankbench_players::{Fault, Forfeit};
use flankbench_text::excerpt;

use super::{
    forfeit,
    log::{Log, Stream},
    pipes::Pipes,
    process::Process,
};
use crate::line::{LONGEST_LINE, Line, decode, read_line};

/// The most output after one command, with each line counted as `LINE_WEIGHT` bytes more than it has.
/// That is 200,000 lines or so.
const MOST_OUTPUT: usize = 16 << 20;
const LINE_WEIGHT: usize = 64;
/// How often a wait looks at the stop flag and at the process.
const TICK: Duration = Duration::from_millis(10);
/// How long the last output and the exit status of a dying engine may lag behind each other.
const DYING: Duration = Duration::from_millis(250);
const QUITTING: Duration = Duration::from_secs(1);

pub(super) struct Link {
    process: Process,
    pipes: Pipes,
    last_command: String,
    /// The lines that have come but are not yet received, and the start of the next.
    lines: VecDeque<String>,
    unended: Vec<u8>,
    /// The output since the last command.
    bytes: usize,
    end: Option<End>,
    log: Arc<Mutex<Log>>,
    /// Nothing is sent on this; it closes when standard error has ended.
    errors: mpsc::Receiver<()>,
}

/// Why no more lines will come.
#[derive(Clone, Copy)]
enum End {
    Closed,
    Flood,
    EndlessLine,
}

impl Link {
    /// Starts the engine. Every line is added to `log_file`, if there is one.
    pub fn open(command: Command, log_file: Option<File>) -> io::Result<Self> {
        let (process, (input, output, errors)) = Process::start(command)?;
        let log = Arc::new(Mutex::new(Log::new(log_file.map(|file| (file, process.id())))));
        let (is_open, closes) = mpsc::channel();
        let shared = log.clone();
        // It is never joined, since a stray descendant could hold the pipe open.
        thread::Builder::new().spawn(move || {
            let _is_open = is_open;
            let mut errors = BufReader::new(errors);
            while let Some(Line::Whole(line) | Line::Cut(line)) = read_line(&mut errors) {
                lock(&shared).add(Stream::Errors, &line);
            }
        })?;
        Ok(Self {
            process,
            pipes: Pipes::new(input, output)?,
            last_command: String::new(),
            lines: VecDeque::new(),
            unended: Vec::new(),
            bytes: 0,
            end: None,
            log,
            errors: closes,
        })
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
    pub fn quit(mut self) {
        self.note_descendants();
        let _ = self.pipes.write("quit\n".into());
        self.pipes.close_input();
        self.process.status_within(QUITTING);
    }

    /// Kills the engine, and gives the log with the last of what it wrote.
    pub fn kill(self) -> Log {
        drop(self.process);
        let _ = self.errors.recv_timeout(DYING);
        let mut log = std::mem::replace(&mut *lock(&self.log), Log::new(None));
        if !self.unended.is_empty() {
            log.add(Stream::Output, &decode(&self.unended));
        }
        log
    }

    /// Takes in what comes within `patience`, and says whether anything did. Half a line is never a
    /// reply: `=== F1` may be the start of `=== F10`.
    fn listen(&mut self, patience: Duration) -> bool {
        let Some(bytes) = self.pipes.read(patience) else { return false };
        for piece in bytes.split_inclusive(|&byte| byte == b'\n') {
            self.unended.extend(piece);
            if self.unended.len() > LONGEST_LINE {
                self.end = Some(End::EndlessLine);
                return true;
            } else if piece.ends_with(b"\n") {
                let line = decode(&self.unended);
                lock(&self.log).add(Stream::Output, &line);
                self.lines.push_back(line);
                self.bytes += self.unended.len() + LINE_WEIGHT;
                self.unended.clear();
            }
        }
        self.end = if bytes.is_empty() {
            Some(End::Closed)
        } else {
            (self.bytes > MOST_OUTPUT).then_some(End::Flood)
        };
        true
    }
}

fn lock(log: &Mutex<Log>) -> MutexGuard<'_, Log> {
    log.lock().unwrap_or_else(PoisonError::into_inner)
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
        lock(&self.link.log).add(Stream::Input, command);
        command.clone_into(&mut self.link.last_command);
        self.link.bytes = 0;
        match self.link.pipes.write(format!("{command}\n")) {
            Err(error) if error.kind() == io::ErrorKind::WouldBlock => {
                Err(forfeit(Forfeit::Protocol, "it does not read its input"))
            }
            // If the pipe is broken, the wait for a reply finds out why.
            _ => Ok(()),
        }
    }

    pub fn receive(&mut self) -> Result<String, Fault> {
        let mut died = None;
        loop {
            if let Some(line) = self.link.lines.pop_front() {
                return Ok(line);
            }
            if (self.stopped)() {
                return Err(Fault::Stopped);
            }
            // A child of the engine may keep the pipe open after the engine has died.
            let long_dead = died.is_some_and(|died: Instant| died.elapsed() > DYING || self.left().is_zero());
            if let Some(end) = self.link.end.or(long_dead.then_some(End::Closed)) {
                return Err(self.ended(end));
            }
            // The last look comes after the time is up, since it may be we who were held up.
            let left = self.left();
            if self.link.listen(left.min(TICK)) {
                continue;
            } else if left.is_zero() {
                let command = self.last_command();
                let seconds = self.patience.as_millis() as f64 / 1000.0;
                let detail = format!("it did not answer `{command}` within {seconds} s ({})", self.limit);
                return Err(forfeit(Forfeit::Timeout, detail));
            }
            died = died.or_else(|| self.link.process.status().map(|_| Instant::now()));
        }
    }

    /// A part of this exchange that may take no longer than `patience`.
    pub fn within(&mut self, patience: Duration) -> Talk<'_> {
        let patience = patience.min(self.left());
        self.link.talk(patience, self.limit, self.stopped)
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
