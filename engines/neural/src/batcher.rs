//! Gathering the leaves of many games into batches.
//!
//! Each game has a thread, which hands its whole search over and sleeps until the move is found. One
//! of them, the leader, advances a team of searches a leaf at a time, with one call of the network for
//! all. So a thread wakes once a move and not once a leaf. A leader never waits for anything but the
//! network, and a search that waits always has a leader to take it up: nothing can deadlock.

use std::{
    collections::VecDeque,
    panic::{AssertUnwindSafe, catch_unwind},
    sync::{
        Mutex, MutexGuard, PoisonError,
        atomic::{AtomicBool, Ordering},
        mpsc::{self, Sender},
    },
};

use flankbench_players::Fault;

use crate::{Answers, Leaves, Network, search::Search};

pub(crate) struct Batcher {
    network: Box<dyn Network>,
    batch: usize,
    queue: Mutex<Queue>,
}

#[derive(Default)]
struct Queue {
    waiting: VecDeque<Job>,
    leaders: usize,
}

struct Job {
    search: Box<Search>,
    owner: Sender<Message>,
}

enum Message {
    Done(Result<Box<Search>, Fault>),
    /// Lead this team.
    Lead(Vec<Job>),
}

impl Job {
    fn end(self, outcome: Result<(), Fault>) {
        _ = self.owner.send(Message::Done(outcome.map(|()| self.search)));
    }

    fn fail(self, cause: &str) {
        let message = format!("the network failed on `{}`: {cause}", self.search.leaf());
        self.end(Err(Fault::Broken(message)));
    }
}

impl Batcher {
    pub fn new(network: impl Network, batch: usize) -> Self {
        Self { network: Box::new(network), batch, queue: Mutex::default() }
    }

    /// Runs a search to its end, in company with those of other threads.
    pub fn finish(&self, search: Search, stop: &AtomicBool) -> Result<Box<Search>, Fault> {
        let (owner, inbox) = mpsc::channel();
        let (job, mut team) = (Job { search: Box::new(search), owner }, Vec::new());
        let mut queue = self.queue();
        if queue.leaders == 0 || queue.waiting.len() + 1 >= self.batch {
            queue.leaders += 1;
            team.push(job);
        } else {
            queue.waiting.push_back(job);
        }
        drop(queue);
        loop {
            // A leader's own search is the first of its team, until it is done.
            while !team.is_empty() {
                if stop.load(Ordering::Relaxed) {
                    team.remove(0).end(Err(Fault::Stopped));
                } else if self.muster(&mut team) {
                    self.advance(&mut team);
                } else {
                    break;
                }
                if let Ok(Message::Done(outcome)) = inbox.try_recv() {
                    self.hand_over(team);
                    return outcome;
                }
            }
            match inbox.recv() {
                Ok(Message::Done(outcome)) => return outcome,
                Ok(Message::Lead(handed)) => team = handed,
                Err(_) => return Err(Fault::Broken("the thread that led the search has ended".into())),
            }
        }
    }

    fn queue(&self) -> MutexGuard<'_, Queue> {
        self.queue.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn recruit(&self, team: &mut Vec<Job>) -> MutexGuard<'_, Queue> {
        let mut queue = self.queue();
        let recruits = queue.waiting.len().min(self.batch - team.len());
        team.extend(queue.waiting.drain(..recruits));
        queue
    }

    /// Fills the team from the queue. One that stays half empty is left to the other leaders instead.
    fn muster(&self, team: &mut Vec<Job>) -> bool {
        let mut queue = self.recruit(team);
        if queue.leaders > 1 && 2 * team.len() <= self.batch {
            queue.leaders -= 1;
            queue.waiting.extend(team.drain(..));
        }
        !team.is_empty()
    }

    fn hand_over(&self, mut team: Vec<Job>) {
        let mut queue = self.recruit(&mut team);
        match team.first().map(|job| job.owner.clone()) {
            Some(heir) => drop(heir.send(Message::Lead(team))),
            None => queue.leaders -= 1,
        }
    }

    /// Evaluates one leaf of each search, and sends those that end back to their owners.
    fn advance(&self, team: &mut Vec<Job>) {
        let answers = match self.evaluate(team) {
            Ok(answers) => answers,
            Err(cause) => return self.blame(team, &cause),
        };
        for (leaf, mut job) in std::mem::take(team).into_iter().enumerate() {
            match answers.answer(leaf, job.search.leaf()).map(|answer| job.search.advance(answer)) {
                Ok(true) => team.push(job),
                Ok(false) => job.end(Ok(())),
                Err(cause) => job.fail(&cause),
            }
        }
    }

    /// Fails the search whose leaf fails alone too, so that the error names the right game; or else all.
    fn blame(&self, team: &mut Vec<Job>, cause: &str) {
        let alone = |at: usize| Some((at, self.evaluate(&team[at..=at]).err()?));
        let culprit = if team.len() > 1 { (0..team.len()).find_map(alone) } else { None };
        match culprit {
            Some((at, cause)) => team.remove(at).fail(&cause),
            None => team.drain(..).for_each(|job| job.fail(cause)),
        }
    }

    fn evaluate(&self, jobs: &[Job]) -> Result<Answers, String> {
        let mut leaves = Leaves(jobs.iter().map(|job| *job.search.leaf()).collect());
        if self.network.wants_full_batches() {
            leaves.0.resize(self.batch, leaves.0[0]);
        }
        // A leader that unwound would leave the queue waiting for ever.
        let answers = catch_unwind(AssertUnwindSafe(|| self.network.evaluate(&leaves)));
        let answers = answers.unwrap_or_else(|_| Err("it panicked".into()))?;
        answers.check_shapes(&leaves).map(|()| answers)
    }
}
