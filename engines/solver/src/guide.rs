/// An evaluator for 8×8 boards that tells the solver which moves to try first.
///
/// A good one saves time. None can change a score, but it may choose among equally good moves.
///
/// ```
/// use std::sync::Arc;
///
/// use flankbench_solver::{Guide, Solver};
///
/// struct Discs;
///
/// impl Guide for Discs {
///     fn margin(&self, mover: u64, opponent: u64) -> i32 {
///         128 * (mover.count_ones() as i32 - opponent.count_ones() as i32)
///     }
/// }
///
/// let solver = Solver::new().guide(Arc::new(Discs));
/// ```
pub trait Guide: Send + Sync {
    /// The final score that the mover can expect, in 128ths of a disc. Bit 0 is a1 and bit 7 is h1.
    fn margin(&self, mover: u64, opponent: u64) -> i32;
}
