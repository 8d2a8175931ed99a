//! The controller's lines. While a search runs, a second thread reads ahead, so that a line can cut the
//! search short. At other times it stays out of the way, since waking it would slow every reply.

use std::{
    collections::VecDeque,
    io::{self, BufRead, BufReader, Read},
    sync::{
        Arc, Mutex, MutexGuard, PoisonError, Weak,
        atomic::{AtomicBool, AtomicU64, Ordering::SeqCst},
    },
    thread,
    time::Duration,
};

use crate::line::{LONGEST_LINE, Line, read_line};

const MOST_LINES_AHEAD: usize = 256;
/// How often the second thread looks whether a reply is under way.
const TICK: Duration = Duration::from_millis(20);

/// A line, or why it cannot be read.
type Message = Result<String, String>;

pub(super) struct Inbox {
    input: Mutex<Box<dyn BufRead + Send>>,
    ahead: Mutex<VecDeque<Message>>,
    interrupts: fn(&str) -> bool,
    /// The number of the reply that is under way, from 1, or 0 for none.
    reply: AtomicU64,
    has_ended: AtomicBool,
    is_abandoned: AtomicBool,
    /// Set while an interruption has been read but not yet reached.
    pub stop: AtomicBool,
}

impl Inbox {
    pub fn open(input: impl Read + Send + 'static, interrupts: fn(&str) -> bool) -> io::Result<Arc<Self>> {
        let [has_ended, is_abandoned, stop] = Default::default();
        let (input, ahead) = (Mutex::new(Box::new(BufReader::new(input)) as _), Mutex::default());
        let inbox =
            Arc::new(Self { input, ahead, interrupts, reply: 0.into(), has_ended, is_abandoned, stop });
        let (watched, first_parent) = (Arc::downgrade(&inbox), parent());
        thread::Builder::new().spawn(move || watch(&watched, first_parent))?;
        Ok(inbox)
    }

    /// The next line. `None` when there is nobody left to answer.
    pub fn next_line(&self) -> Option<Message> {
        let last = self.reply.swap(0, SeqCst);
        if lock(&self.ahead).is_empty() {
            self.read(1);
        }
        let mut ahead = lock(&self.ahead);
        let line = ahead.pop_front().filter(|_| !self.is_abandoned.load(SeqCst));
        self.stop.store(ahead.iter().any(|line| self.is_interruption(line)), SeqCst);
        self.reply.store(last + 1, SeqCst);
        line
    }

    /// Reads a line unless `enough` are waiting, and says whether it did.
    fn read(&self, enough: usize) -> bool {
        let mut input = lock(&self.input);
        if self.has_ended.load(SeqCst) || lock(&self.ahead).len() >= enough {
            return false;
        }
        let line = whole_line(&mut *input);
        let mut ahead = lock(&self.ahead);
        self.has_ended.store(line.is_none(), SeqCst);
        self.stop.fetch_or(line.as_ref().is_some_and(|line| self.is_interruption(line)), SeqCst);
        ahead.extend(line);
        true
    }

    fn is_interruption(&self, line: &Message) -> bool {
        line.as_deref().is_ok_and(self.interrupts)
    }
}

fn watch(inbox: &Weak<Inbox>, first_parent: u32) -> Option<()> {
    let mut last_seen = 0;
    loop {
        thread::sleep(TICK);
        let inbox = inbox.upgrade()?;
        // A reply that has lasted from one look to the next is a search.
        let reply = inbox.reply.load(SeqCst);
        while reply != 0
            && reply == last_seen
            && inbox.reply.load(SeqCst) == reply
            && inbox.read(MOST_LINES_AHEAD)
        {}
        last_seen = reply;
        // The end of the input alone is no reason to stop: a script closes it and then reads the
        // replies. A controller that was killed also leaves us with another parent.
        if inbox.has_ended.load(SeqCst) && parent() != first_parent {
            inbox.is_abandoned.store(true, SeqCst);
            inbox.stop.store(true, SeqCst);
        }
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

fn whole_line(input: &mut impl BufRead) -> Option<Message> {
    Some(match read_line(input)? {
        Line::Whole(line) => Ok(line),
        Line::Cut(_) => {
            input.skip_until(b'\n').ok()?;
            Err(format!("a line has at most {LONGEST_LINE} bytes"))
        }
    })
}

#[cfg(unix)]
use std::os::unix::process::parent_id as parent;

#[cfg(not(unix))]
fn parent() -> u32 {
    0
}
