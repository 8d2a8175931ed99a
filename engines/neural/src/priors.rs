//! From a network's logits for one position to the probabilities of its legal moves.

use flankbench_board::{Bits, Board, Variant};

use crate::Answers;

/// What rounding may add to a value of 1, even in half precision.
const SLACK: f32 = 1e-3;

/// What a network says of one position. One of these serves for leaf after leaf.
#[derive(Default)]
pub(crate) struct Answer {
    /// The bit of each legal move, with its probability.
    pub priors: Vec<(u8, f32)>,
    pub value: f32,
}

impl Answer {
    /// Takes one row of a batch, if its numbers make sense. `moves` has the bits of the legal moves.
    pub fn read(
        &mut self,
        answers: &Answers,
        row: usize,
        variant: Variant,
        moves: u128,
    ) -> Result<(), String> {
        let (logits, value) = answers.row(row);
        if value.is_nan() || value.abs() > 1.0 + SLACK {
            return Err(format!("the value is {value}, where a number from -1 to 1 is needed"));
        }
        self.value = value.clamp(-1.0, 1.0);
        let is_senseless = |logit: &f32| logit.is_nan() | (*logit == f32::INFINITY);
        // A pass that never leaves early takes whole vectors at a time.
        if logits.iter().fold(false, |any, logit| any | is_senseless(logit)) {
            let at = logits.iter().position(is_senseless).unwrap_or_default();
            return Err(format!("the policy has {} for action {at}", logits[at]));
        }
        let logit = |index| {
            let square = variant.square(index);
            (index as u8, logits[(square.row() * variant.size() + square.column()) as usize])
        };
        self.priors.clear();
        self.priors.extend(moves.indices().map(logit));
        let highest = self.priors.iter().map(|prior| prior.1).fold(f32::NEG_INFINITY, f32::max);
        if highest == f32::NEG_INFINITY {
            return Err("the policy has -inf for every legal move".into());
        }
        self.priors.iter_mut().for_each(|prior| prior.1 = libm::expf(prior.1 - highest));
        let sum: f32 = self.priors.iter().map(|prior| prior.1).sum();
        self.priors.iter_mut().for_each(|prior| prior.1 /= sum);
        Ok(())
    }
}

/// Says why a search would refuse this row of a batch.
pub(crate) fn check(answers: &Answers, row: usize, board: &Board) -> Result<(), String> {
    Answer::default().read(answers, row, board.variant(), board.moves().bits())
}
