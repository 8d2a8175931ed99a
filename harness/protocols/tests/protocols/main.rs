//! Outside engines, the servers and the checks, against mock engines that go wrong in every way.

// Some tests need a shell, signals or /proc, and what only they use is left over elsewhere.
#![cfg_attr(not(target_os = "linux"), allow(dead_code, unused_imports))]

mod check;
#[cfg(unix)]
mod commands;
mod contest;
mod dialects;
#[cfg(unix)]
mod faults;
#[cfg(unix)]
mod figures;
mod fuzz;
mod habits;
mod mock;
#[cfg(target_os = "linux")]
mod processes;
mod real;
mod server;

use flankbench_board::{Game, Rules, Variant};
use flankbench_players::{
    Choice, Entrant, Fault, Luck, Player, PlayerSpec, Registry, Request, Setup, TimeLeft,
};
use flankbench_protocols::{Protocol, Server};

const PROTOCOLS: [Protocol; 2] = [Protocol::Gtp, Protocol::NBoard];
/// Black has no move after it.
const BLACK_PASSES: &str = "d3c3b3b2f5a3a1c1";

fn registry() -> Registry {
    flankbench_protocols::kinds().into_iter().fold(Registry::built_in(), Registry::with)
}

fn setup(variant: Variant) -> Setup {
    Setup::new(Rules::new(variant, false), Default::default())
}

fn entrant(spec: &PlayerSpec) -> Entrant {
    registry().prepare(spec, &Setup::default()).unwrap()
}

fn game(transcript: &str) -> Game {
    Game::parse(transcript, Variant::Othello).unwrap()
}

/// One move of a new game, asked for as a referee would.
fn ask(player: &mut dyn Player, game: &Game, time: Option<TimeLeft>) -> Result<Choice, Fault> {
    player.new_game()?;
    player.get_ready(game)?;
    player.choose(Request::new(game, &mut Luck::new(1, "test")).with_time(time))
}

/// Has `player` take every other turn, passes or not, and a random player the rest.
fn play_out(player: &mut dyn Player, mut game: Game, seed: u64, mut watch: impl FnMut(&Game, &Choice)) {
    let mut luck = Luck::new(seed, "test");
    player.new_game().unwrap();
    while !game.is_over() {
        let mut square = luck.legal_move(&game).unwrap();
        if game.moves().len() as u64 % 2 == seed % 2 {
            player.get_ready(&game).unwrap();
            let choice = player.choose(Request::new(&game, &mut luck)).unwrap();
            watch(&game, &choice);
            square = choice.square;
        }
        game.play(square).unwrap();
    }
}

fn server(spec: &str) -> Server {
    Server::new(&spec.parse().unwrap(), &Registry::built_in(), &Setup::default(), 1).unwrap()
}

/// All that a server says to some input.
fn serve(spec: &str, protocol: Protocol, input: impl Into<Vec<u8>>) -> String {
    let mut output = Vec::new();
    server(spec).serve(protocol, std::io::Cursor::new(input.into()), &mut output).unwrap();
    String::from_utf8(output).unwrap()
}
