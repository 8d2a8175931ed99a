//! An engine's process and all that it starts, which end together.

use std::{
    io,
    process::{Command, ExitStatus, Stdio},
    sync::Mutex,
    thread,
    time::{Duration, Instant},
};

use super::{
    group::{Group, Streams},
    strays::Strays,
};

/// Dropping it kills the engine and its descendants.
pub(super) struct Process {
    group: Group,
    strays: Strays,
}

impl Process {
    pub fn start(mut command: Command) -> io::Result<(Self, Streams)> {
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        // On macOS a pipe is not closed on `exec` from its first moment, so another engine could inherit it.
        static ONE_AT_A_TIME: Mutex<()> = Mutex::new(());
        let mut group = {
            let _turn = ONE_AT_A_TIME.lock();
            Group::start(command)?
        };
        let streams = group.take_streams().ok_or(io::ErrorKind::BrokenPipe)?;
        Ok((Self { group, strays: Strays::default() }, streams))
    }

    pub fn id(&self) -> u32 {
        self.group.id()
    }

    /// How the engine itself ended, if it has.
    pub fn status(&mut self) -> Option<ExitStatus> {
        self.group.status()
    }

    /// Makes sure that today's descendants are killed in the end, whatever group they are in.
    pub fn note_descendants(&mut self) {
        if self.status().is_none() {
            self.strays.note(self.group.id());
        }
    }

    /// Waits for the engine to end by itself.
    pub fn status_within(&mut self, patience: Duration) -> Option<ExitStatus> {
        let deadline = Instant::now() + patience;
        while self.status().is_none() && Instant::now() < deadline {
            thread::sleep(Duration::from_millis(1));
        }
        self.status()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.note_descendants();
    }
}
