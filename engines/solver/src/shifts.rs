//! The rules on boards of up to 8×8 with neither tables nor branches, so that the compiler can turn a
//! loop over several boards into vector code.

/// A line along a row or a diagonal cannot flip the side columns, and must not wrap round them.
const INNER: u64 = 0x7e7e_7e7e_7e7e_7e7e;

/// The step along each axis, and the squares on which discs can be flipped along it.
const AXES: [(u32, u64); 4] = [(1, INNER), (7, INNER), (8, !0), (9, INNER)];

/// The squares, empty or not, from which the mover flanks a line.
#[inline(always)]
pub(crate) fn flanks(mover: u64, opponent: u64) -> u64 {
    let mut flanks = 0;
    for (step, flippable) in AXES {
        let discs = opponent & flippable;
        let pairs = discs & discs << step;
        let (mut up, mut down) = (discs & mover << step, discs & mover >> step);
        (up, down) = (up | discs & up << step, down | discs & down >> step);
        for _ in 0..2 {
            (up, down) = (up | pairs & up << (2 * step), down | pairs >> step & down >> (2 * step));
        }
        // Along a row, a carry ripples through a run in one addition.
        flanks |= if step == 1 { discs + (discs & mover << 1) } else { up << step } | down >> step;
    }
    flanks
}

/// The discs that the mover flips by playing on the empty square `index`.
#[inline(always)]
pub(crate) fn flips(mover: u64, opponent: u64, index: u32) -> u64 {
    let (index, mut lines) = (u64::from(index % 64), 0);
    for (step, flippable) in AXES {
        let seven_steps = (((1_u128 << (8 * step)) - 1) / ((1 << step) - 1) - 1) as u64;

        let ray = seven_steps << index;
        let stops = ray & !(opponent & flippable);
        let end = stops & stops.wrapping_neg() & mover;
        lines |= ray & (end.wrapping_sub(1) as i64).max(0) as u64;

        let ray = seven_steps.reverse_bits() >> (63 - index);
        let stops = ray & !(opponent & flippable);
        let end = (1_u64 << 63).unbounded_shr(stops.leading_zeros()) & mover;
        lines |= ray & end.wrapping_neg();
    }
    lines & opponent
}
