//! The player: it judges an engine's answers, and replaces the engine after a fault.

use std::{
    sync::{Arc, atomic::Ordering},
    time::Duration,
};

use flankbench_board::{Game, Square};
use flankbench_players::{Choice, Fault, Forfeit, Player, Request};

use super::{
    Controller,
    engine::{Engine, NoStart},
    forfeit,
    link::Talk,
    settings::Settings,
};
use crate::protocol::Action;

/// A restart that fails costs a game. So many in a row mean that the engine is gone, and a run of
/// forfeits would say nothing about its strength.
const MOST_FAILED_RESTARTS: u32 = 3;

pub(super) struct Outside {
    settings: Arc<Settings>,
    /// `None` after a fault.
    engine: Option<Engine>,
    failed_restarts: u32,
}

impl Outside {
    pub fn start(settings: Arc<Settings>) -> Result<Self, Fault> {
        let engine = Engine::start(&settings).map_err(|why| why.broken(&settings.name, "did not start"))?;
        Ok(Self { settings, engine: Some(engine), failed_restarts: 0 })
    }

    fn restart(&mut self) -> Result<Engine, Fault> {
        let started = Engine::start(&self.settings);
        self.failed_restarts = if started.is_ok() { 0 } else { self.failed_restarts + 1 };
        started.map_err(|why| match why {
            NoStart::Failed { cause, log, .. } if self.failed_restarts < MOST_FAILED_RESTARTS => {
                Fault::Forfeit { reason: Forfeit::Crash, detail: format!("it did not restart: {cause}"), log }
            }
            why => why.broken(&self.settings.name, "no longer starts"),
        })
    }

    /// Runs one exchange, on the clock if there is one. Any fault is the end of the process, since
    /// nobody knows what it will say next.
    fn exchange<T>(
        &mut self,
        clock: Option<Duration>,
        stopped: impl Fn() -> bool,
        run: impl FnOnce(&mut dyn Controller, &mut Talk) -> Result<T, Fault>,
    ) -> Result<T, Fault> {
        let mut engine = self.engine.take().map_or_else(|| self.restart(), Ok)?;
        let (patience, limit) = match clock {
            Some(left) => (left, "its clock, with the grace"),
            None => (self.settings.timeout, "timeout= sets this limit"),
        };
        let stopped = || stopped() || (self.settings.stopped)();
        match run(&mut *engine.controller, &mut engine.link.talk(patience, limit, &stopped)) {
            Ok(value) => {
                self.engine = Some(engine);
                Ok(value)
            }
            Err(Fault::Forfeit { reason, detail, .. }) => {
                Err(Fault::Forfeit { reason, detail, log: engine.link.kill().text() })
            }
            Err(Fault::Broken(cause)) => {
                Err(Fault::Broken(format!("engine `{}`: {cause}", self.settings.name)))
            }
            Err(other) => Err(other),
        }
    }
}

impl Player for Outside {
    fn new_game(&mut self) -> Result<(), Fault> {
        self.exchange(None, || false, |controller, talk| controller.new_game(talk))
    }

    fn get_ready(&mut self, game: &Game) -> Result<(), Fault> {
        self.exchange(None, || false, |controller, talk| controller.catch_up(talk, game))
    }

    fn choose(&mut self, request: Request) -> Result<Choice, Fault> {
        let Request { game, time, stop, .. } = request;
        if game.is_over() {
            return Err(Fault::game_over());
        }
        let clock = time.map(|time| time.left.saturating_add(time.grace));
        let stopped = || stop.load(Ordering::Relaxed);
        let (square, figures) = self.exchange(clock, stopped, |controller, talk| {
            controller.catch_up(talk, game)?;
            let answer = controller.ask(talk, game, time)?;
            Ok((judge(answer.action, game)?, answer.figures))
        })?;
        Ok(figures.choice(square, &self.settings.findings))
    }

    fn warnings(&self) -> Vec<String> {
        self.settings.findings.warnings(&self.settings.name)
    }
}

impl Drop for Outside {
    fn drop(&mut self) {
        if let Some(engine) = self.engine.take() {
            engine.link.quit();
        }
    }
}

fn judge(action: Action, game: &Game) -> Result<Square, Fault> {
    let illegal = |what: &str| {
        let number = game.moves().len() + 1;
        let mover = game.board().to_move();
        let legal = game.legal_moves();
        Err(forfeit(Forfeit::Illegal, format!("it {what} at move {number}, where {mover} can play {legal}")))
    };
    match action {
        Action::Play(square) if game.legal_moves().contains(square) => Ok(square),
        Action::Play(square) => illegal(&format!("played {square}")),
        Action::Pass => illegal("passed"),
        Action::Resign => {
            Err(forfeit(Forfeit::Resign, format!("it resigned at move {}", game.moves().len() + 1)))
        }
    }
}
