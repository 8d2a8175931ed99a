//! Noise at the root, so that self-play tries other moves.

use crate::Luck;

/// A factor for the exploration of each of `moves`, with a mean of one: `share` of it is drawn from
/// the flat Dirichlet distribution, the usual choice for about ten moves. None without noise.
pub(super) fn factors(luck: &mut Luck, moves: u32, share: f32) -> Vec<f32> {
    if share == 0.0 {
        return Vec::new();
    }
    let draws: Vec<f32> = (0..moves).map(|_| -libm::log(luck.fraction()) as f32).collect();
    let mean = draws.iter().sum::<f32>() / moves as f32;
    draws.iter().map(|draw| 1.0 - share + share * draw / mean).collect()
}
