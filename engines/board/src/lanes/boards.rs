use super::{Sets, Words};
use crate::{
    Variant,
    flank::{Plane, beyond_runs, inner, runs},
};

/// A position in each lane.
#[derive(Clone, Copy)]
pub(crate) struct Boards<V, const W: usize> {
    pub mover: Sets<V, W>,
    pub opponent: Sets<V, W>,
}

impl<V: Words, const W: usize> Boards<V, W> {
    /// The moves by all the rules of `variant`, those that fill Reversi's centre included.
    #[inline(always)]
    pub fn legal_moves(self, variant: Variant) -> Sets<V, W> {
        self.legal(beyond_runs(self.mover, self.opponent), variant)
    }

    /// The legal moves of the mover, and those that the opponent would have.
    #[cfg(target_arch = "x86_64")]
    #[inline(always)]
    pub fn moves_of_both(self, variant: Variant) -> [Sets<V, W>; 2] {
        let [ours, theirs] = crate::flank::beyond_runs_of_both(self.mover, self.opponent);
        [self.legal(ours, variant), self.legal(theirs, variant)]
    }

    #[inline(always)]
    fn legal(self, beyond_runs: Sets<V, W>, variant: Variant) -> Sets<V, W> {
        let empties = Sets::everywhere(variant.squares().bits()) & !(self.mover | self.opponent);
        let moves = beyond_runs & empties;
        if variant != Variant::Reversi {
            return moves;
        }
        let centre = Sets::everywhere(Variant::Reversi.centre()) & empties;
        centre.if_empty(moves, centre)
    }

    /// Plays one square in each lane. A lane with none passes.
    #[inline(always)]
    pub fn play(self, placed: Sets<V, W>) -> Self {
        let flips = self.flips(placed);
        Self { mover: self.opponent ^ flips, opponent: self.mover | flips | placed }
    }

    #[inline(always)]
    pub fn pass(self) -> Self {
        Self { mover: self.opponent, opponent: self.mover }
    }

    /// Passes in the lanes that have no `moves`.
    #[inline(always)]
    pub fn pass_where_forced(self, moves: Sets<V, W>) -> Self {
        Self {
            mover: moves.if_empty(self.opponent, self.mover),
            opponent: moves.if_empty(self.mover, self.opponent),
        }
    }

    #[inline(always)]
    fn flips(self, placed: Sets<V, W>) -> Sets<V, W> {
        if W == 1 {
            return Sets([V::flips(self.mover.0[0], self.opponent.0[0], placed.0[0]); W]);
        }
        let (inner, row) = (inner(self.opponent), Sets::<V, W>::ROW);
        self.flips_along(placed, inner, 1)
            | self.flips_along(placed, inner, row - 1)
            | self.flips_along(placed, self.opponent, row)
            | self.flips_along(placed, inner, row + 1)
    }

    #[inline(always)]
    fn flips_along(self, placed: Sets<V, W>, discs: Sets<V, W>, step: u32) -> Sets<V, W> {
        let (up, down) = runs(placed, discs, step);
        let none = Sets::everywhere(0);
        (up << step & self.mover).if_empty(none, up) | (down >> step & self.mover).if_empty(none, down)
    }
}
