//! A player's own clock, in place of the run's: time odds.

use std::time::Duration;

use flankbench_board::Game;

use crate::{Choice, Factory, Fault, Kind, Options, Player, Request, SpecError, TimeLeft};

const OPTIONS: [(&str, &str); 4] = [
    ("move_time", "Seconds for each move, in place of the run's clock"),
    ("game_time", "Seconds for all of its moves in a game, in place of the run's clock"),
    ("increment", "Seconds added to game_time= after each move"),
    ("grace", "Seconds by which its own clock may be overrun in all, in a game"),
];
const LONGEST_SECONDS: f64 = 1e6;
/// The grace in a run that has no clock of its own.
const GRACE: Duration = Duration::from_millis(100);

pub(crate) fn declare_options(kind: Kind) -> Kind {
    OPTIONS.into_iter().fold(kind, |kind, (name, about)| kind.option(name, None, about))
}

/// Whether a kind has declared one of the clock's keys again, to give it a meaning of its own.
pub(crate) fn is_redeclared(key: &str, kinds: &[&Kind]) -> bool {
    let is_twice_in = |kind: &&Kind| kind.options().iter().filter(|option| option.name == key).count() > 1;
    OPTIONS.iter().any(|&(name, _)| name == key) && kinds.iter().any(is_twice_in)
}

/// The clock that the spec gives, if it gives one.
pub(crate) fn own(options: &Options) -> Result<Option<TimeLeft>, SpecError> {
    let seconds = |key, least| {
        if is_redeclared(key, &options.kinds) {
            return Ok(None);
        }
        Ok(options.optional(key, least..=LONGEST_SECONDS)?.map(Duration::from_secs_f64))
    };
    let own_grace = seconds("grace", 0.0)?;
    let grace = own_grace.or(options.setup().time.map(|time| time.grace)).unwrap_or(GRACE);
    match (seconds("move_time", 0.0001)?, seconds("game_time", 0.001)?, seconds("increment", 0.0)?) {
        (None, None, None) if own_grace.is_none() => Ok(None),
        (Some(left), None, None | Some(Duration::ZERO)) => Ok(Some(TimeLeft::for_move(left, grace))),
        (None, Some(left), increment) => {
            Ok(Some(TimeLeft::for_game(left, increment.unwrap_or_default(), grace)))
        }
        _ => Err(options.error("its clock has either move_time=, or game_time= and perhaps increment=")),
    }
}

/// Makes players keep to their own clock even where no referee runs it.
pub(crate) fn wrap(factory: Factory, own: Option<TimeLeft>) -> Factory {
    match own {
        Some(start) => factory.map(move |player| Box::new(Clocked { player, start })),
        None => factory,
    }
}

struct Clocked {
    player: Box<dyn Player>,
    start: TimeLeft,
}

impl Player for Clocked {
    fn new_game(&mut self) -> Result<(), Fault> {
        self.player.new_game()
    }

    fn get_ready(&mut self, game: &Game) -> Result<(), Fault> {
        self.player.get_ready(game)
    }

    fn choose(&mut self, request: Request) -> Result<Choice, Fault> {
        let time = request.time.unwrap_or_else(|| self.start.pro_rata(request.game.board()));
        self.player.choose(request.with_time(Some(time)))
    }

    fn warnings(&self) -> Vec<String> {
        self.player.warnings()
    }
}
