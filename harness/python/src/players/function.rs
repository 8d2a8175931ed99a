//! A function from a position to a move.

use flankbench::players::{Choice, Factory, Fault, Kind, Outlook, Player, Request};
use pyo3::{
    exceptions::PyValueError,
    prelude::*,
    types::{PyDict, PyTuple},
};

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
        let read = |given: &Bound<PyAny>| read_choice(&Position::from(board), given);
        let choice = Python::attach(|py| match seed {
            Some(seed) => self.callback.call(py, (Position::from(request.game), seed), read),
            None => self.callback.call(py, (Position::from(request.game),), read),
        });
        let choice =
            choice.map_err(|cause| Fault::Broken(format!("the function failed on `{board}`: {cause}")))?;
        choice.ok_or_else(Fault::game_over)
    }
}

/// Reads `move`, `(move, eval)`, or `(move, {"eval": ..., "depth": ..., "nodes": ...})`.
fn read_choice(position: &Position, given: &Bound<PyAny>) -> PyResult<Option<Choice>> {
    let Some(pair) = given.cast::<PyTuple>().ok().filter(|tuple| tuple.len() == 2) else {
        return Ok(position.legal_move(given)?.map(Choice::new));
    };
    let figures = pair.get_item(1)?;
    let Some(mut choice) = position.legal_move(&pair.get_item(0)?)?.map(Choice::new) else { return Ok(None) };
    match figures.cast::<PyDict>() {
        Ok(named) => {
            named.iter().try_for_each(|(name, value)| set(&mut choice, &name.to_string(), &value))?
        }
        Err(_) => set(&mut choice, "eval", &figures)?,
    }
    Ok(Some(choice))
}

fn set(choice: &mut Choice, name: &str, value: &Bound<PyAny>) -> PyResult<()> {
    let number = |least: f64, most: f64| match value.extract::<Option<f64>>() {
        Ok(number) if number.is_none_or(|number| (least..=most).contains(&number)) => Ok(number),
        _ => Err(PyValueError::new_err(format!(
            "its {name} is {}, not None or a number from {least} to {most}",
            value.repr()?
        ))),
    };
    match name {
        "eval" => choice.outlook = number(-1e9, 1e9)?.map(|discs| Outlook::Discs(discs as f32)),
        "depth" => choice.depth = number(0.0, 1000.0)?.map(|depth| depth as u32),
        "nodes" => choice.nodes = number(0.0, 1e14)?.map_or(0, |nodes| nodes as u64),
        _ => {
            return Err(PyValueError::new_err(format!(
                "a move's figures are eval, depth and nodes, not {name}"
            )));
        }
    }
    Ok(())
}
