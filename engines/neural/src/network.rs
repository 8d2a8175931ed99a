//! What a network is asked, and what it may answer.

use flankbench_board::Board;

/// A policy-and-value function. Several threads may call it at once.
///
/// Runs repeat only if the answer to a position does not depend on the other positions in its batch.
pub trait Network: Send + Sync + 'static {
    /// Answers every leaf, or says in a line why it cannot.
    fn evaluate(&self, leaves: &Leaves) -> Result<Answers, String>;

    /// Whether every batch has all its rows, with each game always in the same one and the starting position in
    /// the spare ones. Most libraries round differently by size and by row, so only a network that does not
    /// should say no.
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
        let stride = if size > 8 { size } else { 8 };
        for (board, planes) in self.0.iter().zip(planes.chunks_exact_mut(2 * size * size)) {
            let [mut ours, mut theirs] =
                [board.to_move(), !board.to_move()].map(|color| board.discs(color).bits());
            for row in planes.chunks_exact_mut(2 * size) {
                let mut both = [ours as usize, theirs as usize];
                for two_squares in row.as_chunks_mut().0 {
                    *two_squares = TWO_SQUARES[both[0] & 3 | (both[1] & 3) << 2];
                    both = both.map(|discs| discs >> 2);
                }
                ours >>= stride;
                theirs >>= stride;
            }
        }
        planes
    }
}

/// The planes of two neighbours in a row, by two bits of the mover and then two of the opponent. Every size is even.
const TWO_SQUARES: [[f32; 4]; 16] = {
    let (mut table, mut bits) = ([[0.0; 4]; 16], 0);
    while bits < 16 {
        table[bits] = [(bits & 1) as f32, (bits >> 2 & 1) as f32, (bits >> 1 & 1) as f32, (bits >> 3) as f32];
        bits += 1;
    }
    table
};

/// What a network says of a batch, not yet checked.
#[derive(Clone, Debug)]
pub struct Answers {
    pub(crate) policy: (Vec<f32>, Vec<usize>),
    pub(crate) value: (Vec<f32>, Vec<usize>),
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
}
