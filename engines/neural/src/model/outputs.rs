//! Finding the policy and the value among a model's outputs, and turning them into logits and a result.

use flankbench_board::{Board, Color};
use flankbench_players::Outlook;

use super::{action, stated::Named};
use crate::{Answers, Leaves};

/// What rounding may add to a probability or to a sum of them, even in bfloat16.
pub(super) const SLACK: f32 = 0.02;

/// One array that a model gives.
#[derive(Clone, Debug)]
pub struct Output {
    pub(crate) name: String,
    pub(crate) numbers: Vec<f32>,
    pub(crate) shape: Vec<usize>,
    /// Whether it holds probabilities, if the model's graph shows that.
    pub(crate) is_probability: Option<bool>,
}

impl Output {
    /// An array, by its numbers in row-major order and its shape.
    pub fn new(name: String, numbers: Vec<f32>, shape: Vec<usize>) -> Self {
        Self { name, numbers, shape, is_probability: None }
    }

    /// Whether it has this shape, apart from dimensions of length 1.
    fn fits(&self, shape: &[usize]) -> bool {
        let is_long = |length: &&usize| **length != 1;
        self.shape.iter().filter(is_long).eq(shape.iter().filter(is_long))
    }
}

/// What a policy holds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Policy {
    /// Log-probabilities are logits too.
    Logits,
    Probabilities,
    None,
}

impl Named for Policy {
    const NAMES: &[(&str, Self)] = &[
        ("logits", Self::Logits),
        ("log_probabilities", Self::Logits),
        ("probabilities", Self::Probabilities),
        ("none", Self::None),
    ];
}

/// What a value is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Value {
    /// From -1 to 1.
    Tanh,
    /// From 0 to 1.
    Sigmoid,
    /// Fitted to results from -1 to 1, but not bounded.
    Linear,
    /// The final margin.
    Discs,
    /// The chances of a win, a draw and a loss, or their logits, with the columns of the first and the last.
    Outcomes {
        win: usize,
        loss: usize,
    },
    None,
}

impl Value {
    pub const WIN_DRAW_LOSS: Self = Self::Outcomes { win: 0, loss: 2 };
}

impl Named for Value {
    const NAMES: &[(&str, Self)] = &[
        ("tanh", Self::Tanh),
        ("sigmoid", Self::Sigmoid),
        ("linear", Self::Linear),
        ("discs", Self::Discs),
        ("wdl", Self::WIN_DRAW_LOSS),
        ("ldw", Self::Outcomes { win: 2, loss: 0 }),
        ("wld", Self::Outcomes { win: 0, loss: 1 }),
        ("none", Self::None),
    ];
}

/// Whose result a value is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Side {
    Mover,
    Black,
}

impl Named for Side {
    const NAMES: &[(&str, Self)] = &[("mover", Self::Mover), ("black", Self::Black)];
}

/// The outputs that a spec names.
#[derive(Clone, Debug)]
pub(crate) struct Names {
    pub policy: Option<String>,
    pub value: Option<String>,
}

/// The two outputs that matter. Each has as many numbers for one leaf as for another.
pub(super) struct Heads {
    pub policy: Option<Output>,
    pub value: Option<Output>,
    /// Whether either was picked from several that might have been meant.
    pub is_guess: bool,
}

/// What tells one head from the other outputs.
struct Head<'a> {
    title: &'static str,
    stated_name: Option<&'a str>,
    /// Parts of the names that people give it, the surest first.
    hints: &'a [&'a str],
    shapes: &'a [&'a [usize]],
}

impl Head<'_> {
    fn fits(&self, output: &Output) -> bool {
        self.shapes.iter().any(|shape| output.fits(shape))
    }

    fn misfit(&self, output: &Output) -> String {
        let (title, shape) = (self.title, &output.shape);
        format!("the {title} has the shape {shape:?}, where {:?} is needed", self.shapes[0])
    }

    /// Removes it from the outputs, and tells whether that took a guess.
    fn take(&self, outputs: &mut Vec<Output>) -> Result<(Option<Output>, bool), String> {
        let name = self.stated_name.unwrap_or(self.title);
        if let Some(at) = outputs.iter().position(|output| output.name == name) {
            let output = outputs.remove(at);
            return if self.fits(&output) { Ok((Some(output), false)) } else { Err(self.misfit(&output)) };
        }
        if self.stated_name.is_some() {
            return Err(format!("no output called `{name}` can be the {}", self.title));
        }
        let fitting = || outputs.iter().enumerate().filter(|(_, output)| self.fits(output));
        let is_guess = fitting().count() > 1;
        let hinted = |hint: &&str| fitting().find(|(_, output)| output.name.to_lowercase().contains(hint));
        let found = self.hints.iter().filter(|_| is_guess).find_map(hinted).or_else(|| fitting().next());
        Ok((found.map(|(at, _)| at).map(|at| outputs.remove(at)), is_guess))
    }
}

/// How a model's outputs are understood. A head that is `None` is not known yet.
#[derive(Clone, Debug)]
pub(super) struct Reading {
    pub names: Names,
    pub policy: Option<Policy>,
    pub value: Option<Value>,
    /// Whether [`Value::Outcomes`] are logits.
    pub needs_softmax: bool,
    pub side: Side,
}

