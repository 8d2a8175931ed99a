//! What a network is asked, and what it may answer.

use flankbench_board::{Board, Square};

/// A policy-and-value function. Several threads may call it at once.
///
/// Runs repeat only if the answer to a position does not depend on the others in its batch.
pub trait Network: Send + Sync + 'static {
    /// Answers every leaf, or says in a line why it cannot.
    fn evaluate(&self, leaves: &Leaves) -> Result<Answers, String>;

    /// Whether short batches are filled up with copies of their first leaf. Most libraries round
    /// differently at different sizes, so only a network that does not should say no.
    fn wants_full_batches(&self) -> bool {
        true
    }
}

/// The positions of one batch: at least one, all of one variant, and each with a move to play.
#[derive(Clone, Debug)]
pub struct Leaves(pub(crate) Vec<Board>);

impl Leaves {
    /// The boards.
    pub fn boards(&self) -> &[Board] {
        &self.0
    }

    /// The shape of [`planes`](Self::planes): leaves, rows, columns and 2.
    pub fn shape(&self) -> [usize; 4] {
        let size = self.0[0].variant().size() as usize;
        [self.0.len(), size, size, 2]
    }

    /// The observations of pgx: for each square, 1 or 0 for a disc of the mover, and then of the opponent.
    pub fn planes(&self) -> Vec<f32> {
        let [_, size, ..] = self.shape();
        let mut planes = vec![0.0; self.shape().iter().product()];
        for (board, planes) in self.0.iter().zip(planes.chunks_mut(2 * size * size)) {
            for (plane, color) in [board.to_move(), !board.to_move()].into_iter().enumerate() {
                board.discs(color).iter().for_each(|square| planes[2 * action(square, size) + plane] = 1.0);
            }
        }
        planes
    }
}

fn action(square: Square, size: usize) -> usize {
    square.row() as usize * size + square.column() as usize
}

/// What a network says of a batch, not yet checked.
#[derive(Clone, Debug)]
pub struct Answers {
    pub(crate) policy: (Vec<f32>, Vec<usize>),
    pub(crate) value: (Vec<f32>, Vec<usize>),
}

/// What a network says of one position.
pub(crate) struct Answer {
    /// Each legal move with its probability.
    pub priors: Vec<(Square, f32)>,
    pub value: f32,
}

impl Answers {
    /// Two arrays, each as its numbers in row-major order and its shape.
    ///
    /// With `n` leaves on a board of `size` rows, `policy` holds logits, as `[n, size² + 1]`,
    /// `[n, size²]` or `[n, size, size]`; those of illegal moves and of the pass are not used. `value` is
    /// `[n]` or `[n, 1]`: what the mover can expect, from -1 for a loss to 1 for a win.
    pub fn new(policy: (Vec<f32>, Vec<usize>), value: (Vec<f32>, Vec<usize>)) -> Self {
        Self { policy, value }
    }

    pub(crate) fn check_shapes(&self, leaves: &Leaves) -> Result<(), String> {
        let [count, size, ..] = leaves.shape();
        let check = |name, (numbers, shape): &(Vec<f32>, Vec<usize>), allowed: &[&[usize]]| {
            if !allowed.contains(&&shape[..]) {
                Err(format!("the {name} has the shape {shape:?}, where {:?} is needed", allowed[0]))
            } else if numbers.len() != shape.iter().product() {
                Err(format!("the {name} has {} numbers, which do not fit its shape {shape:?}", numbers.len()))
            } else {
                Ok(())
            }
        };
        check(
            "policy",
            &self.policy,
            &[&[count, size * size + 1], &[count, size * size], &[count, size, size]],
        )?;
        check("value", &self.value, &[&[count], &[count, 1]])
    }

    /// The logits and the value of one leaf. The shapes must have been checked.
    pub(crate) fn row(&self, leaf: usize) -> (&[f32], f32) {
        let width = self.policy.0.len() / self.value.0.len();
        (&self.policy.0[leaf * width..][..width], self.value.0[leaf])
    }

    /// The answer for one leaf, if its numbers make sense.
    pub(crate) fn answer(&self, leaf: usize, board: &Board) -> Result<Answer, String> {
        /// What rounding may add to a value of 1, even in half precision.
        const SLACK: f32 = 1e-3;
        let ((logits, value), size) = (self.row(leaf), board.variant().size() as usize);
        if value.is_nan() || value.abs() > 1.0 + SLACK {
            return Err(format!("the value is {value}, where a number from -1 to 1 is needed"));
        }
        if let Some(at) = logits.iter().position(|&logit| logit.is_nan() || logit == f32::INFINITY) {
            return Err(format!("the policy has {} for action {at}", logits[at]));
        }
        let mut priors: Vec<_> =
            board.moves().iter().map(|square| (square, logits[action(square, size)])).collect();
        let highest = priors.iter().map(|prior| prior.1).fold(f32::NEG_INFINITY, f32::max);
        if highest == f32::NEG_INFINITY {
            return Err("the policy has -inf for every legal move".into());
        }
        priors.iter_mut().for_each(|prior| prior.1 = libm::expf(prior.1 - highest));
        let sum: f32 = priors.iter().map(|prior| prior.1).sum();
        priors.iter_mut().for_each(|prior| prior.1 /= sum);
        Ok(Answer { priors, value: value.clamp(-1.0, 1.0) })
    }
}
