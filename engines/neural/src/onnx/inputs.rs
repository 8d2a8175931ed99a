//! Telling from a model's inputs how it may want to be shown a board.

use flankbench_board::Variant;
use rten::{DataType, Dimension, Model, NodeId, Value, ValueType};
use rten_tensor::{Tensor, prelude::*};

use super::graph::Facts;
use crate::{
    Leaves,
    model::{Encoding, Layout, Named, Stated, action},
};

const MOST_ROWS: usize = 8192;

/// An input as the file declares it.
#[derive(Clone)]
pub(super) struct Input {
    pub node: NodeId,
    name: String,
    element: Option<ValueType>,
    /// If the file has one. A free length is `None`.
    shape: Option<Vec<Option<usize>>>,
}

/// A way to give an input its numbers.
#[derive(Clone)]
pub(super) struct Feed {
    input: Input,
    /// The shape of one position.
    shape: Vec<usize>,
    batch: Batch,
}

/// The dimension that counts positions.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Batch {
    Free,
    Fixed(usize),
    Missing,
}

/// The moves that a mask marks.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Marks {
    Legal,
    Illegal,
}

impl Named for Marks {
    const NAMES: &[(&str, Self)] = &[("legal", Self::Legal), ("illegal", Self::Illegal)];
}

/// A second input, with a number for each move.
#[derive(Clone)]
pub(super) struct Mask {
    feed: Feed,
    pub marks: Marks,
}

/// The input for the board, and the one for the mask if there is one.
pub(super) fn inputs(
    model: &Model,
    facts: &Facts,
    variant: Variant,
) -> Result<(Input, Option<Input>), String> {
    let inputs: Vec<_> = model.input_ids().iter().map(|&node| Input::new(model, node)).collect();
    let actions = (variant.size() as usize).pow(2) + 1;
    let signs_of_a_mask = |input: &Input| {
        let has_a_pass = input.shape.as_ref().is_some_and(|shape| shape.last() == Some(&Some(actions)));
        let is_called_so = input.is_called(&["mask", "legal", "valid"]);
        (has_a_pass, is_called_so, facts.boolean_inputs.contains(&input.name))
    };
    match &inputs[..] {
        [board] => Ok((board.clone(), None)),
        [mask, board] if signs_of_a_mask(mask) > signs_of_a_mask(board) => {
            Ok((board.clone(), Some(mask.clone())))
        }
        [board, mask] => Ok((board.clone(), Some(mask.clone()))),
        _ => {
            let names: Vec<_> = inputs.iter().map(|input| &*input.name).collect();
            Err(format!(
                "the model has the inputs {names:?}, where a board and at most a mask of moves are needed"
            ))
        }
    }
}

impl Input {
    fn new(model: &Model, node: NodeId) -> Self {
        let info = model.node_info(node);
        let length = |dimension| if let Dimension::Fixed(length) = dimension { Some(length) } else { None };
        Self {
            node,
            name: info.as_ref().and_then(|info| info.name()).unwrap_or_default().into(),
            element: info.as_ref().and_then(|info| info.dtype()),
            shape: info.and_then(|info| info.shape()).map(|shape| shape.into_iter().map(length).collect()),
        }
    }

    fn is_called(&self, words: &[&str]) -> bool {
        words.iter().any(|word| self.name.to_lowercase().contains(word))
    }

    /// The feed for positions of this shape, if they fit, with or without a dimension that counts them.
    fn feed(&self, shape: &[usize], is_batched: bool) -> Option<Feed> {
        let free = vec![None; shape.len() + usize::from(is_batched)];
        let (batch, lengths) = match (&self.shape.as_ref().unwrap_or(&free)[..], is_batched) {
            (lengths, false) => (Batch::Missing, lengths),
            ([None, lengths @ ..], true) => (Batch::Free, lengths),
            ([Some(rows @ 1..=MOST_ROWS), lengths @ ..], true) => (Batch::Fixed(*rows), lengths),
            _ => return None,
        };
        let fits = lengths.len() == shape.len()
            && lengths
                .iter()
                .zip(shape)
                .all(|(length, &wanted)| length.is_none_or(|length| length == wanted));
        fits.then(|| Feed { input: self.clone(), shape: shape.into(), batch })
    }

    fn shape_in_words(&self) -> String {
        let word = |length: &Option<usize>| length.map_or("n".into(), |length| length.to_string());
        format!("[{}]", self.shape.iter().flatten().map(word).collect::<Vec<String>>().join(", "))
    }

