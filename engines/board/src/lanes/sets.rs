use std::ops::{BitAnd, BitOr, BitXor, Not, Shl, Shr};

use super::Words;
use crate::flank::Plane;

/// A set of squares in each lane, in `W` words, the low word first.
#[derive(Clone, Copy)]
pub(crate) struct Sets<V, const W: usize>(pub [V; W]);

/// Builds sets word by word. A closure would not reliably take on the instruction set, and a loop
/// is slow to compile.
macro_rules! each_word {
    (|$word:ident| $value:expr) => {{
        let $word = 0;
        let mut words = [$value; W];
        if W > 1 {
            let $word = W - 1;
            words[$word] = $value;
        }
        Sets(words)
    }};
}

impl<V: Words, const W: usize> Sets<V, W> {
    inlined! {
        pub fn load<const N: usize>(from: &[[u64; N]], at: usize) -> Self {
            each_word!(|word| V::load(&from[word][at..]))
        }

        pub fn store<const N: usize>(self, to: &mut [[u64; N]], at: usize) {
            for (word, to) in self.0.iter().zip(to) {
                word.store(&mut to[at..]);
            }
        }

        /// Zero in the lanes whose set is empty.
        pub fn any(self) -> V {
            if W == 1 { self.0[0] } else { self.0[0].or(self.0[W - 1]) }
        }

        pub fn if_empty(self, then: Self, otherwise: Self) -> Self {
            each_word!(|word| self.any().if_zero(then.0[word], otherwise.0[word]))
        }
    }
}

impl<V: Words, const W: usize> Plane for Sets<V, W> {
    const ROW: u32 = if W == 1 { 8 } else { 10 };

    inlined! {
        fn everywhere(bits: u128) -> Self {
            each_word!(|word| V::splat((bits >> (64 * word)) as u64))
        }

        fn carrying_sum(self, other: Self) -> Self {
            let sum = each_word!(|word| self.0[word].add(other.0[word]));
            let carry = (self & other | (self | other) & !sum).0[0].shr(63);
            each_word!(|word| if word == 0 { sum.0[0] } else { sum.0[word].add(carry) })
        }
    }
}

macro_rules! operator {
    ($trait:ident, $method:ident($this:ident $(, $other:ident: $type:ty)?), |$word:ident| $value:expr) => {
        impl<V: Words, const W: usize> $trait$(<$type>)? for Sets<V, W> {
            type Output = Self;

            #[inline(always)]
            fn $method($this $(, $other: $type)?) -> Self {
                each_word!(|$word| $value)
            }
        }
    };
}

operator!(BitAnd, bitand(self, other: Self), |word| self.0[word].and(other.0[word]));
operator!(BitOr, bitor(self, other: Self), |word| self.0[word].or(other.0[word]));
operator!(BitXor, bitxor(self, other: Self), |word| self.0[word].xor(other.0[word]));
operator!(Not, not(self), |word| self.0[word].xor(V::splat(u64::MAX)));
operator!(Shl, shl(self, bits: u32), |word| match self.0[word].shl(bits) {
    own if word == 0 => own,
    own => own.or(self.0[0].shr(64 - bits)),
});
operator!(Shr, shr(self, bits: u32), |word| match self.0[word].shr(bits) {
    own if word == W - 1 => own,
    own => own.or(self.0[W - 1].shl(64 - bits)),
});
