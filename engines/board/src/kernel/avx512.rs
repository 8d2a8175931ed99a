//! One position with AVX-512. The layout is that of AVX2, whose code gains ternary logic when it is
//! inlined here; only the flips have a better method.
#![allow(unsafe_code)]

use std::arch::x86_64::*;

use super::{
    Kernel,
    avx2::{Avx2, lines_up, load, splat, union},
    rays::NARROW,
    sealed::Sealed,
};
use crate::{Lead, Position, lanes};

/// Proof that the processor has AVX-512 with vector population counts (Ice Lake, Zen 4 or later).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Avx512(pub(super) Avx2);

impl Avx512 {
    pub fn detect() -> Option<Self> {
        let present = is_x86_feature_detected!("avx512f")
            && is_x86_feature_detected!("avx512vl")
            && is_x86_feature_detected!("avx512bw")
            && is_x86_feature_detected!("avx512dq")
            && is_x86_feature_detected!("avx512cd")
            && is_x86_feature_detected!("avx512vbmi")
            && is_x86_feature_detected!("avx512vbmi2")
            && is_x86_feature_detected!("avx512bitalg")
            && is_x86_feature_detected!("gfni")
            && is_x86_feature_detected!("avx512vpopcntdq");
        Avx2::detect().filter(|_| present).map(Self)
    }
}

impl Sealed for Avx512 {}

impl Kernel for Avx512 {
    type Bits = u64;

    #[inline(always)]
    fn moves(self, mover: u64, opponent: u64) -> u64 {
        self.0.moves(mover, opponent)
    }

    #[inline(always)]
    fn flips(self, mover: u64, opponent: u64, index: u32) -> u64 {
        // SAFETY: `self` proves that the processor has these parts of AVX-512.
        unsafe { flips(mover, opponent, index) }
    }

    #[inline(always)]
    fn nth(self, squares: u64, rank: u32) -> u32 {
        self.0.nth(squares, rank)
    }

    #[inline(always)]
    fn greatest_lead(position: &Position<Self>, moves: u64, lead: Lead) -> Option<(u64, i32)> {
        lanes::greatest_lead(position, moves, lead)
    }

    #[inline(always)]
    fn enter<R>(self, work: impl FnOnce() -> R) -> R {
        // SAFETY: `self` proves that the processor has the features of `inside`.
        unsafe { inside(work) }
    }
}

#[target_feature(enable = "avx512f,avx512vl,avx512bw,avx512dq,avx512cd,avx512vbmi2,avx512vpopcntdq")]
#[target_feature(enable = "avx512vbmi,avx512bitalg,gfni,bmi1,bmi2,lzcnt,popcnt")]
pub(crate) fn inside<R>(work: impl FnOnce() -> R) -> R {
    work()
}

#[inline]
#[target_feature(enable = "avx512f,avx512vl,avx512cd")]
fn flips(mover: u64, opponent: u64, index: u32) -> u64 {
    let rays = &NARROW[index as usize % 64];
    let (ours, theirs) = (splat(mover), splat(opponent));

    let up = lines_up(load(&rays.up), theirs);
    let ray = load(&rays.down);
    let above_stop = _mm256_lzcnt_epi64(_mm256_andnot_si256(theirs, ray));
    let down = _mm256_and_si256(ray, _mm256_srav_epi64(splat(1 << 63), above_stop));

    let lines = _mm256_maskz_mov_epi64(_mm256_test_epi64_mask(up, ours), up);
    union(_mm256_mask_or_epi64(lines, _mm256_test_epi64_mask(down, ours), lines, down)) & opponent
}
