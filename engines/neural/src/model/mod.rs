//! Models as people train them, made into [`Network`]s.
//!
//! An ONNX file and a Python function are both a [`Model`]. What the spec does not say about its inputs and
//! outputs is found out in a trial, and the user is told in one line.

mod encoding;
mod outputs;
mod stated;
mod trial;

use flankbench_board::Square;
use flankbench_players::{Kind, Options, SpecError};

pub use self::{encoding::Encoding, outputs::Output};
pub(crate) use self::{
    encoding::Layout,
    stated::{Named, Stated, choice},
    trial::random_game,
};
use self::{outputs::Reading, trial::Trial};
use crate::{Answers, Leaves, Network};

/// A function from boards to arrays, whatever those mean. Several threads may call it at once.
pub trait Model: Send + Sync + 'static {
    /// Its outputs for the leaves, which it is shown in this encoding.
    fn run(&self, leaves: &Leaves, encoding: &Encoding) -> Result<Vec<Output>, String>;

    /// See [`Network::wants_full_batches`].
    fn wants_full_batches(&self) -> bool {
        true
    }
}

/// A kind of player over a model that cannot tell the shape of its input, such as a Python function.
pub fn kind<M: Model>(
    name: &str,
    about: &str,
    load: impl Fn(&Options) -> Result<M, SpecError> + Send + Sync + 'static,
) -> Kind {
    stated::declare_options(crate::kind(name, about, move |options| {
        let (model, stated) = (load(options)?, Stated::from_options(options)?);
        let encoding = stated.encoding();
        let mut trial = Trial::new(&model, &stated, options.setup().rules.variant);
        trial.rows = Some(options.number("batch", 1..=usize::MAX)?);
        // A function that fails here will fail in a game too, whose error can name the game and the board.
        let reading = trial.reading_or_default(&encoding);
        report(&trial.assumptions, options);
        Ok(Adapted { model, encoding, reading })
    }))
}

/// The same for a model whose loader has [tried it out](Adapted::try_out).
pub(crate) fn tried_kind<M: Model>(
    name: &str,
    about: &str,
    load: impl Fn(&Options, &Stated) -> Result<Adapted<M>, SpecError> + Send + Sync + 'static,
) -> Kind {
    let load = move |options: &Options| load(options, &Stated::from_options(options)?);
    stated::declare_options(crate::kind(name, about, load))
}

/// A model, with how it is asked and how it is understood.
pub(crate) struct Adapted<M> {
    pub model: M,
    encoding: Encoding,
    reading: Reading,
}

impl<M: Model> Adapted<M> {
    /// Picks one of the `encodings`, of which the first is the usual one, and finds out what the outputs mean.
    /// Gives what it has assumed too.
    pub fn try_out(
        model: M,
        encodings: &[Encoding],
        stated: &Stated,
        options: &Options,
    ) -> Result<(Self, Vec<String>), String> {
        let mut trial = Trial::new(&model, stated, options.setup().rules.variant);
        let encoding = trial.encoding(encodings)?;
        let reading = trial.reading(&encoding)?;
        let assumptions = trial.assumptions;
        Ok((Self { model, encoding, reading }, assumptions))
    }
}

impl<M: Model> Network for Adapted<M> {
    fn evaluate(&self, leaves: &Leaves) -> Result<Answers, String> {
        self.reading.answers(self.model.run(leaves, &self.encoding)?, leaves)
    }

    fn wants_full_batches(&self) -> bool {
        self.model.wants_full_batches()
    }
}

/// Tells the user what was assumed, if anything was.
pub(crate) fn report(assumptions: &[String], options: &Options) {
    if !assumptions.is_empty() {
        options.warn(in_words(assumptions));
    }
}

/// An error that may follow from what was assumed.
pub(crate) fn explain(cause: String, assumptions: &[String]) -> String {
    if assumptions.is_empty() { cause } else { format!("{cause}. It was {}", in_words(assumptions)) }
}

fn in_words(assumptions: &[String]) -> String {
    format!("assumed that {}", assumptions.join("; "))
}

/// The index of a square in a plane or a policy.
pub(crate) fn action(square: Square, size: usize) -> usize {
    square.row() as usize * size + square.column() as usize
}