    /// Each way to feed it boards, the likeliest first, with the encodings that have that shape.
    pub fn board_feeds(
        &self,
        stated: &Stated,
        variant: Variant,
    ) -> Result<Vec<(Feed, Vec<Encoding>)>, String> {
        let size = variant.size() as usize;
        let lists = stated.planes.as_deref().map_or(Encoding::USUAL_PLANES.into(), |planes| vec![planes]);
        let mut feeds: Vec<(Feed, Vec<Encoding>)> = Vec::new();
        for (is_batched, &planes) in
            [true, false].into_iter().flat_map(|is| lists.iter().map(move |list| (is, list)))
        {
            for (layout, shape) in board_shapes(planes.len(), size) {
                let is_allowed = stated.layout.is_none_or(|stated| stated == layout);
                let Some(feed) = self.feed(&shape, is_batched).filter(|_| is_allowed) else { continue };
                let encoding = Encoding { planes: planes.into(), layout };
                match feeds.iter_mut().find(|(known, _)| known.shape == shape && known.batch == feed.batch) {
                    // One plane is the same in either layout.
                    Some(_) if planes.len() == 1 => {}
                    Some((_, encodings)) => encodings.push(encoding),
                    None => feeds.push((feed, vec![encoding])),
                }
            }
        }
        if feeds.is_empty() {
            let (count, hint) = match &stated.planes {
                Some(planes) => (planes.len().to_string(), ""),
                None => (
                    "c".into(),
                    " with 1 to 3 planes c; planes= can name others, and --variant another board",
                ),
            };
            let (first, last) =
                (format!("[n, {count}, {size}, {size}]"), format!("[n, {size}, {size}, {count}]"));
            let wanted = match stated.layout {
                Some(Layout::PlanesFirst) => first,
                Some(Layout::PlanesLast) => last,
                None => format!("{first}, {last}"),
            };
            let shape = self.shape_in_words();
            return Err(format!(
                "the input has the shape {shape}, where {variant} needs {wanted} or a flat vector{hint}"
            ));
        }
        Ok(feeds)
    }

    /// Takes it for a mask, which marks what is stated, or else what its name says.
    pub fn mask(&self, stated: Option<Marks>, batch: Batch, variant: Variant) -> Result<Mask, String> {
        let size = variant.size() as usize;
        let shapes: [&[usize]; 5] =
            [&[size * size + 1], &[size * size], &[size, size], &[1, size, size], &[size, size, 1]];
        let feed =
            shapes.iter().find_map(|shape| self.feed(shape, batch != Batch::Missing)).ok_or_else(|| {
                let (name, shape, wanted) = (&self.name, self.shape_in_words(), shapes[0][0]);
                format!("the input `{name}` has the shape {shape}, where a mask of moves needs [n, {wanted}]")
            })?;
        let named = if self.is_called(&["illegal", "invalid"]) { Marks::Illegal } else { Marks::Legal };
        Ok(Mask { feed, marks: stated.unwrap_or(named) })
    }
}

/// The shapes in which people hold one position of so many planes, the likeliest first.
fn board_shapes(planes: usize, size: usize) -> Vec<(Layout, Vec<usize>)> {
    let squares = size * size;
    let mut last = vec![vec![size, size, planes], vec![squares, planes], vec![squares * planes]];
    let first = [vec![planes, size, size], vec![planes, squares], vec![planes * squares]];
    last.extend((planes == 1).then(|| vec![size, size]));
    let last = last.into_iter().map(|shape| (Layout::PlanesLast, shape));
    let first = first.into_iter().map(|shape| (Layout::PlanesFirst, shape));
    // Two planes are likely to come from flankbench or pgx, and three from OpenSpiel.
    if planes == 2 { last.chain(first).collect() } else { first.chain(last).collect() }
}

impl Feed {
    pub fn batch(&self) -> Batch {
        self.batch
    }

    /// The input's node, and these numbers for `rows` positions in its shape and type.
    pub fn value(&self, numbers: Vec<f32>, rows: usize) -> Result<(NodeId, Value), String> {
        let rows = (self.batch != Batch::Missing).then_some(rows);
        let shape: Vec<_> = rows.into_iter().chain(self.shape.iter().copied()).collect();
        let tensor = Tensor::try_from_data(&shape, numbers).map_err(|error| error.to_string())?;
        let value = match self.input.element {
            Some(ValueType::Tensor(DataType::Int32)) => tensor.map(|&number| number as i32).into(),
            Some(ValueType::Tensor(DataType::Int8)) => tensor.map(|&number| number as i8).into(),
            Some(ValueType::Tensor(DataType::UInt8)) => tensor.map(|&number| number as u8).into(),
            _ => tensor.into(),
        };
        Ok((self.input.node, value))
    }
}

impl Mask {
    pub fn name(&self) -> &str {
        &self.feed.input.name
    }

    /// The pass is never legal, since every leaf has a move.
    pub fn value(&self, leaves: &Leaves) -> Result<(NodeId, Value), String> {
        let ([rows, size, ..], width) = (leaves.shape(), self.feed.shape.iter().product());
        let legal = f32::from(self.marks == Marks::Legal);
        let mut numbers = vec![1.0 - legal; rows * width];
        for (board, row) in leaves.boards().iter().zip(numbers.chunks_mut(width)) {
            board.moves().iter().for_each(|square| row[action(square, size)] = legal);
        }
        self.feed.value(numbers, rows)
    }
}
