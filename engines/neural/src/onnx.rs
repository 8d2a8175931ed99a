//! Networks in ONNX files, run by rten.

use std::{
    fs,
    path::Path,
    sync::{Arc, Mutex, PoisonError},
};

use flankbench_board::{Board, Game, Variant};
use flankbench_players::{Kind, Luck, Options, SpecError};
use rten::{Dimension, Model, ModelOptions, Value};
use rten_tensor::prelude::*;

use crate::{
    Answers, Leaves, Network,
    runner::{Graph, Runner},
};

/// The kind `onnx`, whose option `model` names the file.
pub fn onnx() -> Kind {
    let load = |options: &Options| -> Result<Onnx, SpecError> {
        let path = options.file("model").ok_or_else(|| options.error("model=FILE is needed"))?;
        let network = read(&path, options).and_then(|model| Onnx::new(model, options.setup().rules.variant));
        network.map_err(|cause| options.error(format!("{}: {cause}", path.display())))
    };
    crate::kind("onnx", "A policy-and-value network from an ONNX file, under PUCT", load).option(
        "model",
        None,
        "The ONNX file",
    )
}

/// Loads a model, with the weights that exporters may put in a second file beside it.
fn read(path: &Path, options: &Options) -> Result<Model, String> {
    let bytes = |path: &Path| match fs::metadata(path) {
        Ok(metadata) if !metadata.is_file() => Err("this is not a file".into()),
        _ => fs::read(path).map_err(|error| error.to_string()),
    };
    let mut loader = ModelOptions::with_all_ops();
    for ending in [".data", "_data"] {
        let name = format!("{}{ending}", path.file_name().unwrap_or_default().display());
        if let Ok(weights) = bytes(&path.with_file_name(&name)) {
            options.depend_on(path.with_file_name(&name));
            loader.external_data(&name, weights);
        }
    }
    loader.load(bytes(path)?).map_err(|error| format!("cannot load it as an ONNX model: {error}"))
}

struct Onnx {
    graph: Graph,
    planes_first: bool,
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

impl Onnx {
    fn new(model: Model, variant: Variant) -> Result<Self, String> {
        let (&[input], outputs) = (model.input_ids(), model.output_ids()) else {
            return Err(format!("the model has {} inputs, where one is needed", model.input_ids().len()));
        };
        let named = |name| model.find_node(name).filter(|node| outputs.contains(node));
        let outputs = match (named("policy"), named("value"), outputs) {
            (Some(policy), Some(value), _) | (_, _, &[policy, value]) => [policy, value],
            _ => return Err("the model needs two outputs, the policy and then the value".into()),
        };
        let (rows, planes_first) = layout(model.input_shape(0), variant)?;
        let graph = Graph { model: Arc::new(model), input, outputs };
        let mut network = Self { graph, planes_first, rows, idle: Default::default() };
        if network.depends_on_company(variant)? {
            let rows = if let Rows::Fixed { rows, .. } = rows { rows } else { 1 };
            network.rows = Rows::Fixed { rows, leaves: 1 };
        }
        Ok(network)
    }

    /// Tries the model out, and tells whether an answer changes with the rest of its batch, as under
    /// dynamic quantization. Such a model gets one leaf at a time.
    fn depends_on_company(&self, variant: Variant) -> Result<bool, String> {
        let (mut game, mut luck, mut boards) = (Game::new(variant), Luck::new(0, "trial"), Vec::new());
        while let Some(square) = luck.legal_move(&game) {
            boards.push(*game.board());
            game.play(square).map_err(|error| error.to_string())?;
        }
        let together = self.evaluate(&Leaves(boards.clone()))?;
        let mut differs = false;
        for (leaf, board) in boards.iter().enumerate().step_by(boards.len().div_ceil(5)) {
            together.answer(leaf, board).map_err(|cause| format!("on `{board}`, {cause}"))?;
            differs |= self.evaluate(&Leaves(vec![*board]))?.row(0) != together.row(leaf);
        }
        Ok(differs)
    }

    /// One run of the model, on `boards` and copies of the first.
    fn run(&self, boards: &[Board], rows: usize) -> Result<Answers, String> {
        let mut leaves = Leaves(boards.to_vec());
        leaves.0.resize(rows, boards[0]);
        let (mut shape, mut planes) = (leaves.shape(), leaves.planes());
        if self.planes_first {
            let boards = planes.chunks(planes.len() / rows);
            planes = boards
                .flat_map(|board| board.iter().step_by(2).chain(board[1..].iter().step_by(2)))
                .copied()
                .collect();
            shape[1..].rotate_right(1);
        }
        let input = Value::from_shape(shape, planes).map_err(|error| error.to_string())?;

        let idle = || self.idle.lock().unwrap_or_else(PoisonError::into_inner);
        let runner = idle().pop();
        let runner = runner.map_or_else(|| Runner::start(self.graph.clone()), Ok)?;
        let [policy, value] = runner.run(input)?.map(array);
        idle().push(runner);

        let answers = Answers::new(policy?, value?);
        answers.check_shapes(&leaves).map(|()| answers)
    }
}

impl Network for Onnx {
    fn evaluate(&self, leaves: &Leaves) -> Result<Answers, String> {
        let count = leaves.boards().len();
        let (rows, at_once) = match self.rows {
            Rows::Any => (count.max(2), count),
            Rows::Fixed { rows, leaves } => (rows, leaves),
        };
        let (mut policy, mut values) = (Vec::new(), Vec::new());
        for boards in leaves.boards().chunks(at_once) {
            let answers = self.run(boards, rows)?;
            for (logits, value) in (0..boards.len()).map(|leaf| answers.row(leaf)) {
                policy.extend_from_slice(logits);
                values.push(value);
            }
        }
        let width = policy.len() / count;
        Ok(Answers::new((policy, vec![count, width]), (values, vec![count])))
    }

    fn wants_full_batches(&self) -> bool {
        false
    }
}

/// The rows that an input of this shape takes, and whether its planes come before its squares.
fn layout(shape: Option<Vec<Dimension>>, variant: Variant) -> Result<(Rows, bool), String> {
    const MOST_ROWS: usize = 4096;
    let (shape, size) = (shape.unwrap_or_default(), variant.size() as usize);
    let fixed =
        |dimension: &Dimension| if let &Dimension::Fixed(length) = dimension { Some(length) } else { None };
    let lengths: Vec<_> = shape.iter().map(fixed).collect();
    let fits = |wanted: [usize; 3]| {
        lengths.len() == 4
            && lengths[1..]
                .iter()
                .zip(wanted)
                .all(|(length, wanted)| length.is_none_or(|length| length == wanted))
    };
    let planes_first = fits([2, size, size]) && lengths[1].is_some();
    match lengths.first() {
        Some(None) if planes_first || fits([size, size, 2]) => Ok((Rows::Any, planes_first)),
        Some(&Some(rows @ 1..=MOST_ROWS)) if planes_first || fits([size, size, 2]) => {
            Ok((Rows::Fixed { rows, leaves: rows }, planes_first))
        }
        _ => {
            let lengths: Vec<_> =
                lengths.iter().map(|length| length.map_or("n".into(), |length| length.to_string())).collect();
            Err(format!(
                "the input has the shape [{}], where {variant} needs [n, {size}, {size}, 2] or [n, 2, {size}, {size}]",
                lengths.join(", ")
            ))
        }
    }
}

fn array(output: Value) -> Result<(Vec<f32>, Vec<usize>), String> {
    let tensor = output.into_tensor::<f32>().ok_or("the outputs must be of the type float32")?;
    Ok((tensor.to_vec(), tensor.shape().to_vec()))
}
