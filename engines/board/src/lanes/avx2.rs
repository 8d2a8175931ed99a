//! Four lanes in AVX2.
#![allow(unsafe_code)]

use std::arch::x86_64::*;

use super::{Words, ray};
use crate::flank::inner;

#[derive(Clone, Copy)]
pub(super) struct Four(__m256i);

macro_rules! avx2 {
    ($work:expr) => {
        // SAFETY: this type is only used where the processor has AVX2 (see `Words`), and each
        // pointer comes from a slice that was cut to the length of the access.
        unsafe { $work }
    };
}

impl Four {
    inlined! {
        fn floats(self) -> __m256d { avx2!(_mm256_castsi256_pd(self.0)) }
        fn if_negative(self, then: Self, otherwise: Self) -> Self {
            Self(avx2!(_mm256_castpd_si256(_mm256_blendv_pd(otherwise.floats(), then.floats(), self.floats()))))
        }
        fn unless_zero(self, test: Self) -> Self { self.without(test.ones_if_zero()) }
        fn upside_down(self) -> Self {
            let (low, high) = (0x0001_0203_0405_0607, 0x0809_0a0b_0c0d_0e0f);
            Self(avx2!(_mm256_shuffle_epi8(self.0, Self::load(&[low, high, low, high]).0)))
        }

        /// The run of `discs` that rises from the square of this index, with the mover's disc that
        /// closes it; nothing if none does, or if the index is past 63.
        fn line(self, step: u32, mover: Self, discs: Self) -> Self {
            let slid = Self(avx2!(_mm256_sllv_epi64(Self::splat(ray(step)).0, self.0)));
            let stops = slid.without(discs);
            let line = slid.and(stops.xor(stops.add(Self::splat(u64::MAX))));
            line.unless_zero(line.and(mover))
        }
        fn lines_across_rows(self, mover: Self, opponent: Self) -> Self {
            let inner = opponent.and(Self::splat(inner(u64::MAX)));
            self.line(7, mover, inner).or(self.line(8, mover, opponent)).or(self.line(9, mover, inner))
        }

        fn ones_if_zero(self) -> Self { Self(avx2!(_mm256_cmpeq_epi64(self.0, _mm256_setzero_si256()))) }
    }
}

impl Words for Four {
    const LANES: usize = 4;

    #[inline(always)]
    fn enter<R>(work: impl FnOnce() -> R) -> R {
        avx2!(crate::kernel::avx2::inside(work))
    }

    inlined! {
        fn splat(word: u64) -> Self { Self(avx2!(_mm256_set1_epi64x(word as i64))) }
        fn load(from: &[u64]) -> Self { Self(avx2!(_mm256_loadu_si256(from[..4].as_ptr().cast()))) }
        fn store(self, to: &mut [u64]) { avx2!(_mm256_storeu_si256(to[..4].as_mut_ptr().cast(), self.0)) }

        fn and(self, other: Self) -> Self { Self(avx2!(_mm256_and_si256(self.0, other.0))) }
        fn or(self, other: Self) -> Self { Self(avx2!(_mm256_or_si256(self.0, other.0))) }
        fn xor(self, other: Self) -> Self { Self(avx2!(_mm256_xor_si256(self.0, other.0))) }
        fn without(self, other: Self) -> Self { Self(avx2!(_mm256_andnot_si256(other.0, self.0))) }
        fn add(self, other: Self) -> Self { Self(avx2!(_mm256_add_epi64(self.0, other.0))) }
        fn shl(self, bits: u32) -> Self { Self(avx2!(_mm256_sllv_epi64(self.0, Self::splat(bits.into()).0))) }
        fn shr(self, bits: u32) -> Self { Self(avx2!(_mm256_srlv_epi64(self.0, Self::splat(bits.into()).0))) }
        fn count_ones(self) -> Self {
            // Look up the ones in each nibble, then add the bytes of each word.
            let (low, high) = (0x0302_0201_0201_0100, 0x0403_0302_0302_0201);
            let table = Self::load(&[low, high, low, high]).0;
            let nibbles = Self::splat(0x0f0f_0f0f_0f0f_0f0f);
            let even = Self(avx2!(_mm256_shuffle_epi8(table, self.and(nibbles).0)));
            let odd = Self(avx2!(_mm256_shuffle_epi8(table, self.shr(4).and(nibbles).0)));
            Self(avx2!(_mm256_sad_epu8(even.add(odd).0, _mm256_setzero_si256())))
        }

        fn zeros(self) -> u32 { avx2!(_mm256_movemask_pd(self.ones_if_zero().floats())) as u32 }
        fn if_zero(self, then: Self, otherwise: Self) -> Self { self.ones_if_zero().if_negative(then, otherwise) }

        fn nth_bit(word: u64, rank: u32) -> u64 { avx2!(_pdep_u64(1 << rank, word)) }

        /// A subtraction finds the end of a line only towards higher bits. So three of the falling
        /// directions are done on a board turned upside down, and the fourth by shifting.
        fn flips(mover: Self, opponent: Self, placed: Self) -> Self {
            let index = placed.add(Self::splat(u64::MAX)).count_ones();
            let inner = opponent.and(Self::splat(inner(u64::MAX)));
            let down = index.xor(Self::splat(56)).lines_across_rows(mover.upside_down(), opponent.upside_down());

            let mut left = placed.shr(1).and(inner);
            left = left.or(left.shr(1).and(inner));
            let pairs = inner.and(inner.shr(1));
            left = left.or(left.shr(2).and(pairs));
            left = left.or(left.shr(2).and(pairs));

            index.lines_across_rows(mover, opponent)
                .or(down.upside_down())
                .or(index.line(1, mover, inner))
                .or(left.unless_zero(left.shr(1).and(mover)))
                .and(opponent)
        }
    }
}
