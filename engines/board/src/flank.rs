//! Flanking by shifts, written once for one board in an integer and for a board in every lane.

use std::ops::{BitAnd, BitOr, BitXor, Not, Shl, Shr};

use crate::bits::first_column;

/// One or many sets of squares on which bit operations act square by square.
pub trait Plane:
    Copy
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
    /// The bits in a row.
    const ROW: u32;

    /// The same squares on every board.
    fn everywhere(bits: u128) -> Self;

    /// Adds boards as whole numbers.
    fn carrying_sum(self, other: Self) -> Self;
}

/// The discs that can be flipped along a row or a diagonal. Leaving out the two side columns also
/// stops a run from wrapping round the board.
#[inline(always)]
pub(crate) fn inner<P: Plane>(discs: P) -> P {
    discs & P::everywhere(const { first_column(P::ROW) * ((1 << (P::ROW - 1)) - 2) })
}

/// The unbroken runs of `discs` that start beside `from`, towards higher and towards lower bits.
#[inline(always)]
pub(crate) fn runs<P: Plane>(from: P, discs: P, step: u32) -> (P, P) {
    grown(discs & from << step, discs & from >> step, discs, step)
}

/// Runs that have begun, after they have grown through `discs` as far as a line allows.
#[inline(always)]
fn grown<P: Plane>(mut up: P, mut down: P, discs: P, step: u32) -> (P, P) {
    up = up | discs & up << step;
    down = down | discs & down >> step;
    // From here on, two discs at a time.
    let pairs_up = discs & discs << step;
    let pairs_down = pairs_up >> step;
    for _ in 0..(P::ROW - 4) / 2 {
        up = up | pairs_up & up << (2 * step);
        down = down | pairs_down & down >> (2 * step);
    }
    (up, down)
}

/// The squares, empty or not, that lie just past a run of opposing discs from one of the mover's.
#[inline(always)]
pub(crate) fn beyond_runs<P: Plane>(mover: P, opponent: P) -> P {
    #[inline(always)]
    fn both_ways<P: Plane>(mover: P, discs: P, step: u32) -> P {
        let (up, down) = runs(mover, discs, step);
        up << step | down >> step
    }
    let inner = inner(opponent);
    // A carry ripples through a run along a row, so one addition does for the shifts to the right.
    let right = inner.carrying_sum(inner & mover << 1);
    let left = runs(mover, inner, 1).1 >> 1;
    right
        | left
        | both_ways(mover, inner, P::ROW - 1)
        | both_ways(mover, opponent, P::ROW)
        | both_ways(mover, inner, P::ROW + 1)
}

/// The same squares for the mover and for the opponent, in two thirds of the steps that each would take by itself.
///
/// A run of one colour that begins beside the other colour can be flipped, whichever colour it has. So the runs of
/// both grow together. They grow along links: a link joins two neighbouring discs, and has the bit of the higher.
#[cfg(target_arch = "x86_64")]
#[inline(always)]
pub(crate) fn beyond_runs_of_both<P: Plane>(mover: P, opponent: P) -> [P; 2] {
    #[inline(always)]
    fn both_ways<P: Plane>(mover: P, discs: P, inner: P, step: u32, found: &mut [P; 2]) {
        let differ = mover ^ mover << step;
        let alike = inner & inner << step & !differ;
        let (up, down) = grown(inner & discs << step & differ, discs & inner << step & differ, alike, step);
        for (beyond, past_ours) in [(up << step, mover << step), (down >> (2 * step), mover >> step)] {
            *found = [found[0] | beyond & !past_ours, found[1] | beyond & past_ours];
        }
    }
    let (discs, mut found) = (mover | opponent, [P::everywhere(0); 2]);
    both_ways(mover, discs, inner(discs), 1, &mut found);
    both_ways(mover, discs, inner(discs), P::ROW - 1, &mut found);
    both_ways(mover, discs, discs, P::ROW, &mut found);
    both_ways(mover, discs, inner(discs), P::ROW + 1, &mut found);
    found
}
