use std::{
    fmt,
    sync::atomic::{AtomicBool, Ordering},
    time::Instant,
};

/// When a solve must give up, and who hears how it is going.
///
/// They are looked at when a solve begins and then every few thousand nodes at most.
///
/// ```
/// use flankbench_board::{Board, Variant};
/// use flankbench_solver::{Limits, Solver, StopReason};
///
/// let limits = Limits::NONE.nodes(100_000);
/// let stopped = Solver::new().table_bytes(1 << 20).score(&Board::start(Variant::Othello), &limits).unwrap_err();
/// assert_eq!(stopped.reason, StopReason::Nodes);
/// ```
#[derive(Clone, Copy, Default)]
#[must_use]
pub struct Limits<'a> {
    stop: Option<&'a AtomicBool>,
    deadline: Option<Instant>,
    pub(crate) nodes: Option<u64>,
    pub(crate) progress: Option<&'a (dyn Fn(Progress) + Sync)>,
}

impl<'a> Limits<'a> {
    /// No limit: the solve cannot fail.
    pub const NONE: Self = Self { stop: None, deadline: None, nodes: None, progress: None };

    /// Stops once `flag` is set.
    pub const fn stop(self, flag: &'a AtomicBool) -> Self {
        Self { stop: Some(flag), ..self }
    }

    /// Stops at `deadline`.
    pub const fn deadline(self, deadline: Instant) -> Self {
        Self { deadline: Some(deadline), ..self }
    }

    /// Stops after about this many nodes. On one thread the point is the same in every run.
    pub const fn nodes(self, nodes: u64) -> Self {
        Self { nodes: Some(nodes), ..self }
    }

    /// Calls `report` about five times a second, on the thread that asked for the solve.
    pub const fn progress(self, report: &'a (dyn Fn(Progress) + Sync)) -> Self {
        Self { progress: Some(report), ..self }
    }

    pub(crate) fn reached(&self, nodes: u64) -> Option<StopReason> {
        if self.stop.is_some_and(|flag| flag.load(Ordering::Relaxed)) {
            Some(StopReason::Flag)
        } else if self.nodes.is_some_and(|limit| nodes >= limit) {
            Some(StopReason::Nodes)
        } else {
            self.deadline.filter(|&deadline| Instant::now() >= deadline).map(|_| StopReason::Deadline)
        }
    }
}

/// How far a solve has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// The positions visited, by all threads.
    pub nodes: u64,
    /// The mover's score is proved to be at least this.
    pub lower: i32,
    /// The mover's score is proved to be at most this.
    pub upper: i32,
}

/// Which of the [`Limits`] ended a solve.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum StopReason {
    /// The flag was set.
    Flag,
    /// The deadline came.
    Deadline,
    /// The nodes ran out.
    Nodes,
}

impl fmt::Display for StopReason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Flag => "on request",
            Self::Deadline => "at the time limit",
            Self::Nodes => "at the node limit",
        })
    }
}

/// A solve that ended before it had the answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "stopped {reason} after {} nodes; the score is from {:+} to {:+}",
    progress.nodes, progress.lower, progress.upper
)]
#[non_exhaustive]
pub struct Stopped {
    /// Why it ended.
    pub reason: StopReason,
    /// What it had proved by then.
    pub progress: Progress,
}
