//! An engine with all that it starts. Dropping a `Group` kills them, and so does our own death.

pub(super) use system::Group;

/// The engine's standard input, output and error.
pub(super) type Streams = (std::process::ChildStdin, std::process::ChildStdout, std::process::ChildStderr);

#[cfg(unix)]
mod system {
    use std::{
        io::{self, Write},
        os::unix::process::CommandExt,
        process::{Child, Command, ExitStatus, Stdio},
        sync::{Mutex, PoisonError},
    };

    use nix::{
        sys::signal::{Signal, killpg},
        unistd::Pid,
    };

    use super::Streams;

    /// Waits for the end of its input, which only we hold open. Then it kills its own group, and the
    /// one that the engine may have made for itself, as `timeout` and `setsid` do.
    const WATCHDOG: &str = "trap '' HUP INT TERM; read -r engine && { read -r line; kill -s KILL -- -$engine; }; \
                            kill -s KILL 0";

    /// macOS makes a pipe and marks it close-on-exec in two steps. A process that started in between
    /// would hold another engine's pipes open.
    static STARTING: Mutex<()> = Mutex::new(());

    /// A process group, which also keeps the terminal's Ctrl-C from the engine.
    pub struct Group {
        engine: Child,
        /// The group's leader. `None` on a system with no `/bin/sh`, where the engine leads.
        watchdog: Option<Watchdog>,
    }

    struct Watchdog(Child);

    impl Group {
        /// The watchdog starts first, so there is no moment at which the engine has none. If we die
        /// in the middle of the start, our fork holds the pipe open until it has joined the group.
        pub fn start(mut command: Command) -> io::Result<Self> {
            let _alone = STARTING.lock().unwrap_or_else(PoisonError::into_inner);
            let mut watchdog = Watchdog::start().ok();
            let leader = watchdog.as_ref().map_or(0, |watchdog| watchdog.0.id());
            let engine = command.process_group(leader as i32).spawn()?;
            if let Some(input) = watchdog.as_mut().and_then(|watchdog| watchdog.0.stdin.as_mut()) {
                let _ = input.write_all(format!("{}\n", engine.id()).as_bytes());
            }
            Ok(Self { engine, watchdog })
        }

        pub fn take_streams(&mut self) -> Option<Streams> {
            Some((self.engine.stdin.take()?, self.engine.stdout.take()?, self.engine.stderr.take()?))
        }

        pub fn id(&self) -> u32 {
            self.engine.id()
        }

        pub fn status(&mut self) -> Option<ExitStatus> {
            self.engine.try_wait().ok().flatten()
        }
    }

    impl Drop for Group {
        fn drop(&mut self) {
            drop(self.watchdog.take());
            end_group_of(&mut self.engine);
        }
    }

    impl Watchdog {
        fn start() -> io::Result<Self> {
            let mut command = Command::new("/bin/sh");
            command.args(["-c", WATCHDOG]).env_clear().process_group(0);
            command.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn().map(Self)
        }
    }

    impl Drop for Watchdog {
        fn drop(&mut self) {
            end_group_of(&mut self.0);
        }
    }

    /// These calls fail only if nothing is left to kill.
    fn end_group_of(leader: &mut Child) {
        let _ = killpg(Pid::from_raw(leader.id() as i32), Signal::SIGKILL);
        let _ = leader.kill();
        let _ = leader.wait();
    }
}

#[cfg(windows)]
mod system {
    use std::{
        io,
        process::{Command, ExitStatus},
    };

    use process_wrap::std::{ChildWrapper, CommandWrap, CreationFlags, JobObject, KillOnDrop};

    use super::Streams;

    /// Keeps the console's Ctrl-C from the engine, whose death would count as a crash.
    const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;

    /// A job object. The engine is suspended until it is in the job, so all that it starts is too.
    pub struct Group(Box<dyn ChildWrapper>);

    impl Group {
        /// `KillOnDrop` sets `JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE`. We hold the job's only handle, and
        /// Windows closes it however we end.
        pub fn start(command: Command) -> io::Result<Self> {
            let mut command = CommandWrap::from(command);
            command.wrap(CreationFlags(CREATE_NEW_PROCESS_GROUP)).wrap(JobObject).wrap(KillOnDrop);
            command.spawn().map(Self)
        }

        pub fn take_streams(&mut self) -> Option<Streams> {
            Some((self.0.stdin().take()?, self.0.stdout().take()?, self.0.stderr().take()?))
        }

        pub fn id(&self) -> u32 {
            self.0.id()
        }

        /// Asks the engine beneath both wrappers, since the job ends only with its last process.
        pub fn status(&mut self) -> Option<ExitStatus> {
            self.0.inner_mut().inner_mut().try_wait().ok().flatten()
        }
    }
}
