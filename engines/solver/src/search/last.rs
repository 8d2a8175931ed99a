//! The last two empty squares.

use std::hint::select_unpredictable;

use flankbench_board::{Bits, Kernel};

use super::{Node, WORST, Worker};

impl<K: Kernel> Worker<'_, K> {
    /// Alpha-beta search of a position with two empty squares.
    #[inline(always)]
    pub(super) fn last_two(&self, node: Node<K::Bits>, alpha: i32, beta: i32) -> i32 {
        let best = self.either_square(node, beta);
        if best != WORST {
            return best;
        }
        match self.either_square(node.pass(), -alpha) {
            WORST => self.final_score(node),
            reply => -reply,
        }
    }

    /// The mover's result from playing one of the two squares; [`WORST`] if neither is legal.
    #[inline(always)]
    fn either_square(&self, node: Node<K::Bits>, beta: i32) -> i32 {
        let empties = self.empties(node);
        let (first, second) = (empties.first(), empties.last());
        let mut best = WORST;
        let flips = self.kernel.flips(node.mover, node.opponent, first);
        let other_flips = self.kernel.flips(node.mover, node.opponent, second);
        if !flips.is_empty() {
            best = -self.last_one(node.after(first, flips), second);
            if best >= beta {
                return best;
            }
        }
        if !other_flips.is_empty() {
            best = best.max(-self.last_one(node.after(second, other_flips), first));
        }
        best
    }

    /// The exact score when only `index` is empty.
    #[inline(always)]
    pub(super) fn last_one(&self, node: Node<K::Bits>, index: u32) -> i32 {
        // The score if the square went to the mover and nothing were flipped.
        let taken = 2 * node.mover.len() as i32 + 2 - self.area;
        let (ours, theirs) = (self.last_flips(node, index), self.last_flips(node.pass(), index));
        let passed = select_unpredictable((theirs > 0) | (taken <= 0), taken - 2 - 2 * theirs, taken);
        select_unpredictable(ours > 0, taken + 2 * ours, passed)
    }

    /// How many discs the mover flips on the last empty square.
    #[inline(always)]
    fn last_flips(&self, node: Node<K::Bits>, index: u32) -> i32 {
        if K::Bits::STRIDE == 8 {
            count_flips(node.mover.into() as u64, index)
        } else {
            self.kernel.flips(node.mover, node.opponent, index).len() as i32
        }
    }
}

/// On a full board the mover's discs say everything, so each line is gathered into a byte and
/// looked up. Squares off the board look like opposing discs that nothing closes.
#[inline(always)]
fn count_flips(mover: u64, index: u32) -> i32 {
    const COLUMN: u64 = 0x0101_0101_0101_0101;
    let (column, row) = (index as usize % 8, index as usize / 8 % 8);
    let gather = |discs: u64, factor: u64| (discs.wrapping_mul(factor) >> 56) as usize;
    let [rising, falling] = DIAGONALS[index as usize % 64];
    let along = &FLIPS_IN_LINE[column];
    let count = along[usize::from((mover >> (8 * row)) as u8)]
        + along[gather(mover & rising, COLUMN)]
        + along[gather(mover & falling, COLUMN)]
        + FLIPS_IN_LINE[row][gather(mover >> column & COLUMN, 0x0102_0408_1020_4080)];
    count.into()
}

/// The discs flipped in a full line of eight, by the place of the move and the mover's discs.
static FLIPS_IN_LINE: [[u8; 256]; 8] = {
    let mut counts = [[0; 256]; 8];
    let mut at = 0;
    while at < 8 * 256 {
        let (place, discs) = (at / 256, at % 256);
        let (above, below) = (discs >> (place + 1), discs & ((1 << place) - 1));
        let up = if above == 0 { 0 } else { usize::trailing_zeros(above) };
        let down = if below == 0 { 0 } else { place as u32 - 1 - usize::ilog2(below) };
        counts[place][discs] = (up + down) as u8;
        at += 1;
    }
    counts
};

/// The two diagonals through each square.
static DIAGONALS: [[u64; 2]; 64] = {
    let mut diagonals = [[0; 2]; 64];
    let mut at = 0;
    while at < 64 * 64 {
        let (square, other) = (at / 64, at % 64);
        diagonals[square][0] |= ((square % 8 + square / 8 == other % 8 + other / 8) as u64) << other;
        diagonals[square][1] |= ((square % 8 + other / 8 == other % 8 + square / 8) as u64) << other;
        at += 1;
    }
    diagonals
};
