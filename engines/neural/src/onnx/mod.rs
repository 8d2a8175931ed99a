//! Networks in ONNX files, run by rten.

mod graph;
mod inputs;
mod node;
mod operators;
mod proto;
mod runner;
mod weights;

use std::{
    panic::{AssertUnwindSafe, catch_unwind},
    path::Path,
    sync::{Arc, Mutex, PoisonError},
};

use flankbench_board::{Board, Variant};
use flankbench_players::{Kind, Luck, Options};
use rten::{ModelOptions, NodeId, Value};
use rten_tensor::prelude::*;

use self::{
    graph::{Facts, Mended},
    inputs::{Batch, Feed, Marks, Mask},
    runner::{Graph, Runner},
    weights::Weights,
};
use crate::{
    Leaves, Network,
    model::{self, Adapted, Encoding, Model, Named, Output, Stated},
};

/// The kind `onnx`, whose option `model` names the file.
pub fn onnx() -> Kind {
    let about = "A policy-and-value network from an ONNX file, under PUCT";
    let kind = model::tried_kind("onnx", about, |options, stated| {
        let path = options.file("model").ok_or_else(|| options.error("model=FILE is needed"))?;
        let network = load(&path, stated, model::choice(options, "mask")?, options);
        network.map_err(|cause| options.error(format!("{}: {cause}", path.display())))
    });
    kind.option("model", None, "The ONNX file").option(
        "mask",
        None,
        "The moves that a second input marks: legal or illegal",
    )
}

fn read(path: &Path, options: &Options) -> Result<(rten::Model, Facts), String> {
    let bytes = weights::read(path)?;
    if bytes.starts_with(b"PK\x03\x04") {
        return Err(
            "this is a zip archive, such as a checkpoint of PyTorch or Keras; export it to ONNX first".into(),
        );
    }
    let load = || {
        let Mended { bytes, facts } = graph::mend(bytes, Weights::new(path, options))?;
        Ok((ModelOptions::with_all_ops().load(bytes).map_err(|error| error.to_string())?, facts))
    };
    let loaded = catch_unwind(AssertUnwindSafe(load)).unwrap_or_else(|_| Err(String::from("rten panicked")));
    loaded.map_err(|cause| format!("cannot load it as an ONNX model: {cause}"))
}

/// Feeds the model in each way that its inputs allow, until one works. The error is that of the likeliest.
fn load(
    path: &Path,
    stated: &Stated,
    marks: Option<Marks>,
    options: &Options,
) -> Result<Adapted<Onnx>, String> {
    let variant = options.setup().rules.variant;
    let (model, facts) = read(path, options)?;
    let (board, mask) = inputs::inputs(&model, &facts, variant)?;
    let (nodes, outputs): (Vec<_>, Vec<_>) = outputs(&model, &facts, stated).into_iter().unzip();
    let graph = Graph { model: Arc::new(model), outputs: nodes };

    let attempt = |board: &Feed, encodings: &[Encoding], rows| -> Result<_, String> {
        let mask = mask.as_ref().map(|mask| mask.mask(marks, board.batch(), variant)).transpose()?;
        let (graph, board, outputs) = (graph.clone(), board.clone(), outputs.clone());
        let onnx = Onnx { graph, board, mask, outputs, rows, idle: Mutex::default() };
        let (mut network, mut assumptions) = Adapted::try_out(onnx, encodings, stated, options)?;
        if depends_on_company(&network, variant).map_err(|cause| model::explain(cause, &assumptions))? {
            let rows = if let Rows::Fixed { rows, .. } = rows { rows } else { 1 };
            network.model.rows = Rows::Fixed { rows, leaves: 1 };
        }
        if let Some(mask) = network.model.mask.as_ref().filter(|_| marks.is_none()) {
            let (name, marks) = (mask.name(), mask.marks.name());
            assumptions.insert(0, format!("the input `{name}` marks the {marks} moves (mask={marks})"));
        }
        model::report(&assumptions, options);
        Ok(network)
    };
    let mut first_error = None;
    for (board, encodings) in board.board_feeds(stated, variant)? {
        for rows in Rows::to_try(board.batch()) {
            match attempt(&board, &encodings, rows) {
                Ok(network) => return Ok(network),
                Err(cause) => drop(first_error.get_or_insert(cause)),
            }
        }
    }
    Err(first_error.unwrap_or_default())
}

