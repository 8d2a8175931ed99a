//! Finding out what a model expects and what its outputs mean, from its answers to some positions.
//!
//! The positions are always the same, so a model is always read in the same way.

use flankbench_board::{Board, Color, Game, Variant};
use flankbench_players::Luck;

use super::{
    Model, Output, action,
    encoding::{Encoding, Layout},
    outputs::{Heads, Policy, Reading, SLACK, Side, Value},
    stated::{Named, Stated},
};
use crate::Leaves;

/// The positions that every model is shown.
const FEW: usize = 32;
/// Those that settle a doubt about its value.
const MANY: usize = 512;

pub(super) struct Trial<'a, M> {
    model: &'a M,
    stated: &'a Stated,
    variant: Variant,
    /// The size of every batch, if the model wants them full.
    pub rows: Option<usize>,
    /// Whatever was taken to differ from flankbench's own conventions, each with the option that says so.
    pub assumptions: Vec<String>,
}

impl<'a, M: Model> Trial<'a, M> {
    pub fn new(model: &'a M, stated: &'a Stated, variant: Variant) -> Self {
        Self { model, stated, variant, rows: None, assumptions: Vec::new() }
    }

    /// The first of some encodings that all fit the input, unless the policy clearly finds the empty squares
    /// better with another.
    pub fn encoding(&mut self, encodings: &[Encoding]) -> Result<Encoding, String> {
        let mut chosen = &encodings[0];
        if encodings.len() > 1 {
            let mut to_beat = (self.share_on_empties(chosen)? + 0.25).max(0.8);
            for other in &encodings[1..] {
                let share = self.share_on_empties(other)?;
                if share > to_beat {
                    (chosen, to_beat) = (other, share);
                }
            }
        }
        if self.stated.planes.is_none() && chosen.planes != Encoding::OWN_PLANES {
            let names: Vec<_> = chosen.planes.iter().map(|plane| plane.name()).collect();
            let what = match names.len() {
                1 => "one board, with 1 for the mover and -1 for the opponent".into(),
                count => format!("{count} planes"),
            };
            self.assume(&format!("the input is {what}"), "planes", &names.join("+"));
        }
        if encodings.iter().any(|other| other.layout != chosen.layout) {
            let order = match chosen.layout {
                Layout::PlanesFirst => "the input goes plane by plane",
                Layout::PlanesLast => "the input goes square by square",
            };
            self.assume(order, "layout", chosen.layout.name());
        }
        Ok(chosen.clone())
    }

    /// What the outputs mean.
    pub fn reading(&mut self, encoding: &Encoding) -> Result<Reading, String> {
        let mut reading = self.reading_on(&positions(self.variant, FEW), encoding)?;
        if self.doubts_side(encoding) && reading.value != Some(Value::None) {
            reading.side = self.side(&reading, encoding)?;
            let whose = if reading.side == Side::Black { "Black's" } else { "the mover's" };
            self.assume(&format!("the value is {whose}"), "value_side", reading.side.name());
        }
        Ok(reading)
    }

    /// The same for a model that may fail. One whose outputs the spec describes is not called.
    pub fn reading_or_default(&mut self, encoding: &Encoding) -> Reading {
        let stated = self.stated_reading();
        let is_value_known = !matches!(stated.value, None | Some(Value::Outcomes { .. }));
        if stated.policy.is_some() && is_value_known && !self.doubts_side(encoding) {
            return stated;
        }
        self.reading(encoding).unwrap_or_else(|cause| {
            self.assumptions.clear();
            let Ok(reading) = self.reading_on(&[Board::start(self.variant)], encoding) else {
                let policy = stated.policy.or(Some(Policy::Logits));
                return Reading { policy, value: stated.value.or(Some(Value::Tanh)), ..stated };
            };
            self.assumptions.push(format!("the start is typical, since on other positions {cause}"));
            reading
        })
    }

    /// OpenSpiel's AlphaZero shows a network the mover's three planes, but teaches it Black's result.
    fn doubts_side(&self, encoding: &Encoding) -> bool {
        self.stated.side.is_none() && encoding.planes == Encoding::OPENSPIEL_PLANES
    }

    fn assume(&mut self, what: &str, key: &str, value: &str) {
        self.assumptions.push(format!("{what} ({key}={value})"));
    }

    fn stated_reading(&self) -> Reading {
        let Stated { policy, value, side, ref names, .. } = *self.stated;
        Reading {
            names: names.clone(),
            policy,
            value,
            needs_softmax: false,
            side: side.unwrap_or(Side::Mover),
        }
    }

