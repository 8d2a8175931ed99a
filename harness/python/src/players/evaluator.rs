//! An evaluator under alpha-beta, or at the leaves of the tree search.
//!
//! Searches have no way for an evaluator to fail, since one would slow those written in Rust. So this
//! one unwinds with its [`Fault`], to a player that stands around the search and catches it.

use std::{
    panic::{AssertUnwindSafe, catch_unwind, resume_unwind},
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
};

use flankbench::board::{Board, Kernel};
use flankbench::players::{
    Choice, Evaluator, Factory, Fault, Kind, Player, PlayerSpec, Registry, Request, Value,
};
use pyo3::prelude::*;

use super::{Callback, Callbacks};
use crate::{error::bad_input, position::Position};

const EVALUATOR: &str = "python-evaluator";
/// Searches use integers, so values are rounded to this fraction of 1.
const UNIT: f64 = 1024.0;
/// In those units, this is just within what a search tells from a win.
const LARGEST: f64 = 250_000.0;

pub(super) fn kinds(callbacks: Callbacks, stop: &Arc<AtomicBool>) -> [Kind; 2] {
    let stop = stop.clone();
    let searches = Registry::built_in().with(Kind::evaluator(EVALUATOR, "", move |options| {
        Ok(Function { callback: callbacks.of(options)?, stop: stop.clone() })
    }));
    [
        guarded(EVALUATOR, EVALUATOR, searches.clone()),
        guarded("python-mcts", &format!("mcts:leaf={EVALUATOR}"), searches),
    ]
}

/// A kind that plays as the spec `search` of `searches` does, and takes the same options.
fn guarded(name: &str, search: &str, searches: Registry) -> Kind {
    let search: PlayerSpec = search.parse().expect("both searches are valid specs");
    let declared = searches.kinds().iter().filter(|kind| kind.name() == search.kind());
    let declared: Vec<_> = declared.flat_map(Kind::options).copied().collect();
    let kind = Kind::new(name, "A Python evaluator under a search", move |options| {
        // The registry applies `exact` around the guard.
        let given = options.spec().options().filter(|&(key, _)| key != "exact");
        let spec = given.fold(search.clone(), |spec, (key, value)| spec.with(key, value));
        let entrant = searches.prepare(&spec, options.setup())?;
        Ok(Factory::new(move || Ok(Box::new(Guard(entrant.start()?)))))
    });
    let own = declared.iter().skip(kind.options().len()).filter(|option| option.name != "leaf");
    own.fold(kind, |kind, option| kind.option(option.name, option.default, option.about))
}

struct Guard(Box<dyn Player>);

impl Player for Guard {
    fn new_game(&mut self) -> Result<(), Fault> {
        self.0.new_game()
    }

    fn choose(&mut self, request: Request) -> Result<Choice, Fault> {
        // Attaching once for the whole search costs much less than once for each position.
        let searched = Python::attach(|_| catch_unwind(AssertUnwindSafe(|| self.0.choose(request))));
        searched.unwrap_or_else(|thrown| Err(*thrown.downcast().unwrap_or_else(|panic| resume_unwind(panic))))
    }
}

struct Function {
    callback: Callback,
    stop: Arc<AtomicBool>,
}

impl Function {
    fn value(&self, board: Board) -> Result<Value, Fault> {
        if self.stop.load(Ordering::Relaxed) {
            return Err(Fault::Stopped);
        }
        let read = |given: &Bound<PyAny>| match given.extract::<f64>() {
            Ok(value) if value.abs() <= LARGEST => Ok((value * UNIT).round() as Value),
            _ => Err(bad_input(format!(
                "the value is {}, where a number from -{LARGEST} to {LARGEST} is needed",
                given.repr()?
            ))),
        };
        Python::attach(|py| self.callback.call(py, (Position::from(board),), read))
            .map_err(|cause| Fault::Broken(format!("the evaluator failed on `{board}`: {cause}")))
    }
}

impl Evaluator for Function {
    fn evaluate<K: Kernel>(&self, position: &flankbench::board::Position<K>) -> Value {
        self.value(position.board()).unwrap_or_else(|fault| resume_unwind(Box::new(fault)))
    }

    fn disc(&self) -> f32 {
        UNIT as f32
    }
}
