//! What an opening is worth to a player who has played from it before.

/// How far a player's pairings have gone through the openings. All start with the same ones, so a player who meets
/// many opponents briefly has seen only a few, and its interval is wide however many games it has.
pub(super) struct Depth {
    /// The pairs of each of its pairings, in rising order.
    lengths: Vec<u64>,
    pairs: f64,
    /// How many openings of equal weight those are worth.
    openings: f64,
}

impl Depth {
    /// With `G` openings, a variance is taken to be about `1 + FEW_OPENINGS / G` times as large.
    const FEW_OPENINGS: f64 = 8.0;
    /// From so many openings on, it matters more that a player meets several opponents.
    const ENOUGH_OPENINGS: f64 = 10.0;

    pub fn new(mut lengths: Vec<u64>) -> Self {
        lengths.sort_unstable();
        let pairs = lengths.iter().sum::<u64>().max(1) as f64;
        let squares: u64 =
            lengths.iter().rev().zip(0..).map(|(length, longer)| length * (2 * longer + 1)).sum();
        Self { lengths, pairs, openings: pairs * pairs / squares.max(1) as f64 }
    }

    /// What a pair from the opening of this round takes off the variance, where one from a new opening takes 1.
    pub fn novelty(&self, round: u64) -> f64 {
        if self.openings >= Self::ENOUGH_OPENINGS {
            return 1.0;
        }
        let seen = self.lengths.len() - self.lengths.partition_point(|&length| length <= round);
        let loss = 2.0 * Self::FEW_OPENINGS * seen as f64 / self.pairs;
        (1.0 - loss / (1.0 + 3.0 * Self::FEW_OPENINGS / self.openings)).max(0.1)
    }
}