    fn reading_on(&mut self, boards: &[Board], encoding: &Encoding) -> Result<Reading, String> {
        let mut reading = self.stated_reading();
        let Heads { policy, value, is_guess } = self.heads(boards, encoding)?;
        let stated_names = &self.stated.names;
        let heads = [("policy", &policy, &stated_names.policy), ("value", &value, &stated_names.value)];
        for (title, head, stated_name) in heads.into_iter().filter(|_| is_guess) {
            if let (Some(Output { name, .. }), None) = (head, stated_name) {
                self.assume(&format!("the {title} is the output `{name}`"), &format!("{title}_output"), name);
            }
        }
        if reading.policy.is_none() {
            let kind = policy_kind(policy.as_ref(), boards.len());
            match kind {
                Policy::Logits => {}
                Policy::Probabilities => self.assume("the policy holds probabilities", "policy", kind.name()),
                Policy::None => self.assume("there is no policy, so all moves start equal", "policy", "none"),
            }
            reading.policy = Some(kind);
        }
        if reading.value.is_none() {
            reading.value = Some(self.value_kind(value.as_ref(), boards.len(), encoding)?);
        }
        reading.needs_softmax = value.is_some_and(|value| !holds_probabilities(&value, boards.len()));
        Ok(reading)
    }

    fn value_kind(
        &mut self,
        value: Option<&Output>,
        count: usize,
        encoding: &Encoding,
    ) -> Result<Value, String> {
        let (kind, what) = match value {
            None => (Value::None, "there is no value, so unfinished games count as even"),
            Some(value) if value.numbers.len() > count => {
                (Value::WIN_DRAW_LOSS, "the value is win, draw, loss")
            }
            Some(Output { is_probability: Some(true), .. }) => (Value::Sigmoid, "the value goes from 0 to 1"),
            Some(Output { is_probability: None, numbers, .. }) if may_be_chances(numbers) => {
                let values = self.values(&positions(self.variant, MANY), encoding)?;
                if !may_be_chances(&values) {
                    return Ok(Value::Tanh);
                } else if mean(&values) < 0.75 && values.iter().any(|&value| value < 0.6) {
                    (Value::Sigmoid, "the value goes from 0 to 1")
                } else {
                    (Value::Tanh, "the value goes from -1 to 1, though it was never negative")
                }
            }
            Some(value) if value.numbers.iter().any(|value| value.abs() > 1.0 + SLACK) => (
                Value::Tanh,
                "the value goes from -1 to 1, though it went further, as `linear` and `discs` may",
            ),
            Some(_) => return Ok(Value::Tanh),
        };
        self.assume(what, "value", kind.name());
        Ok(kind)
    }

    /// Black, if near the end of games the value foresees the mover's result for Black and its opposite for White.
    fn side(&self, reading: &Reading, encoding: &Encoding) -> Result<Side, String> {
        let mut luck = Luck::new(0, "trial of the side");
        let mut endings = [Vec::new(), Vec::new()];
        for _ in 0..MANY / 2 {
            let (boards, end) = random_game(self.variant, &mut luck);
            for board in boards.iter().rev().take(2) {
                let margin =
                    end.discs(board.to_move()).len() as f32 - end.discs(!board.to_move()).len() as f32;
                endings[usize::from(board.to_move() == Color::White)].push((*board, margin));
            }
        }
        let agreement = |endings: &[(Board, f32)]| -> Result<f32, String> {
            let (boards, margins): (Vec<_>, Vec<_>) = endings.iter().copied().unzip();
            Ok(correlation(&reading.results(self.values(&boards, encoding)?)?, &margins))
        };
        // Two standard errors each, so chance alone passes both less than once in a thousand times.
        let is_blacks = agreement(&endings[0])? > 0.125 && agreement(&endings[1])? < -0.125;
        Ok(if is_blacks { Side::Black } else { Side::Mover })
    }