impl Reading {
    /// Picks the heads by their names, or else by their shapes.
    pub fn heads(&self, mut outputs: Vec<Output>, leaves: &Leaves) -> Result<Heads, String> {
        let [count, size, ..] = leaves.shape();
        let policy = Head {
            title: "policy",
            stated_name: self.names.policy.as_deref(),
            hints: &["policy", "pi", "logit", "prior", "action", "move", "prob"],
            shapes: &[&[count, size * size + 1], &[count, size * size], &[count, size, size]],
        };
        let value_shapes: [&[usize]; 2] = [&[count], &[count, 3]];
        let value = Head {
            title: "value",
            stated_name: self.names.value.as_deref(),
            hints: &["value", "wdl", "win", "v"],
            shapes: match self.value {
                None => &value_shapes,
                Some(Value::Outcomes { .. }) => &value_shapes[1..],
                Some(_) => &value_shapes[..1],
            },
        };
        let (wants_policy, wants_value) =
            (self.policy != Some(Policy::None), self.value != Some(Value::None));
        let found_policy = if wants_policy { policy.take(&mut outputs)? } else { (None, false) };
        let found_value = if wants_value { value.take(&mut outputs)? } else { (None, false) };
        // A head may be missing, but an output of a wrong shape must not pass for that.
        let check = |head: &Head, is_missing, is_expected| match outputs.first() {
            Some(other) if is_missing => Err(head.misfit(other)),
            None if is_missing && is_expected => Err(format!("no output can be the {}", head.title)),
            _ => Ok(()),
        };
        let has_none = found_policy.0.is_none() && found_value.0.is_none();
        check(&policy, wants_policy && found_policy.0.is_none(), has_none || self.policy.is_some())?;
        check(&value, wants_value && found_value.0.is_none(), has_none || self.value.is_some())?;
        Ok(Heads { policy: found_policy.0, value: found_value.0, is_guess: found_policy.1 || found_value.1 })
    }

    /// Logits and results. Outputs that are those already are passed on untouched.
    pub fn answers(&self, outputs: Vec<Output>, leaves: &Leaves) -> Result<Answers, String> {
        let Heads { policy, value, .. } = self.heads(outputs, leaves)?;
        let ([count, size, ..], boards) = (leaves.shape(), leaves.boards());
        let mut logits = policy.map_or_else(|| vec![0.0; count * size * size], |policy| policy.numbers);
        let width = logits.len() / count;
        if self.policy == Some(Policy::Probabilities) {
            logits.chunks_mut(width).zip(boards).try_for_each(|(row, board)| take_logarithms(row, board))?;
        }
        let mut results = value.map_or_else(|| Ok(vec![0.0; count]), |value| self.results(value.numbers))?;
        if self.side == Side::Black {
            let of_white =
                results.iter_mut().zip(boards).filter(|(_, board)| board.to_move() == Color::White);
            of_white.for_each(|(result, _)| *result = -*result);
        }
        Ok(Answers::new((logits, vec![count, width]), (results, vec![count])))
    }

    /// Values as results from -1 to 1.
    pub fn results(&self, values: Vec<f32>) -> Result<Vec<f32>, String> {
        match self.value {
            None | Some(Value::Tanh | Value::None) => Ok(values),
            Some(Value::Sigmoid) => values.into_iter().map(|value| Ok(2.0 * chance(value)? - 1.0)).collect(),
            Some(Value::Linear) => Ok(values.into_iter().map(|value| value.clamp(-1.0, 1.0)).collect()),
            Some(Value::Discs) => {
                Ok(values.into_iter().map(|discs| Outlook::Discs(discs).result()).collect())
            }
            Some(Value::Outcomes { win, loss }) => {
                let result = |&outcomes: &[f32; 3]| {
                    let chances = if self.needs_softmax { softmax(outcomes) } else { outcomes };
                    Ok(chance(chances[win])? - chance(chances[loss])?)
                };
                values.as_chunks().0.iter().map(result).collect()
            }
        }
    }
}

fn chance(value: f32) -> Result<f32, String> {
    if (-SLACK..=1.0 + SLACK).contains(&value) {
        Ok(value.clamp(0.0, 1.0))
    } else {
        Err(format!("the value has {value}, where a probability is needed; value= says what else it is"))
    }
}

fn softmax(logits: [f32; 3]) -> [f32; 3] {
    let highest = logits.into_iter().fold(f32::NEG_INFINITY, f32::max);
    let weights = logits.map(|logit| libm::expf(logit - highest));
    weights.map(|weight| weight / weights.iter().sum::<f32>())
}

/// Turns the probabilities of the legal moves into logits. If they are all 0, the moves are equally likely.
fn take_logarithms(policy: &mut [f32], board: &Board) -> Result<(), String> {
    let size = board.variant().size() as usize;
    for at in board.moves().iter().map(|square| action(square, size)) {
        let probability = policy[at];
        if probability < 0.0 || probability.is_nan() {
            return Err(format!(
                "the policy has {probability} for action {at}, where a probability is needed; policy= says \
                 what else it holds"
            ));
        }
        policy[at] = libm::logf(probability.max(f32::MIN_POSITIVE));
    }
    Ok(())
}
