//! The controller's half of NBoard.

mod record;
mod thinking;

use std::{sync::Arc, time::Duration};

use flankbench_board::{Board, Game, Variant};
use flankbench_players::{Fault, Forfeit, TimeLeft};
use flankbench_text::excerpt;

use super::{
    Answer, Controller,
    dialect::Dialect,
    findings::Topic,
    forfeit,
    link::Talk,
    moves_since,
    settings::{Settings, TellTime},
    vet_whole_seconds,
};
use crate::{
    protocol::{Action, OWN_NAME, own_clock_command, upper_case},
    samples,
};
use thinking::Thinking;

const NEEDS_DEPTH: &str =
    "it does not move until it has been given a depth; add one to the spec, as in depth=8";
/// Ample time for a move that is forced, and for a `pong`.
const FORCED_MOVE: Duration = Duration::from_secs(3);
const AT_ONCE: Duration = Duration::from_secs(1);

pub(super) struct NBoard {
    settings: Arc<Settings>,
    /// The game on the engine's board, with any pass at its end.
    known: Option<Game>,
    pings: u64,
    /// Whether the engine is our own server, which has a command for the clock.
    is_own: bool,
    /// `None` until the user or the engine has said which.
    dialect: Option<Dialect>,
}

impl NBoard {
    pub fn greet(talk: &mut Talk, settings: &Arc<Settings>) -> Result<Self, Fault> {
        let mut nboard = Self {
            settings: settings.clone(),
            known: None,
            pings: 0,
            is_own: false,
            dialect: settings.dialect,
        };
        talk.send("nboard 2")?;
        if let Some(depth) = settings.depth {
            talk.send(&format!("set depth {depth}"))?;
        }
        settings.setup.iter().try_for_each(|line| talk.send(line))?;
        nboard.synchronise(talk)?;
        if nboard.dialect == Some(Dialect::NTest) && settings.lacks_depth() {
            return Err(Fault::Broken(NEEDS_DEPTH.into()));
        }
        if let Some(time) = settings.time.filter(|_| settings.tell_time == Some(TellTime::Seconds)) {
            vet_whole_seconds(time, &settings.findings).map_err(Fault::Broken)?;
        }
        if settings.rules.variant != Variant::Othello {
            nboard.try_variant(talk, settings.rules.variant)?;
        }
        Ok(nboard)
    }

    /// The protocol has no way to refuse a board, but no first move of Othello is legal on another.
    fn try_variant(&mut self, talk: &mut Talk, variant: Variant) -> Result<(), Fault> {
        let game = Game::new(variant);
        self.catch_up(talk, &game)?;
        match self.ask(talk, &game, None)?.action {
            Action::Play(square) if game.legal_moves().contains(square) => Ok(()),
            _ => Err(Fault::Broken(format!(
                "it cannot play the {variant} variant: its first move is not legal"
            ))),
        }
    }

    /// Waits until the engine has dealt with all that was sent.
    fn synchronise(&mut self, talk: &mut Talk) -> Result<(), Fault> {
        self.pings += 1;
        talk.send(&format!("ping {}", self.pings))?;
        let commands = 2 + usize::from(self.settings.depth.is_some()) + self.settings.setup.len();
        let mut refusals = 0;
        loop {
            match self.receive(talk)?.split_whitespace().collect::<Vec<_>>()[..] {
                ["pong", number] if number.parse() == Ok(self.pings) => return Ok(()),
                ["?", ..] if self.pings == 1 => refusals += 1,
                _ => {}
            }
            if refusals == commands {
                return Err(Fault::Broken(
                    "it refuses every command as GTP does; write gtp: for nboard:".into(),
                ));
            }
        }
    }

    /// The next line. Engines say who they are in passing, and Edax and NTest do so by `set myname`
    /// only once they have a depth.
    fn receive(&mut self, talk: &mut Talk) -> Result<String, Fault> {
        let line = talk.receive()?;
        if let Some(name) = line.trim_start().strip_prefix("set myname ") {
            self.is_own = name.split_whitespace().next() == Some(OWN_NAME);
            self.dialect = self.dialect.or(Dialect::of(name));
        } else if line.starts_with("Ntest version") {
            self.dialect.get_or_insert(Dialect::NTest);
        } else if line == "status Edax is thinking" {
            self.dialect.get_or_insert(Dialect::Edax);
        }
        Ok(line)
    }

    fn await_answer(&mut self, talk: &mut Talk, game: &Game) -> Result<Answer, Fault> {
        let mut thinking = Thinking::new(game.board().empties().len());
        loop {
            let line = self.receive(talk)?;
            thinking.hear(&line);
            if let Some(text) = line.trim_start().strip_prefix("===") {
                match thinking.answer(text) {
                    Some(answer) => return Ok(answer),
                    // A row or a heading of `=` is a decoration.
                    None if text.contains('=') => {}
                    None => {
                        let detail =
                            format!("it answered `go` with `{}`, which is not a move", excerpt(&line));
                        return Err(forfeit(Forfeit::Protocol, detail));
                    }
                }
            }
        }
    }

