//! One position in AVX2 registers, with an axis of the board in each of four lanes.
#![allow(unsafe_code)]

use std::arch::x86_64::*;

use super::{Kernel, rays::NARROW, sealed::Sealed};
use crate::flank::inner;

/// Proof that the processor has AVX2 and the bit instructions that came with it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Avx2(());

impl Avx2 {
    pub fn detect() -> Option<Self> {
        let present = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("lzcnt")
            && is_x86_feature_detected!("popcnt");
        present.then_some(Self(()))
    }
}

impl Sealed for Avx2 {}

impl Kernel for Avx2 {
    type Bits = u64;

    #[inline(always)]
    fn moves(self, mover: u64, opponent: u64) -> u64 {
        // SAFETY: `self` proves that the processor has AVX2.
        unsafe { moves(mover, opponent) }
    }

    #[inline(always)]
    fn flips(self, mover: u64, opponent: u64, index: u32) -> u64 {
        // SAFETY: `self` proves that the processor has AVX2.
        unsafe { flips(mover, opponent, index) }
    }

    #[inline(always)]
    fn nth(self, squares: u64, rank: u32) -> u32 {
        // SAFETY: `self` proves that the processor has BMI2.
        unsafe { _pdep_u64(1 << rank, squares) }.trailing_zeros()
    }

    #[inline(always)]
    fn enter<R>(self, work: impl FnOnce() -> R) -> R {
        // SAFETY: `self` proves that the processor has the features of `inside`.
        unsafe { inside(work) }
    }
}

#[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
pub(crate) fn inside<R>(work: impl FnOnce() -> R) -> R {
    work()
}

#[inline]
#[target_feature(enable = "avx2")]
fn moves(mover: u64, opponent: u64) -> u64 {
    let (one, two) = (steps(1), steps(2));
    let sides = inner(u64::MAX);
    let from = splat(mover);
    let discs = _mm256_and_si256(splat(opponent), load(&[sides, sides, u64::MAX, sides]));
    let grow = |run, through, shifted| _mm256_or_si256(run, _mm256_and_si256(through, shifted));

    let mut up = _mm256_and_si256(discs, _mm256_sllv_epi64(from, one));
    let mut down = _mm256_and_si256(discs, _mm256_srlv_epi64(from, one));
    up = grow(up, discs, _mm256_sllv_epi64(up, one));
    down = grow(down, discs, _mm256_srlv_epi64(down, one));
    let pairs_up = _mm256_and_si256(discs, _mm256_sllv_epi64(discs, one));
    let pairs_down = _mm256_srlv_epi64(pairs_up, one);
    for _ in 0..2 {
        up = grow(up, pairs_up, _mm256_sllv_epi64(up, two));
        down = grow(down, pairs_down, _mm256_srlv_epi64(down, two));
    }
    let beyond = _mm256_or_si256(_mm256_sllv_epi64(up, one), _mm256_srlv_epi64(down, one));
    union(beyond) & !(mover | opponent)
}

#[inline]
#[target_feature(enable = "avx2")]
fn flips(mover: u64, opponent: u64, index: u32) -> u64 {
    let rays = &NARROW[index as usize % 64];
    let (ours, theirs) = (splat(mover), splat(opponent));

    let up = lines_up(load(&rays.up), theirs);
    let open = _mm256_cmpeq_epi64(_mm256_and_si256(up, ours), _mm256_setzero_si256());
    let up = _mm256_andnot_si256(open, up);

    // AVX2 cannot find a highest bit, so smear it down the ray. It is ours if our discs on the ray
    // make a larger number than the empty squares do.
    let ray = load(&rays.down);
    let stops = _mm256_andnot_si256(theirs, ray);
    let closed = _mm256_cmpgt_epi64(_mm256_and_si256(stops, ours), _mm256_andnot_si256(ours, stops));
    let mut beyond = stops;
    for distance in [1, 2, 4] {
        beyond = _mm256_or_si256(beyond, _mm256_srlv_epi64(beyond, steps(distance)));
    }
    let down = _mm256_andnot_si256(beyond, _mm256_and_si256(ray, closed));

    union(_mm256_or_si256(up, down)) & opponent
}

/// Each rising ray as far as its first square without an opposing disc.
#[inline]
#[target_feature(enable = "avx2")]
pub(super) fn lines_up(rays: __m256i, opponent: __m256i) -> __m256i {
    let stops = _mm256_andnot_si256(opponent, rays);
    _mm256_and_si256(rays, _mm256_xor_si256(stops, _mm256_add_epi64(stops, splat(u64::MAX))))
}

#[inline]
#[target_feature(enable = "avx2")]
fn steps(distance: u64) -> __m256i {
    load(&[distance, 7 * distance, 8 * distance, 9 * distance])
}

#[inline]
#[target_feature(enable = "avx2")]
pub(super) fn splat(bits: u64) -> __m256i {
    _mm256_set1_epi64x(bits as i64)
}

#[inline]
#[target_feature(enable = "avx2")]
pub(super) fn load(words: &[u64; 4]) -> __m256i {
    // SAFETY: the array is 32 bytes long, and this load needs no alignment.
    unsafe { _mm256_loadu_si256(words.as_ptr().cast()) }
}

#[inline]
#[target_feature(enable = "avx2")]
pub(super) fn union(lanes: __m256i) -> u64 {
    let half = _mm_or_si128(_mm256_castsi256_si128(lanes), _mm256_extracti128_si256::<1>(lanes));
    _mm_cvtsi128_si64(_mm_or_si128(half, _mm_unpackhi_epi64(half, half))) as u64
}
