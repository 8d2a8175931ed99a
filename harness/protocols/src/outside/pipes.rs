//! An engine's standard input and output, with no call that can block for ever.
//!
//! Waking a thread is most of what a command costs, so where pipes can be polled no thread stands
//! between the player and the engine.

pub(super) use system::Pipes;

#[cfg(unix)]
mod system {
    use std::{
        io::{self, Write},
        os::fd::AsFd,
        process::{ChildStdin, ChildStdout},
        time::{Duration, Instant},
    };

    use nix::{
        fcntl::{FcntlArg, OFlag, fcntl},
        poll::{PollFd, PollFlags, poll},
    };

    /// A quick reply comes sooner than an idle core wakes, so for this long after a command we stay awake.
    const AWAKE: Duration = Duration::from_micros(150);

    pub struct Pipes {
        input: Option<ChildStdin>,
        output: ChildStdout,
        written: Instant,
    }

    impl Pipes {
        pub fn new(input: ChildStdin, output: ChildStdout) -> io::Result<Self> {
            fcntl(&input, FcntlArg::F_SETFL(OFlag::O_NONBLOCK))?;
            Ok(Self { input: Some(input), output, written: Instant::now() })
        }

        /// The error is `WouldBlock` if the engine has left too much unread.
        pub fn write(&mut self, text: String) -> io::Result<()> {
            self.written = Instant::now();
            self.input.as_mut().map_or(Ok(()), |input| input.write_all(text.as_bytes()))
        }

        pub fn close_input(&mut self) {
            self.input = None;
        }

        /// The next bytes, which are none at the end of the output, or `None` if it takes too long.
        pub fn read(&mut self, patience: Duration) -> Option<Vec<u8>> {
            let milliseconds = u16::try_from(patience.as_micros().div_ceil(1000)).unwrap_or(u16::MAX);
            let is_ready =
                |wait: u16| poll(&mut [PollFd::new(self.output.as_fd(), PollFlags::POLLIN)], wait) == Ok(1);
            while self.written.elapsed() < AWAKE && !is_ready(0) {
                std::thread::yield_now();
            }
            is_ready(milliseconds).then(|| super::read_some(&mut self.output))
        }
    }
}

#[cfg(windows)]
mod system {
    use std::{
        io::{self, Write},
        process::{ChildStdin, ChildStdout},
        sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender, TrySendError},
        thread,
        time::Duration,
    };

    const MOST_WAITING: usize = 1024;

    /// A thread serves each pipe. Neither is joined, since a stray descendant could hold its pipe open.
    pub struct Pipes {
        input: Option<SyncSender<String>>,
        output: Receiver<Vec<u8>>,
    }

    impl Pipes {
        pub fn new(mut input: ChildStdin, mut output: ChildStdout) -> io::Result<Self> {
            let (to_input, texts) = mpsc::sync_channel::<String>(MOST_WAITING);
            let (chunks, from_output) = mpsc::sync_channel(MOST_WAITING);
            thread::Builder::new()
                .spawn(move || texts.iter().try_for_each(|text| input.write_all(text.as_bytes())))?;
            thread::Builder::new().spawn(move || {
                let read = std::iter::repeat_with(|| super::read_some(&mut output));
                read.take_while(|bytes| !bytes.is_empty()).try_for_each(|bytes| chunks.send(bytes))
            })?;
            Ok(Self { input: Some(to_input), output: from_output })
        }

        pub fn write(&mut self, text: String) -> io::Result<()> {
            match self.input.as_ref().map(|input| input.try_send(text)) {
                Some(Err(TrySendError::Full(_))) => Err(io::ErrorKind::WouldBlock.into()),
                _ => Ok(()),
            }
        }

        pub fn close_input(&mut self) {
            self.input = None;
        }

        pub fn read(&mut self, patience: Duration) -> Option<Vec<u8>> {
            match self.output.recv_timeout(patience) {
                Err(RecvTimeoutError::Timeout) => None,
                received => Some(received.unwrap_or_default()),
            }
        }
    }
}

fn read_some(output: &mut impl std::io::Read) -> Vec<u8> {
    let mut bytes = [0; 4096];
    loop {
        match output.read(&mut bytes) {
            Err(error) if error.kind() == std::io::ErrorKind::Interrupted => {}
            count => return bytes[..count.unwrap_or(0)].to_vec(),
        }
    }
}
