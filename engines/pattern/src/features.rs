//! From a position to the table entries that apply to it.
//!
//! An entry's number is a sum over squares, so it is also a sum over rows. One look-up for each row of
//! each colour gives that row's share in every image at once, and the sums compile to vector additions
//! on any instruction set.

use std::{array, sync::LazyLock};

use flankbench_board::{Bits, Kernel};

use crate::shapes::{IMAGES, MOVE_IMAGES, SHAPES};

/// The tables that are indexed by two counts: moves, frontier squares and discs.
const COUNTS: usize = 3;
const COUNT_ENTRIES: usize = 64 * 64;
/// The entries that apply to one position.
pub const FEATURES: usize = IMAGES + COUNTS;
/// More than the entries of one stage, and a power of two, so that a mask stands for a bounds check.
pub(crate) const SPAN: usize = 1 << 20;

const LANES: usize = IMAGES.next_multiple_of(16);
/// The first lane that needs the legal moves, rounded down to a whole vector.
const MOVE_LANE: usize = (IMAGES - MOVE_IMAGES) / 16 * 16;

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Lanes([u16; LANES]);

/// The layout of the tables of one stage.
pub struct Features {
    /// For each row and each set of its squares: the sum of their place values in every image.
    rows: Box<[[Lanes; 256]; 8]>,
    digits: [Lanes; 4],
    /// Where the table of each feature starts.
    starts: [u32; FEATURES],
    /// The weight that each entry holds. Mirror images hold the same one.
    pub(crate) weight_of_entry: Vec<u32>,
    weights: usize,
    /// The table of each feature.
    pub shape_of: [usize; FEATURES],
}

impl Features {
    /// The one layout.
    pub fn get() -> &'static Self {
        static FEATURES: LazyLock<Features> = LazyLock::new(Features::new);
        &FEATURES
    }

    fn new() -> Self {
        let zero = Lanes([0; LANES]);
        let rows = vec![[zero; 256]; 8].try_into().unwrap_or_else(|_| unreachable!("there are eight rows"));
        let mut features = Self {
            rows,
            digits: [zero; 4],
            starts: [0; FEATURES],
            weight_of_entry: Vec::new(),
            weights: 0,
            shape_of: [0; FEATURES],
        };
        let mut lane = 0;
        for (n, shape) in SHAPES.iter().enumerate() {
            let start = features.add_table(&shape.mirrored_entries());
            for image in shape.images() {
                features.starts[lane] = start;
                features.shape_of[lane] = n;
                for (digits, digit) in features.digits.iter_mut().zip(shape.sight.digits) {
                    digits.0[lane] = digit;
                }
                for (place, index) in (0..).zip(image) {
                    for set in (0..256).filter(|set| set >> (index % 8) & 1 == 1) {
                        features.rows[index as usize / 8][set].0[lane] += shape.sight.base.pow(place) as u16;
                    }
                }
                lane += 1;
            }
        }
        for count in IMAGES..FEATURES {
            features.shape_of[count] = SHAPES.len() + count - IMAGES;
            features.starts[count] = features.add_table(&Vec::from_iter(0..COUNT_ENTRIES));
        }
        assert!(lane == IMAGES && features.weight_of_entry.len() <= SPAN);
        features
    }

    /// Numbers the weights of one more table, and gives its start.
    fn add_table(&mut self, mirrored: &[usize]) -> u32 {
        let start = self.weight_of_entry.len();
        for (entry, &mirror) in mirrored.iter().enumerate() {
            let weight =
                if mirror < entry { self.weight_of_entry[start + mirror] } else { self.weights as u32 };
            self.weight_of_entry.push(weight);
            self.weights += usize::from(mirror >= entry);
        }
        start as u32
    }

    /// The distinct weights of one stage.
    pub fn weights(&self) -> usize {
        self.weights
    }

    /// The weights that apply to a position, by their numbers within its stage.
    #[inline(always)]
    pub fn weights_of<K: Kernel>(&self, kernel: K, mover: u64, opponent: u64) -> [u32; FEATURES] {
        let mut entries = self.entries(kernel, mover, opponent);
        for entry in &mut entries {
            *entry = self.weight_of_entry[*entry as usize];
        }
        entries
    }

    /// The entries that apply to a position.
    #[inline(always)]
    pub(crate) fn entries<K: Kernel>(&self, kernel: K, mover: u64, opponent: u64) -> [u32; FEATURES] {
        let (ours, theirs) = (K::Bits::narrow(mover.into()), K::Bits::narrow(opponent.into()));
        let (our_moves, their_moves) =
            (kernel.moves(ours, theirs).into() as u64, kernel.moves(theirs, ours).into() as u64);
        let mut lanes = [0; LANES];
        self.add::<0>(&mut lanes, 0, mover);
        self.add::<0>(&mut lanes, 1, opponent);
        self.add::<MOVE_LANE>(&mut lanes, 2, our_moves);
        self.add::<MOVE_LANE>(&mut lanes, 3, their_moves);

        let empties = !(mover | opponent);
        let pair = |first: u64, second: u64| first.len() % 64 * 64 + second.len() % 64;
        let counts: [u32; COUNTS] = [
            pair(our_moves, their_moves),
            pair(opponent.surroundings() & empties, mover.surroundings() & empties),
            pair(mover, opponent),
        ];
        let mut entries: [u32; FEATURES] = array::from_fn(|_| 0);
        for at in 0..IMAGES {
            entries[at] = (self.starts[at] + u32::from(lanes[at])) % SPAN as u32;
        }
        for at in 0..COUNTS {
            entries[IMAGES + at] = (self.starts[IMAGES + at] + counts[at]) % SPAN as u32;
        }
        entries
    }

    /// Adds what the `squares` of one plane count for, in the lanes from `FIRST`.
    #[inline(always)]
    fn add<const FIRST: usize>(&self, lanes: &mut [u16; LANES], plane: usize, squares: u64) {
        let mut places = [0_u16; LANES];
        for (row, set) in self.rows.iter().zip(squares.to_le_bytes()) {
            for (sum, &place) in places.iter_mut().zip(&row[usize::from(set)].0).skip(FIRST) {
                *sum = sum.wrapping_add(place);
            }
        }
        for lane in FIRST..LANES {
            lanes[lane] = lanes[lane].wrapping_add(places[lane].wrapping_mul(self.digits[plane].0[lane]));
        }
    }
}
