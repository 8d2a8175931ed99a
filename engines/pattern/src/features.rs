//! From a position to the table entries that apply to it.

use std::{marker::PhantomData, sync::LazyLock};

use flankbench_board::{Bits, Kernel, KernelTask, Simd, Variant};

#[cfg(target_arch = "x86_64")]
use crate::avx512::{Avx512, Permutations};
use crate::{
    rows::Rows,
    shapes::{IMAGES, Lanes, Planes, SHAPES},
};

/// The tables that are indexed by a count for each side: of moves, frontier squares and discs.
const COUNTS: usize = 3;
/// The entries that apply to one position.
pub const FEATURES: usize = IMAGES + COUNTS;

/// An instruction set, with the way to find entries that suits it.
#[derive(Clone, Copy)]
pub struct Route {
    simd: Simd,
    #[cfg(target_arch = "x86_64")]
    avx512: Option<Avx512>,
}

impl From<Simd> for Route {
    fn from(simd: Simd) -> Self {
        Self {
            simd,
            #[cfg(target_arch = "x86_64")]
            avx512: Avx512::of(simd),
        }
    }
}

/// The layout of the tables of one stage.
pub struct Features {
    rows: Rows,
    #[cfg(target_arch = "x86_64")]
    permutations: Permutations,
    /// Where the table of each feature starts.
    starts: [u32; FEATURES],
    /// The weight that each entry holds. Mirror images hold the same one.
    pub(crate) weight_of_entry: Vec<u32>,
    weights: usize,
}

impl Features {
    /// The one layout.
    pub fn get() -> &'static Self {
        static FEATURES: LazyLock<Features> = LazyLock::new(Features::new);
        &FEATURES
    }

    fn new() -> Self {
        let (mut weight_of_entry, mut weights) = (Vec::new(), 0);
        let mut add_table = |mirrored: Vec<usize>| {
            let start = weight_of_entry.len();
            for (entry, mirror) in mirrored.into_iter().enumerate() {
                weight_of_entry.push(if mirror < entry { weight_of_entry[start + mirror] } else { weights });
                weights += u32::from(mirror >= entry);
            }
            start as u32
        };
        let (mut images, mut starts) = (Vec::new(), Vec::new());
        for shape in SHAPES {
            images.extend(shape.images());
            starts.resize(images.len(), add_table(shape.mirrored_entries()));
        }
        starts.extend([(); COUNTS].map(|()| add_table((0..64 * 64).collect())));
        Self {
            rows: Rows::new(&images),
            #[cfg(target_arch = "x86_64")]
            permutations: Permutations::new(&images),
            starts: starts.try_into().expect("IMAGES counts the images of SHAPES"),
            weight_of_entry,
            weights: weights as usize,
        }
    }

    /// The distinct weights of one stage.
    pub fn weights(&self) -> usize {
        self.weights
    }

    /// Some weights, of which exactly one applies to any position with 1 to 64 `empties`.
    pub fn weights_of_disc_counts(&self, empties: u32) -> impl Iterator<Item = u32> {
        let entries =
            (0..=64 - empties).map(move |ours| self.starts[FEATURES - 1] + ours * 64 + 64 - empties - ours);
        entries.map(|entry| self.weight_of_entry[entry as usize])
    }

    /// The weights that apply to a position, by their numbers within its stage.
    pub fn weights_of(&self, route: Route, mover: u64, opponent: u64) -> [u32; FEATURES] {
        self.with_entries(route, mover, opponent, |entries| {
            entries.map(|entry| self.weight_of_entry[entry as usize])
        })
    }

    /// The sum of the entries of `table` that apply to a position.
    #[inline]
    pub(crate) fn sum(&self, route: Route, table: &[i16], mover: u64, opponent: u64) -> i32 {
        self.with_entries(
            route,
            mover,
            opponent,
            #[inline(always)]
            |entries| {
                let one_by_one = |entries: &[u32]| {
                    entries.iter().map(|&entry| i32::from(table[entry as usize])).sum::<i32>()
                };
                #[cfg(target_arch = "x86_64")]
                if let Some(avx512) = route.avx512 {
                    let (vectors, rest) = entries.as_chunks();
                    return avx512.sum(table, vectors) + one_by_one(rest);
                }
                one_by_one(entries)
            },
        )
    }

    /// Finds the entries and hands them on, all in code that is compiled for the instruction set.
    #[inline(always)]
    fn with_entries<T>(
        &self,
        route: Route,
        mover: u64,
        opponent: u64,
        then: impl FnOnce(&[u32; FEATURES]) -> T,
    ) -> T {
        route.simd.run(
            Variant::Othello,
            Lookup { features: self, route, mover, opponent, then, output: PhantomData },
        )
    }

    #[inline(always)]
    #[cfg_attr(not(target_arch = "x86_64"), allow(unused_variables))]
    fn image_entries(&self, route: Route, planes: Planes) -> Lanes {
        #[cfg(target_arch = "x86_64")]
        if let Some(avx512) = route.avx512 {
            return self.permutations.entries(avx512, planes);
        }
        self.rows.entries(planes)
    }
}

struct Lookup<'a, F, T> {
    features: &'a Features,
    route: Route,
    mover: u64,
    opponent: u64,
    then: F,
    output: PhantomData<T>,
}

impl<F: FnOnce(&[u32; FEATURES]) -> T, T> KernelTask for Lookup<'_, F, T> {
    type Output = T;

    #[inline(always)]
    fn run<K: Kernel>(self, kernel: K) -> T {
        let Self { features, route, mover, opponent, then, .. } = self;
        kernel.enter(
            #[inline(always)]
            || {
                let (ours, theirs) = (K::Bits::narrow(mover.into()), K::Bits::narrow(opponent.into()));
                let moves =
                    [kernel.moves(ours, theirs).into() as u64, kernel.moves(theirs, ours).into() as u64];
                let images = features.image_entries(route, [mover, opponent, moves[0], moves[1]]);
                let empties = !(mover | opponent);
                let frontier = [opponent.surroundings() & empties, mover.surroundings() & empties];
                let mut entries = features.starts;
                for (entry, within) in entries.iter_mut().zip(&images.0) {
                    *entry += u32::from(*within);
                }
                for (at, [ours, theirs]) in (IMAGES..).zip([moves, frontier, [mover, opponent]]) {
                    entries[at] += ours.len() % 64 * 64 + theirs.len() % 64;
                }
                then(&entries)
            },
        )
    }
}
