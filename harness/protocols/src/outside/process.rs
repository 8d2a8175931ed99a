//! An engine's process and all that it starts, which end together.

use std::{
    io,
    path::Path,
    process::{ChildStderr, ChildStdin, ChildStdout, Command, ExitStatus, Stdio},
    thread,
    time::{Duration, Instant},
};

use process_wrap::std::{ChildWrapper, CommandWrap};

use super::strays::Strays;

/// Dropping it kills the engine and its descendants.
pub(super) struct Process {
    group: Box<dyn ChildWrapper>,
    strays: Strays,
    _lifeline: Option<ChildStdin>,
}

impl Process {
    /// Starts the engine in a group of its own, which also keeps the terminal's Ctrl-C from it.
    pub fn start(mut command: Command) -> io::Result<(Self, ChildStdin, ChildStdout, ChildStderr)> {
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut command = CommandWrap::from(command);
        #[cfg(unix)]
        command.wrap(process_wrap::std::ProcessGroup::leader());
        #[cfg(windows)]
        command.wrap(process_wrap::std::JobObject);
        let mut group = command.spawn()?;
        let pipes = (group.stdin().take(), group.stdout().take(), group.stderr().take());
        let process = Self { _lifeline: lifeline(group.id()), strays: Strays::default(), group };
        match pipes {
            (Some(input), Some(output), Some(errors)) => Ok((process, input, output, errors)),
            _ => Err(io::ErrorKind::BrokenPipe.into()),
        }
    }

    /// How the engine itself ended, if it has.
    pub fn status(&mut self) -> Option<ExitStatus> {
        self.group.inner_mut().try_wait().ok().flatten()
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
        // This fails only if nothing is left to kill.
        let _ = self.group.kill();
    }
}

/// A pipe whose closing kills a process group, even if we were killed too suddenly to do so.
///
/// Its far end is held by a sleeping member of the group, which is reaped with the rest. That also
/// keeps the group's number from being given to a stranger after the engine has ended.
#[cfg(unix)]
fn lifeline(group: u32) -> Option<ChildStdin> {
    use std::os::unix::process::CommandExt;

    let mut keeper = Command::new("/bin/sh");
    keeper.args(["-c", "trap '' HUP INT TERM; read -r line; kill -s KILL 0"]).env_clear();
    keeper.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
    keeper.process_group(group.try_into().ok()?).spawn().ok()?.stdin
}

#[cfg(not(unix))]
fn lifeline(_group: u32) -> Option<ChildStdin> {
    None
}

#[cfg(unix)]
pub(crate) fn is_executable(path: &Path) -> bool {
    use std::os::unix::fs::PermissionsExt;

    path.metadata().is_ok_and(|file| file.is_file() && file.permissions().mode() & 0o111 != 0)
}

#[cfg(not(unix))]
pub(crate) fn is_executable(path: &Path) -> bool {
    path.is_file() && path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("exe"))
}
