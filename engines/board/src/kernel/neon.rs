//! One position in NEON registers: the board in one lane, and the board turned half round in the other.
//!
//! A subtraction finds the end of a line only towards higher bits, and the turn makes the four falling
//! directions rise.
#![allow(unsafe_code)]

use std::arch::{aarch64::*, is_aarch64_feature_detected};

use super::{Kernel, Scalar, rays::NARROW, sealed::Sealed};

/// Proof that the processor has NEON.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Neon(());

impl Neon {
    pub fn detect() -> Option<Self> {
        is_aarch64_feature_detected!("neon").then_some(Self(()))
    }
}

impl Sealed for Neon {}

impl Kernel for Neon {
    type Bits = u64;

    /// ARM's integer instructions shift an operand for free, which leaves two lanes little to save.
    #[inline(always)]
    fn moves(self, mover: u64, opponent: u64) -> u64 {
        Scalar::<u64>::NEW.moves(mover, opponent)
    }

    #[inline(always)]
    fn flips(self, mover: u64, opponent: u64, index: u32) -> u64 {
        // SAFETY: `self` proves that the processor has NEON.
        unsafe { flips(mover, opponent, index) }
    }

    /// Every function is compiled for NEON already.
    #[inline(always)]
    fn enter<R>(self, work: impl FnOnce() -> R) -> R {
        work()
    }
}

/// For each square and axis, the rising ray on the board and that on the turned board.
static RAYS: [[[u64; 2]; 4]; 64] = {
    let mut rays = [[[0; 2]; 4]; 64];
    let mut at = 0;
    while at < 64 * 4 {
        let index = at / 4;
        let axis = at % 4;
        rays[index][axis] = [NARROW[index].up[axis], NARROW[index].down[axis].reverse_bits()];
        at += 1;
    }
    rays
};

#[inline]
#[target_feature(enable = "neon")]
fn flips(mover: u64, opponent: u64, index: u32) -> u64 {
    let both_ways = |discs: u64| vcombine_u64(vcreate_u64(discs), vcreate_u64(discs.reverse_bits()));
    let ours = both_ways(mover);
    let theirs = both_ways(opponent);
    let mut flips = vdupq_n_u64(0);
    for rays in &RAYS[index as usize % 64] {
        // SAFETY: the array is 16 bytes long.
        let rays = unsafe { vld1q_u64(rays.as_ptr()) };
        flips = with_run(flips, rays, ours, theirs);
    }
    vgetq_lane_u64::<0>(flips) | vgetq_lane_u64::<1>(flips).reverse_bits()
}

/// Replaces the squares of a rising `ray` in `flips` by the run of `discs` with which the ray starts, or
/// by nothing if no disc of the mover's closes that run.
#[inline]
#[target_feature(enable = "neon")]
pub(crate) fn with_run(
    flips: uint64x2_t,
    ray: uint64x2_t,
    mover: uint64x2_t,
    discs: uint64x2_t,
) -> uint64x2_t {
    // Negation keeps the first stop and clears the others.
    let stops = vbicq_u64(ray, discs);
    let closing = vandq_u64(vsubq_u64(vdupq_n_u64(0), stops), vandq_u64(ray, mover));
    // The subtraction saturates, so no disc has no squares below it.
    vbslq_u64(ray, vqsubq_u64(closing, vdupq_n_u64(1)), flips)
}
