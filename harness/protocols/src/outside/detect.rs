//! Finding out which protocol a program speaks.

use std::{
    path::Path,
    sync::atomic::{AtomicBool, Ordering},
    time::Duration,
};

use flankbench_players::{Fault, PlayerSpec};

use super::{
    engine::NoStart,
    link::{Link, Talk},
    program::Program,
};
use crate::Protocol;

const PATIENCE: Duration = Duration::from_secs(10);

/// Starts a command line, greets it in both protocols, and gives the spec for the one that it answers.
///
/// ```
/// let fault = flankbench_protocols::find_spec("./missing --level 3", &false.into()).unwrap_err();
/// assert!(fault.to_string().contains("there is no program `./missing`"));
/// ```
pub fn find_spec(command: &str, stop: &AtomicBool) -> Result<PlayerSpec, Fault> {
    let spec = |protocol: Protocol| {
        let kind = protocol.name().parse::<PlayerSpec>().map_err(|cause| Fault::Broken(cause.to_string()))?;
        Ok(kind.with("cmd", command))
    };
    let advice = format!(
        "Many engines need a flag for their protocol, such as -gtp. To wait longer, or to set dir=, \
         give a spec: `{}` or `{}`",
        spec(Protocol::Gtp)?,
        spec(Protocol::NBoard)?
    );
    let program = Program::parse(command, Path::new("."))
        .map_err(|cause| Fault::Broken(format!("the command {cause}")))?;
    let mut link = Link::open(program.command(), None).map_err(|error| {
        NoStart::before_running(&program.explain(&error)).broken(command, "did not start")
    })?;
    match greet(&mut link.talk(PATIENCE, "in either protocol", &|| stop.load(Ordering::Relaxed))) {
        Ok(protocol) => {
            link.quit();
            spec(protocol)
        }
        Err(Fault::Forfeit { detail, .. }) => {
            let why = NoStart::after(Fault::Broken(format!("{detail}. {advice}")), link);
            Err(why.broken(command, "speaks neither GTP nor NBoard"))
        }
        Err(fault) => Err(fault),
    }
}

/// An NBoard engine ignores what it does not know, and a GTP engine replies to everything.
fn greet(talk: &mut Talk) -> Result<Protocol, Fault> {
    ["nboard 2", "protocol_version", "ping 1"].into_iter().try_for_each(|line| talk.send(line))?;
    let mut refusals = 0;
    while refusals < 3 {
        match talk.receive()?.split_whitespace().collect::<Vec<_>>()[..] {
            ["pong", ..] => return Ok(Protocol::NBoard),
            ["=" | "=2", ..] => break,
            ["?", ..] => refusals += 1,
            _ => {}
        }
    }
    Ok(Protocol::Gtp)
}
