//! The controller's lines, read ahead so that a search can be cut short.

use std::{
    io::{self, BufRead, BufReader, Read},
    sync::{
        Arc, Mutex, PoisonError, Weak,
        atomic::{AtomicBool, Ordering},
        mpsc,
    },
    thread,
    time::Duration,
};

use crate::line::{LONGEST_LINE, Line, read_line};

const MOST_LINES_AHEAD: usize = 256;

pub(super) struct Inbox {
    lines: mpsc::Receiver<Result<String, String>>,
    interrupts: fn(&str) -> bool,
    alarm: Arc<Alarm>,
}

#[derive(Default)]
struct Alarm {
    /// Set for as long as `waiting` is above zero.
    stop: AtomicBool,
    /// The interruptions that have been read but not yet reached.
    waiting: Mutex<i32>,
    abandoned: AtomicBool,
}

impl Alarm {
    fn count(&self, change: i32) {
        let mut waiting = self.waiting.lock().unwrap_or_else(PoisonError::into_inner);
        *waiting += change;
        self.stop.store(*waiting > 0, Ordering::Relaxed);
    }
}

impl Inbox {
    pub fn open(input: impl Read + Send + 'static, interrupts: fn(&str) -> bool) -> io::Result<Self> {
        let (sender, lines) = mpsc::sync_channel(MOST_LINES_AHEAD);
        let inbox = Self { lines, interrupts, alarm: Arc::default() };
        let (alarm, first_parent) = (Arc::downgrade(&inbox.alarm), parent());
        thread::Builder::new().spawn(move || {
            let mut input = BufReader::new(input);
            while let Some(line) = whole_line(&mut input) {
                if line.as_deref().is_ok_and(interrupts) {
                    alarm.upgrade()?.count(1);
                }
                sender.send(line).ok()?;
            }
            drop(sender);
            watch_parent(first_parent, &alarm)
        })?;
        Ok(inbox)
    }

    /// The next line, or why it cannot be read. `None` when there is nobody left to answer.
    pub fn next_line(&self) -> Option<Result<String, String>> {
        let line = self.lines.recv().ok().filter(|_| !self.alarm.abandoned.load(Ordering::Relaxed))?;
        if line.as_deref().is_ok_and(self.interrupts) {
            self.alarm.count(-1);
        }
        Some(line)
    }

    pub fn stop(&self) -> &AtomicBool {
        &self.alarm.stop
    }
}

fn whole_line(input: &mut impl BufRead) -> Option<Result<String, String>> {
    Some(match read_line(input)? {
        Line::Whole(line) | Line::Unended(line) => Ok(line),
        Line::Cut(_) => {
            input.skip_until(b'\n').ok()?;
            Err(format!("a line has at most {LONGEST_LINE} bytes"))
        }
    })
}

/// The end of the input alone is no reason to stop: a script closes it and then reads the replies.
/// A controller that was killed also leaves us with another parent.
fn watch_parent(first_parent: u32, alarm: &Weak<Alarm>) -> Option<()> {
    while parent() == first_parent {
        thread::sleep(Duration::from_millis(50));
        alarm.upgrade()?;
    }
    let alarm = alarm.upgrade()?;
    alarm.abandoned.store(true, Ordering::Relaxed);
    alarm.count(1);
    Some(())
}

#[cfg(unix)]
use std::os::unix::process::parent_id as parent;

#[cfg(not(unix))]
fn parent() -> u32 {
    0
}
