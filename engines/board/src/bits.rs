use std::{
    fmt::Debug,
    hash::Hash,
    ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Not, Shl, Shr},
};

use crate::flank::Plane;

/// A set of squares in one integer: `u64` for boards up to 8×8, `u128` for the others.
///
/// Bits are numbered as by [`Variant::index`](crate::Variant::index).
///
/// ```
/// use flankbench_board::Bits;
///
/// let top_corners = u64::bit(0) | u64::bit(7);
/// assert_eq!(top_corners.len(), 2);
/// assert!(top_corners.indices().eq([0, 7]));
/// ```
pub trait Bits:
    Plane
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
    + BitAndAssign
    + BitOrAssign
    + BitXorAssign
    + Into<u128>
    + Copy
    + Ord
    + Hash
    + Debug
    + Send
    + Sync
    + 'static
{
    /// No squares.
    const NONE: Self;

    /// How many bits apart two squares of a column are: 8 or 10.
    const STRIDE: u32 = Self::ROW;

    /// The low bits of `wide`.
    fn narrow(wide: u128) -> Self;

    /// How many squares there are.
    fn len(self) -> u32;

    /// The lowest index in a set that is not empty.
    fn first(self) -> u32;

    /// The highest index in a set that is not empty.
    fn last(self) -> u32;

    /// The set less its lowest square.
    fn rest(self) -> Self;

    /// The set of one square.
    #[inline(always)]
    fn bit(index: u32) -> Self {
        Self::narrow(1) << index
    }

    /// How many squares there are, as a signed number for an evaluator's sums.
    #[inline(always)]
    fn count(self) -> i32 {
        self.len() as i32
    }

    /// Whether there are no squares.
    #[inline(always)]
    fn is_empty(self) -> bool {
        self == Self::NONE
    }

    /// Whether the square is in the set.
    #[inline(always)]
    fn has(self, index: u32) -> bool {
        !(self & Self::bit(index)).is_empty()
    }

    /// The indices, lowest first.
    #[inline(always)]
    fn indices(mut self) -> impl Iterator<Item = u32> {
        std::iter::from_fn(move || {
            let index = (!self.is_empty()).then(|| self.first());
            self = self.rest();
            index
        })
    }

    /// These squares and all that touch them. Some may lie off a small board.
    #[inline(always)]
    fn surroundings(self) -> Self {
        let row = self | step(self, 1, 0) | step(self, -1, 0);
        row | step(row, 0, 1) | step(row, 0, -1)
    }
}

/// Moves every square by a column and a row, each from -1 to 1, without wrapping round the sides.
#[inline(always)]
pub(crate) fn step<B: Bits>(bits: B, columns: i32, rows: i32) -> B {
    let staying = match columns {
        1 => bits & !(B::narrow(first_column(B::STRIDE)) << (B::STRIDE - 1)),
        -1 => bits & !B::narrow(first_column(B::STRIDE)),
        _ => bits,
    };
    let shift = rows * B::STRIDE as i32 + columns;
    if shift < 0 { staying >> shift.unsigned_abs() } else { staying << shift.unsigned_abs() }
}

#[inline(always)]
pub(crate) const fn first_column(stride: u32) -> u128 {
    ((1 << (stride * stride)) - 1) / ((1 << stride) - 1)
}

macro_rules! bits {
    ($type:ty, $stride:literal) => {
        impl Plane for $type {
            const ROW: u32 = $stride;

            #[inline(always)]
            fn everywhere(bits: u128) -> Self {
                bits as Self
            }

            #[inline(always)]
            fn carrying_sum(self, other: Self) -> Self {
                self.wrapping_add(other)
            }
        }

        impl Bits for $type {
            const NONE: Self = 0;

            #[inline(always)]
            fn narrow(wide: u128) -> Self {
                wide as Self
            }

            #[inline(always)]
            fn len(self) -> u32 {
                self.count_ones()
            }

            #[inline(always)]
            fn first(self) -> u32 {
                self.trailing_zeros()
            }

            #[inline(always)]
            fn last(self) -> u32 {
                self.leading_zeros() ^ (Self::BITS - 1)
            }

            #[inline(always)]
            fn rest(self) -> Self {
                self & self.wrapping_sub(1)
            }
        }
    };
}

bits!(u64, 8);
bits!(u128, 10);
