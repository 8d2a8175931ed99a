use flankbench_board::{Bits, Kernel, Position};

use super::{Evaluator, Value};

/// Weighs stable discs, mobility, frontier discs and all discs, by how full the board is.
#[derive(Clone, Copy, Debug)]
pub struct Stability;

/// The weight of each term on an empty board and on a full one. Discs are a burden early and the
/// whole point late; a frontier disc, which touches an empty square, gives the opponent moves.
const WEIGHTS: [(Value, Value); 4] = [(90, 30), (10, 8), (-7, -2), (-3, 3)];
const PHASES: Value = 16;

impl Evaluator for Stability {
    #[inline(always)]
    fn evaluate<K: Kernel>(&self, position: &Position<K>) -> Value {
        let (ours, theirs) = (position.mover(), position.opponent());
        let lead = |squares: K::Bits| (ours & squares).count() - (theirs & squares).count();
        // Stable discs without a corner are too rare to look for.
        let cornered = !(position.corners() & (ours | theirs)).is_empty();
        let terms = [
            if cornered { lead(position.stable()) } else { 0 },
            position.moves().count() - position.opponent_moves().count(),
            lead(position.empties().surroundings()),
            lead(position.squares()),
        ];
        let phase = PHASES * (ours | theirs).count() / position.squares().count();
        let weights = WEIGHTS.map(|(early, late)| early * (PHASES - phase) + late * phase);
        terms.iter().zip(weights).map(|(term, weight)| term * weight).sum()
    }

    fn disc(&self) -> f32 {
        (12 * PHASES) as f32
    }
}
