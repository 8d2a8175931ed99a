//! Table entries on any processor.
//!
//! An entry's number is a sum over squares, so it is also a sum over rows. One look-up for each row of
//! each plane gives that row's share in every image at once, and the sums compile to vector additions.

use std::array;

use crate::shapes::{DISC_IMAGES, Image, LANES, Lanes, Planes};

/// The first lane that needs the legal moves, rounded down to a whole vector.
const MOVE_LANE: usize = DISC_IMAGES / 16 * 16;

pub(crate) struct Rows {
    /// For each row and each set of its squares: the sum of their place values.
    places: Box<[[Lanes; 256]; 8]>,
    digits: [Lanes; 4],
}

impl Rows {
    pub fn new(images: &[Image]) -> Self {
        let (mut places, mut digits) = (vec![[Lanes::ZERO; 256]; 8], [Lanes::ZERO; 4]);
        for (lane, image) in images.iter().enumerate() {
            digits.iter_mut().zip(image.sight.digits).for_each(|(digits, digit)| digits.0[lane] = digit);
            for &(index, place) in &image.squares {
                for set in (0..256).filter(|set| set >> (index % 8) & 1 == 1) {
                    places[index as usize / 8][set].0[lane] += place;
                }
            }
        }
        Self { places: places.try_into().ok().expect("there are eight rows"), digits }
    }

    /// The entry of each image within its table.
    #[inline(always)]
    pub fn entries(&self, planes: Planes) -> Lanes {
        let mut entries = Lanes::ZERO;
        self.add::<0>(&mut entries, planes, 0);
        self.add::<0>(&mut entries, planes, 1);
        self.add::<MOVE_LANE>(&mut entries, planes, 2);
        self.add::<MOVE_LANE>(&mut entries, planes, 3);
        entries
    }

    /// Adds what one plane counts for, in the lanes from `FIRST`.
    #[inline(always)]
    fn add<const FIRST: usize>(&self, entries: &mut Lanes, planes: Planes, plane: usize) {
        let sets = planes[plane].to_le_bytes();
        let rows: [&Lanes; 8] = array::from_fn(|row| &self.places[row][usize::from(sets[row])]);
        for lane in FIRST..LANES {
            let places = rows.iter().fold(0_u16, |sum, row| sum.wrapping_add(row.0[lane]));
            entries.0[lane] = entries.0[lane].wrapping_add(places.wrapping_mul(self.digits[plane].0[lane]));
        }
    }
}