/// The outputs to compute, each still without numbers. If both heads are known by name, the others are left out.
fn outputs(model: &rten::Model, facts: &Facts, stated: &Stated) -> Vec<(NodeId, Output)> {
    let output = |&node| {
        let name = model.node_info(node).and_then(|info| info.name()).unwrap_or_default();
        let is_probability = facts.is_probability.get(name).copied();
        (node, Output { is_probability, ..Output::new(name.into(), Vec::new(), Vec::new()) })
    };
    let all: Vec<_> = model.output_ids().iter().map(output).collect();
    let heads = [
        stated.names.policy.as_deref().unwrap_or("policy"),
        stated.names.value.as_deref().unwrap_or("value"),
    ];
    let named: Vec<_> = all.iter().filter(|(_, output)| heads.contains(&&*output.name)).cloned().collect();
    if named.len() == heads.len() { named } else { all }
}

/// Checks some answers, and tells whether one changes with the rest of its batch, as under dynamic
/// quantization. Such a model gets one leaf at a time.
fn depends_on_company(network: &impl Network, variant: Variant) -> Result<bool, String> {
    let (boards, _) = model::random_game(variant, &mut Luck::new(0, "trial"));
    let together = network.evaluate(&Leaves(boards.clone()))?;
    let mut differs = false;
    for (leaf, board) in boards.iter().enumerate().step_by(boards.len().div_ceil(5)) {
        crate::priors::check(&together, leaf, board).map_err(|cause| format!("on `{board}`, {cause}"))?;
        differs |= network.evaluate(&Leaves(vec![*board]))?.row(0) != together.row(leaf);
    }
    Ok(differs)
}

struct Onnx {
    graph: Graph,
    board: Feed,
    mask: Option<Mask>,
    /// Those of the graph, without numbers.
    outputs: Vec<Output>,
    rows: Rows,
    idle: Mutex<Vec<Runner>>,
}

/// How many rows one run of the model takes.
#[derive(Clone, Copy)]
enum Rows {
    /// As many as there are leaves, but never one: rten adds up a single row in another order.
    Any,
    /// This many, as the file demands, of which that many are different leaves.
    Fixed { rows: usize, leaves: usize },
}

impl Rows {
    fn to_try(batch: Batch) -> Vec<Self> {
        let fixed = |rows| Self::Fixed { rows, leaves: rows };
        match batch {
            // A model that was traced on one position may declare a free length and yet reshape to 1.
            Batch::Free => vec![Self::Any, fixed(1)],
            Batch::Fixed(rows) => vec![fixed(rows)],
            Batch::Missing => vec![fixed(1)],
        }
    }
}

impl Onnx {
    /// One run of the model, on `boards` and copies of the first.
    fn run_once(&self, boards: &[Board], rows: usize, encoding: &Encoding) -> Result<Vec<Value>, String> {
        let mut leaves = Leaves(boards.to_vec());
        leaves.0.resize(rows, boards[0]);
        let mut inputs = vec![self.board.value(encoding.numbers(&leaves), rows)?];
        inputs.extend(self.mask.as_ref().map(|mask| mask.value(&leaves)).transpose()?);

        let idle = || self.idle.lock().unwrap_or_else(PoisonError::into_inner);
        let runner = idle().pop();
        let runner = runner.map_or_else(|| Runner::start(self.graph.clone()), Ok)?;
        let values = runner.run(inputs)?;
        idle().push(runner);
        Ok(values)
    }
}

impl Model for Onnx {
    fn run(&self, leaves: &Leaves, encoding: &Encoding) -> Result<Vec<Output>, String> {
        let count = leaves.boards().len();
        let (rows, at_once) = match self.rows {
            Rows::Any => (count.max(2), count),
            Rows::Fixed { rows, leaves } => (rows, leaves),
        };
        let mut outputs = self.outputs.clone();
        for boards in leaves.boards().chunks(at_once) {
            for (output, value) in outputs.iter_mut().zip(self.run_once(boards, rows, encoding)?) {
                // Whole numbers, such as the best move, are neither policy nor value.
                let Some(tensor) = value.into_tensor::<f32>() else { continue };
                let mut lengths = tensor.shape().iter().copied().filter(|&length| length != 1);
                if rows > 1 && lengths.next() != Some(rows) {
                    let (name, shape) = (&output.name, tensor.shape());
                    return Err(format!("the output `{name}` has the shape {shape:?} for {rows} positions"));
                }
                output.shape = [count].into_iter().chain(lengths).collect();
                let numbers = tensor.into_data();
                output.numbers.extend_from_slice(&numbers[..numbers.len() / rows * boards.len()]);
            }
        }
        outputs.retain(|output| !output.shape.is_empty());
        Ok(outputs)
    }

    fn wants_full_batches(&self) -> bool {
        false
    }
}
