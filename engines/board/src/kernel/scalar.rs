use std::marker::PhantomData;

use super::{
    Kernel,
    rays::{NARROW, Rays, WIDE},
    sealed::Sealed,
};
use crate::{Bits, flank::beyond_runs};

/// The kernel for any processor.
#[derive(Clone, Copy)]
pub(crate) struct Scalar<B>(PhantomData<B>);

impl<B> Scalar<B> {
    pub const NEW: Self = Self(PhantomData);
}

impl<B> Sealed for Scalar<B> {}

macro_rules! kernel {
    ($type:ty, $rays:ident) => {
        impl Kernel for Scalar<$type> {
            type Bits = $type;

            #[inline(always)]
            fn moves(self, mover: $type, opponent: $type) -> $type {
                beyond_runs(mover, opponent) & !(mover | opponent)
            }

            #[inline(always)]
            fn flips(self, mover: $type, opponent: $type, index: u32) -> $type {
                flips(mover, opponent, &$rays[index as usize % $rays.len()])
            }

            #[inline(always)]
            fn enter<R>(self, work: impl FnOnce() -> R) -> R {
                work()
            }
        }
    };
}

kernel!(u64, NARROW);
kernel!(u128, WIDE);

/// Each ray is cut after its first square without an opposing disc, and counts if that is ours.
#[inline(always)]
fn flips<B: Bits>(mover: B, opponent: B, rays: &Rays<B>) -> B {
    let mut lines = B::NONE;
    for axis in 0..4 {
        let stops = rays.up[axis] & !opponent;
        let up = rays.up[axis] & (stops ^ stops.carrying_sum(!B::NONE));
        let stops = rays.down[axis] & !opponent | B::bit(0);
        let down = rays.down[axis] & !B::NONE << stops.last();
        for line in [up, down] {
            lines |= std::hint::select_unpredictable((line & mover).is_empty(), B::NONE, line);
        }
    }
    lines & opponent
}
