//! Any player as an engine.

mod clock;
mod gtp;
mod inbox;
mod nboard;
mod seat;

use std::{
    io::{self, Read, Write},
    sync::atomic::AtomicBool,
};

use flankbench_players::{Fault, PlayerSpec, Registry, Setup, SpecError};

use crate::Protocol;
use inbox::Inbox;
use seat::Seat;

/// Serves a player to a GUI or to another harness.
///
/// With no clock, each move depends on the seed and the game so far, and on nothing that came earlier.
///
/// ```
/// use flankbench_players::{Registry, Setup};
/// use flankbench_protocols::{Protocol, Server};
///
/// let server = Server::new(&"greedy:ties=first".parse()?, &Registry::built_in(), &Setup::default(), 1)?;
/// let mut replies = Vec::new();
/// server.serve(Protocol::Gtp, "play black f5\n7 genmove white\n".as_bytes(), &mut replies)?;
/// assert_eq!(replies, b"= \n\n=7 F4\n\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Server {
    seat: Seat,
}

impl Server {
    /// Checks the spec. The registry is kept, since a controller may ask for another board or depth.
    pub fn new(spec: &PlayerSpec, registry: &Registry, setup: &Setup, seed: u64) -> Result<Self, SpecError> {
        Ok(Self { seat: Seat::new(spec, registry, setup, seed)? })
    }

    /// Answers commands until `quit`, the end of the input or the closing of the output.
    ///
    /// Commands that came before the end of the input are still answered, unless the process that
    /// started this one has gone too. The thread that reads the input may outlive this call.
    pub fn serve(
        mut self,
        protocol: Protocol,
        input: impl Read + Send + 'static,
        mut output: impl Write,
    ) -> Result<(), Fault> {
        self.seat.player()?;
        let served = match protocol {
            Protocol::Gtp => converse(gtp::Gtp::new(self.seat), input, &mut output),
            Protocol::NBoard => converse(nboard::NBoard::new(self.seat), input, &mut output),
        };
        match served {
            Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
                Err(Fault::Broken(format!("cannot answer the controller: {error}")))
            }
            _ => Ok(()),
        }
    }
}

/// The engine's half of a protocol.
trait Responder {
    /// Whether this line cuts short the searches that were asked for before it.
    fn interrupts(line: &str) -> bool;

    /// The reply to a line, with its line endings.
    fn respond(&mut self, line: &str, stop: &AtomicBool) -> String;

    /// The reply to a line that could not be read.
    fn refuse(cause: &str) -> String;

    fn has_quit(&self) -> bool;
}

fn converse<R: Responder>(
    mut responder: R,
    input: impl Read + Send + 'static,
    output: &mut impl Write,
) -> io::Result<()> {
    let inbox = Inbox::open(input, R::interrupts)?;
    while !responder.has_quit()
        && let Some(line) = inbox.next_line()
    {
        let reply =
            line.map_or_else(|cause| R::refuse(&cause), |line| responder.respond(&line, inbox.stop()));
        output.write_all(reply.as_bytes())?;
        output.flush()?;
    }
    Ok(())
}