    /// Why the engine cannot be told of a clock and what to do instead, if that is so.
    fn ignores_clock(&self) -> Option<(&'static str, &'static str)> {
        match self.dialect.filter(|_| self.settings.tell_time.is_none())? {
            Dialect::Edax => {
                Some(("Edax ignores it over NBoard", "limit it with depth=, or use gtp: and -gtp"))
            }
            Dialect::ReversiAlphaZero => Some(("reversi-alpha-zero ignores it", "limit it with depth=")),
            _ => None,
        }
    }

    fn has_own_clock(&self) -> bool {
        self.is_own && self.settings.tell_time.is_none()
    }

    fn send_clock(&self, talk: &mut Talk, game: &Game, time: TimeLeft) -> Result<(), Fault> {
        if self.has_own_clock() {
            talk.send(&own_clock_command(time))
        } else if self.settings.tell_time == Some(TellTime::No) || self.ignores_clock().is_some() {
            Ok(())
        } else {
            self.set_game(talk, game, Some(time))
        }
    }

    fn warn_of_clock(&self, time: TimeLeft) {
        let is_told = !self.has_own_clock() && self.settings.tell_time != Some(TellTime::No);
        if let Some((why, cure)) = self.ignores_clock() {
            self.settings.findings.untold(why, cure);
        } else if is_told && time.increment.is_none() {
            let text = "is told its move time as the time left for the game, since NBoard has no other clock, \
                        and so may use only part of it; a game time suits it better";
            self.settings.findings.warn(Topic::MoveTime, text);
        }
    }

    fn set_game(&self, talk: &mut Talk, game: &Game, time: Option<TimeLeft>) -> Result<(), Fault> {
        let is_set_up = *game.start() != Board::start(self.settings.rules.variant);
        if is_set_up && self.dialect == Some(Dialect::ReversiAlphaZero) {
            let why = "reversi-alpha-zero reads a set-up board with rows and columns swapped";
            return Err(Fault::Broken(format!("{why}; give the openings as moves")));
        }
        let fractions = self.settings.tell_time != Some(TellTime::Seconds);
        record::commands(game, time, fractions).iter().try_for_each(|line| talk.send(line))
    }
}

impl Controller for NBoard {
    fn new_game(&mut self, talk: &mut Talk) -> Result<(), Fault> {
        self.known = None;
        self.synchronise(talk)
    }

    fn catch_up(&mut self, talk: &mut Talk, game: &Game) -> Result<(), Fault> {
        match self.known.as_ref().and_then(|known| Some((moves_since(known, game)?, *known.board()))) {
            Some(([], _)) => return Ok(()),
            Some((moves, board)) => {
                let mut rest = Game::from_board(board);
                for &square in moves {
                    let mover = rest.board().to_move();
                    rest.play(square).map_err(|cause| Fault::Broken(cause.to_string()))?;
                    talk.send(&format!("move {}", upper_case(square)))?;
                    if rest.board().to_move() == mover {
                        talk.send("move PA")?;
                    }
                }
            }
            None => self.set_game(talk, game, None)?,
        }
        self.known = Some(game.clone());
        self.synchronise(talk)
    }

    fn ask(&mut self, talk: &mut Talk, game: &Game, time: Option<TimeLeft>) -> Result<Answer, Fault> {
        time.map_or(Ok(()), |time| self.send_clock(talk, game, time))?;
        talk.send("go")?;
        let answer = self.await_answer(talk, game);
        // By now even Edax has said who it is.
        time.inspect(|&time| self.warn_of_clock(time));
        answer
    }

    /// The protocol has the controller set a depth, and an engine may ignore `go` until it does. Such an
    /// engine is silent, answers a `ping`, and moves at once when it has a depth.
    fn try_without_depth(&mut self, talk: &mut Talk) -> Result<(), Fault> {
        if self.is_own || self.dialect.is_some_and(|dialect| dialect != Dialect::Standard) {
            return Ok(());
        }
        let game = samples::plain_game(self.settings.rules.variant)?;
        let game = game.first_moves(game.moves().len() - 1);
        self.catch_up(talk, &game)?;
        match self.ask(&mut talk.within(FORCED_MOVE), &game, None) {
            Err(Fault::Forfeit { reason: Forfeit::Timeout, .. }) => {}
            answer => return answer.and_then(|_| self.new_game(talk)),
        }
        self.synchronise(&mut talk.within(AT_ONCE))?;
        talk.send("set depth 1")?;
        self.new_game(talk)?;
        self.catch_up(talk, &game)?;
        self.ask(&mut talk.within(AT_ONCE), &game, None)?;
        Err(Fault::Broken(NEEDS_DEPTH.into()))
    }
}
