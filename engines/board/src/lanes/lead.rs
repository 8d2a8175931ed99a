//! The moves of one position side by side, with AVX-512.
#![allow(unsafe_code)]

use std::arch::x86_64::*;

use super::{Boards, Sets, Words, avx512::Eight};
use crate::{
    Bits, Lead, Position,
    flank::{Plane, inner},
    kernel::avx512::Avx512,
};

/// See [`Position::greatest_lead`].
#[inline(always)]
pub(crate) fn greatest_lead(position: &Position<Avx512>, moves: u64, lead: Lead) -> Option<(u64, i32)> {
    match lead {
        Lead::Discs => in_discs(position, moves),
        Lead::Moves => in_moves(position, moves),
    }
}

#[inline(always)]
fn in_discs(position: &Position<Avx512>, moves: u64) -> Option<(u64, i32)> {
    let [ours, theirs] = [position.mover().count(), position.opponent().count()];
    // SAFETY: the position's kernel proves that the processor has these parts of AVX-512.
    let (best, flips) = unsafe { greatest(moves, flip_counts(position.mover(), position.opponent())) };
    (flips < theirs).then_some((best, ours + 1 + 2 * flips - theirs))
}

/// In a byte for each empty square, how many discs a move there would flip.
#[inline]
#[target_feature(enable = "avx512f,avx512bw,avx512vbmi,avx512bitalg,gfni")]
fn flip_counts(mover: u64, opponent: u64) -> __m512i {
    // Each lane is a direction. Without the discs at the ends of its lines, no run goes round the word.
    let steps = _mm512_setr_epi64(1, 7, 8, 9, -1, -7, -8, -9);
    let [row, column] = [inner(u64::MAX) as i64, 0x00ff_ffff_ffff_ff00];
    let discs =
        Eight::splat(opponent).and(Eight(_mm512_setr4_epi64(row, row & column, column, row & column)));
    let mut ends = Eight(_mm512_rolv_epi64(Eight::splat(mover).0, steps));
    // The squares just past a run, by the binary digits of its length.
    let mut digits = [Eight::splat(0); 3];
    for length in 1..=6 {
        ends = Eight(_mm512_rolv_epi64(ends.and(discs).0, steps));
        for (place, digit) in digits.iter_mut().enumerate() {
            if length >> place & 1 == 1 {
                *digit = digit.or(ends);
            }
        }
    }
    let mut counts = _mm512_setzero_si512();
    for digit in digits.into_iter().rev() {
        // Transposing the bytes and then the bits gives each square a byte, with a bit for each direction.
        let rows = _mm512_permutexvar_epi8(counting_bytes(8, 1), digit.0);
        let squares = _mm512_gf2p8affine_epi64_epi8::<0>(Eight::splat(0x8040_2010_0804_0201).0, rows);
        counts = _mm512_add_epi8(_mm512_add_epi8(counts, counts), _mm512_popcnt_epi8(squares));
    }
    counts
}

/// Those of the `moves` that have the greatest count, and that count.
#[inline]
#[target_feature(enable = "avx512f,avx512bw")]
fn greatest(moves: u64, counts: __m512i) -> (u64, i32) {
    const MOST: i8 = i8::MAX;
    let lags = _mm512_mask_sub_epi8(_mm512_set1_epi8(-1), moves, _mm512_set1_epi8(MOST), counts);
    let half = _mm256_min_epu8(_mm512_castsi512_si256(lags), _mm512_extracti64x4_epi64::<1>(lags));
    let quarter = _mm_min_epu8(_mm256_castsi256_si128(half), _mm256_extracti128_si256::<1>(half));
    let least = _mm_minpos_epu16(_mm_min_epu8(quarter, _mm_srli_epi16::<8>(quarter)));
    (
        _mm512_cmpeq_epi8_mask(lags, _mm512_broadcastb_epi8(least)),
        i32::from(MOST) - _mm_extract_epi16::<0>(least),
    )
}

/// Bytes that rise by one step within a lane, and by another from lane to lane.
#[inline]
#[target_feature(enable = "avx512f")]
fn counting_bytes(within: u64, between: u64) -> __m512i {
    let lanes = _mm512_setr_epi64(0, 1, 2, 3, 4, 5, 6, 7);
    let firsts = _mm512_mullox_epi64(lanes, Eight::splat(between * 0x0101_0101_0101_0101).0);
    Eight(firsts).add(Eight::splat(within * 0x0706_0504_0302_0100)).0
}

/// Plays eight moves at a time, one in each lane.
#[inline(always)]
fn in_moves(position: &Position<Avx512>, mut moves: u64) -> Option<(u64, i32)> {
    let variant = position.variant();
    let parent = Boards::<Eight, 1> {
        mover: Sets::everywhere(position.mover().into()),
        opponent: Sets::everywhere(position.opponent().into()),
    };
    let (mut best, mut greatest) = (0, i32::MIN);
    while moves != 0 {
        // SAFETY: the position's kernel proves that the processor has these parts of AVX-512.
        let placed = unsafe { first_eight(moves) };
        let children = parent.play(Sets([placed]));
        if children.mover.any().zeros() != 0 {
            return None;
        }
        let [theirs, ours] = children.moves_of_both(variant);
        // SAFETY: as above.
        let (leaders, lead) = unsafe { leaders(moves, placed, ours.any(), theirs.any()) };
        let kept = std::hint::select_unpredictable(lead > greatest, 0, best);
        best = kept | std::hint::select_unpredictable(lead >= greatest, leaders, 0);
        greatest = greatest.max(lead);
        // SAFETY: as above.
        moves = unsafe { _pdep_u64(!0xff, moves) };
    }
    Some((best, greatest))
}

/// One square of a set in each lane, lowest first. Spare lanes are empty.
#[inline]
#[target_feature(enable = "avx512f,avx512vbmi2")]
fn first_eight(squares: u64) -> Eight {
    const NO_SQUARE: i8 = 64;
    let indices = _mm512_mask_compress_epi8(_mm512_set1_epi8(NO_SQUARE), squares, counting_bytes(1, 8));
    Eight(_mm512_sllv_epi64(_mm512_set1_epi64(1), _mm512_cvtepu8_epi64(_mm512_castsi512_si128(indices))))
}

/// Among the first eight `moves`, those in whose lanes `ours` has the most squares more than `theirs`, and how many.
#[inline]
#[target_feature(enable = "avx512f,avx512vl,avx512bw,avx512vpopcntdq,bmi2")]
fn leaders(moves: u64, placed: Eight, ours: Eight, theirs: Eight) -> (u64, i32) {
    // The one instruction that looks across lanes finds the least of eight unsigned numbers.
    const LEVEL: i32 = 64;
    let lags = _mm512_sub_epi64(theirs.count_ones().add(Eight::splat(LEVEL as u64)).0, ours.count_ones().0);
    let lags = _mm512_mask_cvtepi64_epi16(_mm_set1_epi16(-1), !placed.zeros() as u8, lags);
    let least = _mm_minpos_epu16(lags);
    let lanes = _mm_cmpeq_epi16_mask(lags, _mm_broadcastw_epi16(least));
    (_pdep_u64(lanes.into(), moves), LEVEL - _mm_extract_epi16::<0>(least))
}
