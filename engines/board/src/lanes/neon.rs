//! Two lanes in NEON.
#![allow(unsafe_code)]

use std::arch::aarch64::*;

use super::{Words, ray};
use crate::{flank::inner, kernel::neon::with_run};

#[derive(Clone, Copy)]
pub(super) struct Two(uint64x2_t);

macro_rules! neon {
    ($work:expr) => {
        // SAFETY: this type is only used where the processor has NEON (see `Words`), and each
        // pointer comes from a slice that was cut to the length of the access.
        unsafe { $work }
    };
}

impl Two {
    inlined! {
        fn bytes(self) -> uint8x16_t { neon!(vreinterpretq_u8_u64(self.0)) }
        fn ones_if_zero(self) -> Self { Self(neon!(vceqzq_u64(self.0))) }
        fn turned_half_round(self) -> Self { Self(neon!(vreinterpretq_u64_u8(vrev64q_u8(vrbitq_u8(self.bytes()))))) }

        /// The flips towards higher bits from the square of this index; none if it is from 64 to 127.
        fn rising_flips(self, mover: Self, opponent: Self) -> Self {
            let inner = opponent.and(Self::splat(inner(u64::MAX)));
            let mut flips = Self::splat(0);
            // The row comes first, because its ray wraps round into the next, which then overwrites it.
            for (squares, discs) in [(ray(1), inner), (ray(7), inner), (ray(8), opponent), (ray(9), inner)] {
                let slid = neon!(vshlq_u64(Self::splat(squares).0, vreinterpretq_s64_u64(self.0)));
                flips = Self(neon!(with_run(flips.0, slid, mover.0, discs.0)));
            }
            flips
        }
    }
}

impl Words for Two {
    const LANES: usize = 2;

    #[inline(always)]
    fn enter<R>(work: impl FnOnce() -> R) -> R {
        work()
    }

    inlined! {
        fn splat(word: u64) -> Self { Self(neon!(vdupq_n_u64(word))) }
        fn load(from: &[u64]) -> Self { Self(neon!(vld1q_u64(from[..2].as_ptr()))) }
        fn store(self, to: &mut [u64]) { neon!(vst1q_u64(to[..2].as_mut_ptr(), self.0)) }

        fn and(self, other: Self) -> Self { Self(neon!(vandq_u64(self.0, other.0))) }
        fn or(self, other: Self) -> Self { Self(neon!(vorrq_u64(self.0, other.0))) }
        fn xor(self, other: Self) -> Self { Self(neon!(veorq_u64(self.0, other.0))) }
        fn without(self, other: Self) -> Self { Self(neon!(vbicq_u64(self.0, other.0))) }
        fn add(self, other: Self) -> Self { Self(neon!(vaddq_u64(self.0, other.0))) }
        fn shl(self, bits: u32) -> Self { Self(neon!(vshlq_u64(self.0, vdupq_n_s64(bits.into())))) }
        fn shr(self, bits: u32) -> Self { Self(neon!(vshlq_u64(self.0, vdupq_n_s64(-i64::from(bits))))) }
        fn count_ones(self) -> Self { Self(neon!(vpaddlq_u32(vpaddlq_u16(vpaddlq_u8(vcntq_u8(self.bytes())))))) }

        fn zeros(self) -> u32 { neon!(vaddvq_u64(self.ones_if_zero().and(Self::load(&[1, 2])).0)) as u32 }
        fn if_zero(self, then: Self, otherwise: Self) -> Self {
            Self(neon!(vbslq_u64(self.ones_if_zero().0, then.0, otherwise.0)))
        }

        fn nth_bit(word: u64, rank: u32) -> u64 { u64::nth_bit(word, rank) }

        /// The falling directions rise on a board that is turned half round.
        fn flips(mover: Self, opponent: Self, placed: Self) -> Self {
            let index = placed.add(Self::splat(u64::MAX)).count_ones();
            let falling = index.xor(Self::splat(63)).rising_flips(mover.turned_half_round(), opponent.turned_half_round());
            index.rising_flips(mover, opponent).or(falling.turned_half_round())
        }
    }
}
