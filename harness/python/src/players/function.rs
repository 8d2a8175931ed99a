//! A function from a position to a move.

use flankbench::players::{Choice, Factory, Fault, Kind, Player, Request};
use pyo3::prelude::*;

use super::{Callback, Callbacks};
use crate::position::Position;

pub(super) fn kind(callbacks: Callbacks) -> Kind {
    let kind = Kind::new("python-function", "A Python function chooses", move |options| {
        let player =
            Function { callback: callbacks.of(options)?, seeded: options.number("seeded", 0..=1)? == 1 };
        Ok(Factory::new(move || Ok(Box::new(player.clone()))))
    });
    kind.option("seeded", Some("0"), "Whether the function also takes a seed for each move")
}

#[derive(Clone)]
struct Function {
    callback: Callback,
    seeded: bool,
}

impl Player for Function {
    fn choose(&mut self, request: Request) -> Result<Choice, Fault> {
        let board = *request.game.board();
        let luck = request.luck;
        let seed = self.seeded.then(|| u64::from(luck.draw()) << 32 | u64::from(luck.draw()));
        let read = |given: &Bound<PyAny>| Position::from(board).legal_move(given);
        let square = Python::attach(|py| match seed {
            Some(seed) => self.callback.call(py, (Position::from(request.game), seed), read),
            None => self.callback.call(py, (Position::from(request.game),), read),
        });
        let square =
            square.map_err(|cause| Fault::Broken(format!("the function failed on `{board}`: {cause}")))?;
        square.map(Choice::new).ok_or_else(Fault::game_over)
    }
}
