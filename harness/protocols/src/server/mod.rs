//! Any player as an engine.

mod clock;
mod gtp;
mod inbox;
mod nboard;
mod person;
mod seat;

use std::{
    io::{self, Read, Write},
    sync::atomic::AtomicBool,
};

use flankbench_board::{Color, Game};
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
        match protocol {
            Protocol::Gtp => converse(&mut gtp::Gtp::new(self.seat), input, &mut output),
            Protocol::NBoard => converse(&mut nboard::NBoard::new(self.seat), input, &mut output),
        }
    }

    /// Lets a person take `color` in `game`, by typing squares. Gives the game as far as it went.
    pub fn play(
        mut self,
        game: Game,
        color: Color,
        input: impl Read + Send + 'static,
        mut output: impl Write,
    ) -> Result<Game, Fault> {
        self.seat.set_game(game, self.seat.rules().half_disc).map_err(Fault::Broken)?;
        self.seat.player()?;
        let mut person = person::Person::new(self.seat, color);
        converse(&mut person, input, &mut output)?;
        person.fault.map_or(Ok(person.seat.game), Err)
    }
}

/// The engine's half of a protocol.
trait Responder {
    /// Whether this line cuts short the searches that were asked for before it.
    fn interrupts(_line: &str) -> bool {
        false
    }

    /// What is said before the first line.
    fn greeting(&mut self, _stop: &AtomicBool) -> String {
        String::new()
    }

    /// The reply to a line, with its line endings.
    fn respond(&mut self, line: &str, stop: &AtomicBool) -> String;

    /// The reply to a line that could not be read.
    fn refuse(cause: &str) -> String;

    fn has_quit(&self) -> bool;
}

fn converse<R: Responder>(
    responder: &mut R,
    input: impl Read + Send + 'static,
    output: &mut impl Write,
) -> Result<(), Fault> {
    let mut say = |text: String| output.write_all(text.as_bytes()).and_then(|()| output.flush());
    let conversed = Inbox::open(input, R::interrupts).and_then(|inbox| {
        say(responder.greeting(&inbox.stop))?;
        while !responder.has_quit()
            && let Some(line) = inbox.next_line()
        {
            say(line.map_or_else(|cause| R::refuse(&cause), |line| responder.respond(&line, &inbox.stop)))?;
        }
        Ok(())
    });
    match conversed {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(Fault::Broken(format!("cannot write a reply: {error}")))
        }
        _ => Ok(()),
    }
}