    /// The mean share of the policy that falls on empty squares.
    fn share_on_empties(&self, encoding: &Encoding) -> Result<f32, String> {
        let boards = positions(self.variant, FEW);
        let Some(policy) = self.heads(&boards, encoding)?.policy else { return Ok(0.0) };
        let kind = self.stated.policy.unwrap_or_else(|| policy_kind(Some(&policy), FEW));
        let share = |(row, board): (&[f32], &Board)| {
            let highest = row.iter().copied().fold(f32::NEG_INFINITY, f32::max);
            let weight =
                |number: f32| if kind == Policy::Logits { libm::expf(number - highest) } else { number };
            let empty =
                board.empties().iter().map(|square| row[action(square, self.variant.size() as usize)]);
            empty.map(weight).sum::<f32>() / row.iter().copied().map(weight).sum::<f32>()
        };
        let shares: Vec<_> =
            policy.numbers.chunks(policy.numbers.len() / FEW).zip(&boards).map(share).collect();
        Ok(mean(&shares))
    }

    fn values(&self, boards: &[Board], encoding: &Encoding) -> Result<Vec<f32>, String> {
        Ok(self.heads(boards, encoding)?.value.map_or_else(Vec::new, |value| value.numbers))
    }

    /// The heads for these boards, from as many calls as it takes.
    fn heads(&self, boards: &[Board], encoding: &Encoding) -> Result<Heads, String> {
        let (reading, rows) = (self.stated_reading(), self.rows.unwrap_or(boards.len()));
        let mut all = Heads { policy: None, value: None, is_guess: false };
        for boards in boards.chunks(rows) {
            let leaves = Leaves(boards.iter().cycle().take(rows).copied().collect());
            let heads = reading.heads(self.model.run(&leaves, encoding)?, &leaves)?;
            all.is_guess |= heads.is_guess;
            for (all, head) in [(&mut all.policy, heads.policy), (&mut all.value, heads.value)] {
                let Some(mut head) = head else { continue };
                head.numbers.truncate(head.numbers.len() / rows * boards.len());
                match all {
                    Some(all) => all.numbers.extend(head.numbers),
                    None => *all = Some(head),
                }
            }
        }
        Ok(all)
    }
}

fn policy_kind(policy: Option<&Output>, count: usize) -> Policy {
    match policy {
        None => Policy::None,
        Some(policy) if holds_probabilities(policy, count) => Policy::Probabilities,
        Some(_) => Policy::Logits,
    }
}

/// Whether each of its `count` rows is a distribution. A little may be missing, such as the share of the pass.
fn holds_probabilities(output: &Output, count: usize) -> bool {
    output.is_probability.unwrap_or_else(|| {
        let rows = output.numbers.chunks(output.numbers.len().div_ceil(count));
        let sums: Vec<f32> = rows.map(|row| row.iter().sum()).collect();
        output.numbers.iter().all(|&number| number >= 0.0)
            && sums.iter().all(|&sum| sum <= 1.0 + SLACK)
            && mean(&sums) > 0.5
    })
}

/// Whether values could be chances of winning. A constant shows nothing, and an untrained tanh stays near 0.
fn may_be_chances(values: &[f32]) -> bool {
    values.iter().all(|value| (0.0..=1.0).contains(value))
        && values.iter().any(|&value| value != values[0])
        && values.iter().any(|&value| value > 0.4)
        && mean(values) > 0.25
}

fn mean(numbers: &[f32]) -> f32 {
    numbers.iter().sum::<f32>() / numbers.len() as f32
}

/// Pearson's, which is NaN if either is constant.
fn correlation(xs: &[f32], ys: &[f32]) -> f32 {
    let covariance = |xs: &[f32], ys: &[f32]| -> f32 {
        let (x_mean, y_mean) = (mean(xs), mean(ys));
        xs.iter().zip(ys).map(|(x, y)| (x - x_mean) * (y - y_mean)).sum()
    };
    covariance(xs, ys) / (covariance(xs, xs) * covariance(ys, ys)).sqrt()
}

/// The start, and then positions from all stages of random games.
fn positions(variant: Variant, count: usize) -> Vec<Board> {
    let mut luck = Luck::new(0, "trial of the outputs");
    let mut positions = vec![Board::start(variant)];
    while positions.len() < count {
        let (boards, _) = random_game(variant, &mut luck);
        positions.push(boards[luck.below(boards.len() as u32) as usize]);
    }
    positions
}

/// The board before each move of a random game, and the board at its end.
pub(crate) fn random_game(variant: Variant, luck: &mut Luck) -> (Vec<Board>, Board) {
    let (mut game, mut boards) = (Game::new(variant), Vec::new());
    while let Some(square) = luck.legal_move(&game) {
        boards.push(*game.board());
        game.play(square).expect("the move is a legal one");
    }
    (boards, *game.board())
}
