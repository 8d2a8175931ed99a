//! A vector of one lane, for any processor.

use std::hint::select_unpredictable;

use super::Words;
use crate::{Bits, Kernel, kernel::Scalar};

impl Words for u64 {
    const LANES: usize = 1;

    #[inline(always)]
    fn enter<R>(work: impl FnOnce() -> R) -> R {
        work()
    }

    inlined! {
        fn splat(word: u64) -> Self { word }
        fn load(from: &[u64]) -> Self { from[0] }
        fn store(self, to: &mut [u64]) { to[0] = self }

        fn and(self, other: Self) -> Self { self & other }
        fn or(self, other: Self) -> Self { self | other }
        fn xor(self, other: Self) -> Self { self ^ other }
        fn without(self, other: Self) -> Self { self & !other }
        fn add(self, other: Self) -> Self { self.wrapping_add(other) }
        fn shl(self, bits: u32) -> Self { self << bits }
        fn shr(self, bits: u32) -> Self { self >> bits }
        fn count_ones(self) -> Self { u64::count_ones(self).into() }

        fn zeros(self) -> u32 { (self == 0).into() }
        fn if_zero(self, then: Self, otherwise: Self) -> Self { select_unpredictable(self == 0, then, otherwise) }

        fn nth_bit(word: u64, rank: u32) -> u64 {
            let rest = (0..rank).fold(word, |rest, _| rest.rest());
            rest & rest.wrapping_neg()
        }
        fn flips(mover: Self, opponent: Self, placed: Self) -> Self {
            if placed == 0 { 0 } else { Scalar::<u64>::NEW.flips(mover, opponent, placed.first()) }
        }
    }
}
