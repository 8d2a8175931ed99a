//! Outside engines as players.
//!
//! From the bottom up: the `program` that a command line names; its `process`; its `pipes`; the `link` of
//! lines over them, which keeps a `log`; a `gtp` or `nboard` controller, which follows a `dialect`; the
//! `engine`, started and warmed up; and the `player`, which judges answers and restarts.

mod detect;
mod dialect;
mod engine;
mod figures;
mod files;
mod findings;
mod group;
mod gtp;
mod link;
mod log;
mod nboard;
mod pipes;
mod player;
mod process;
mod program;
mod settings;
mod strays;
mod words;

use std::sync::Arc;

use flankbench_board::{Game, Square};
use flankbench_players::{Factory, Fault, Forfeit, Kind, TimeLeft};

use crate::{Protocol, protocol::Action};
pub use detect::find_spec;
use figures::Figures;
pub use files::engine_files;
use findings::{Findings, Topic};
use link::Talk;
use player::Outside;
pub(crate) use program::is_executable;
use settings::Settings;

/// The kinds `gtp` and `nboard`, to add to a [`Registry`](flankbench_players::Registry).
///
/// Starting such a player starts its engine, and dropping it ends the engine and all that the engine
/// started. The crate's front page has an example.
pub fn kinds() -> [Kind; 2] {
    kinds_stopped_by(|| false)
}

/// As [`kinds`], but every wait ends with [`Fault::Stopped`] once `stopped` holds. That includes
/// start-up and the waits between moves, which a request's stop flag does not reach.
pub fn kinds_stopped_by(stopped: impl Fn() -> bool + Send + Sync + 'static) -> [Kind; 2] {
    let stopped: Arc<dyn Fn() -> bool + Send + Sync> = Arc::new(stopped);
    Protocol::ALL.map(|protocol| {
        let stopped = stopped.clone();
        let about = match protocol {
            Protocol::Gtp => "An outside engine that speaks GTP",
            Protocol::NBoard => "An outside engine that speaks NBoard",
        };
        let kind = Kind::new(protocol.name(), about, move |options| {
            let settings = Arc::new(Settings::new(protocol, options, stopped.clone())?);
            settings.program.code().for_each(|file| options.depend_on(file));
            Ok(Factory::outside(move || Ok(Box::new(Outside::start(settings.clone())?))))
        });
        Settings::declare_options(kind, protocol)
    })
}

/// Our half of a protocol, from the end of the handshake on.
trait Controller: Send {
    /// Makes the engine forget its game.
    fn new_game(&mut self, talk: &mut Talk) -> Result<(), Fault>;

    /// Brings the engine's board to the end of `game`. Says nothing if it is there already.
    fn catch_up(&mut self, talk: &mut Talk, game: &Game) -> Result<(), Fault>;

    /// Asks for a move in the game with which the engine has caught up.
    fn ask(&mut self, talk: &mut Talk, game: &Game, time: Option<TimeLeft>) -> Result<Answer, Fault>;

    /// Finds out whether the engine moves with no depth set. It is [`Fault::Broken`] if not, and a
    /// forfeit if the process is no longer fit to play.
    fn try_without_depth(&mut self, _talk: &mut Talk) -> Result<(), Fault> {
        Ok(())
    }
}

/// What an engine says when asked for a move. It may be against the rules.
struct Answer {
    action: Action,
    figures: Figures,
}

/// A forfeit whose log the player adds.
pub(crate) fn forfeit(reason: Forfeit, detail: impl Into<String>) -> Fault {
    Fault::Forfeit { reason, detail: detail.into(), log: String::new() }
}

/// Notes what is lost when a starting clock is rounded down. The error is why nothing would be left.
fn vet_whole_seconds(time: TimeLeft, findings: &Findings) -> Result<(), String> {
    let left = time.left.as_secs_f64();
    let told = left.floor();
    let cure = "add tell_time=fractions if it reads them";
    let span = if time.increment.is_some() { "game" } else { "move" };
    if told == 0.0 {
        return Err(format!(
            "it is told whole seconds, so {left} s a {span} would be 0; give it 1 s or more, {cure}, \
             or add tell_time=no if its own options keep it within the time"
        ));
    } else if time.increment.is_some() && told < 10.0 {
        let text = format!(
            "is told whole seconds, which is coarse for {left} s a game; give it 10 s or more, or {cure}"
        );
        findings.warn(Topic::GameTime, text);
    } else if told < 0.9 * left {
        findings.warn(
            Topic::Rounding,
            format!("is told only {told} s of its {left} s a move; use whole seconds, or {cure}"),
        );
    }
    Ok(())
}

/// The moves that lead from `known` to `game`, if any do.
fn moves_since<'a>(known: &Game, game: &'a Game) -> Option<&'a [Square]> {
    game.moves().strip_prefix(known.moves()).filter(|_| known.start() == game.start())
}
