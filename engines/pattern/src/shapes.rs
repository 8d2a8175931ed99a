//! The groups of squares that have a table of weights.

use flankbench_board::{Square, Symmetry, Variant};

/// What a table tells apart on each of its squares. A square's digit is the sum of the numbers that
/// apply to it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Sight {
    /// For each of the [`Planes`].
    pub digits: [u16; 4],
    pub base: usize,
}

const DISCS: Sight = Sight { digits: [1, 2, 0, 0], base: 3 };
const OUR_MOVES: Sight = Sight { digits: [1, 2, 3, 0], base: 4 };
const THEIR_MOVES: Sight = Sight { digits: [1, 2, 0, 3], base: 4 };
const ALL_MOVES: Sight = Sight { digits: [4, 5, 1, 2], base: 6 };
#[cfg(target_arch = "x86_64")]
pub(crate) const SIGHTS: [Sight; 4] = [DISCS, OUR_MOVES, THEIR_MOVES, ALL_MOVES];

/// Squares in the order of their digits, lowest first. Every image of them on the board shares the table.
pub(crate) struct Shape {
    pub sight: Sight,
    squares: &'static str,
}

/// Those that see moves come last.
pub(crate) const SHAPES: &[Shape] = &[
    Shape { sight: DISCS, squares: "a1 b1 c1 d1 e1 f1 g1 h1 b2 g2" },
    Shape { sight: DISCS, squares: "a1 b1 c1 a2 b2 c2 a3 b3 c3" },
    Shape { sight: DISCS, squares: "a1 b1 c1 d1 e1 a2 b2 c2 d2 e2" },
    Shape { sight: DISCS, squares: "a1 b1 c1 d1 a2 b2 c2 a3 b3 a4" },
    Shape { sight: DISCS, squares: "a1 c1 d1 e1 f1 h1 c2 d2 e2 f2" },
    Shape { sight: DISCS, squares: "a1 b1 c1 d1 e1 a2 b2 a3 a4 a5" },
    Shape { sight: DISCS, squares: "a2 b2 c2 d2 e2 f2 g2 h2" },
    Shape { sight: DISCS, squares: "a3 b3 c3 d3 e3 f3 g3 h3" },
    Shape { sight: DISCS, squares: "a4 b4 c4 d4 e4 f4 g4 h4" },
    Shape { sight: DISCS, squares: "a1 b2 c3 d4 e5 f6 g7 h8" },
    Shape { sight: DISCS, squares: "b1 c2 d3 e4 f5 g6 h7" },
    Shape { sight: DISCS, squares: "c1 d2 e3 f4 g5 h6" },
    Shape { sight: DISCS, squares: "d1 e2 f3 g4 h5" },
    Shape { sight: DISCS, squares: "e1 f2 g3 h4" },
    Shape { sight: DISCS, squares: "b2 c2 d2 b3 c3 d3 b4 c4 d4" },
    Shape { sight: OUR_MOVES, squares: "a1 b2 c3 d4 e5 f6 g7 h8" },
    Shape { sight: THEIR_MOVES, squares: "a1 b2 c3 d4 e5 f6 g7 h8" },
    Shape { sight: OUR_MOVES, squares: "a1 b1 c1 d1 e1 f1 g1 h1" },
    Shape { sight: THEIR_MOVES, squares: "a1 b1 c1 d1 e1 f1 g1 h1" },
    Shape { sight: ALL_MOVES, squares: "a1 b1 c1 a2 b2 a3" },
    Shape { sight: ALL_MOVES, squares: "b2 c2 d2 e2 f2 g2" },
    Shape { sight: ALL_MOVES, squares: "b1 c1 d1 e1 f1 g1" },
    Shape { sight: ALL_MOVES, squares: "c2 f2 c3 d3 e3 f3" },
    Shape { sight: ALL_MOVES, squares: "d1 e1 d2 e2 d3 e3" },
];

/// The images of all shapes, and of those that see only discs.
pub(crate) const IMAGES: usize = 94;
pub(crate) const DISC_IMAGES: usize = 62;
/// The images, rounded up to whole vectors.
pub(crate) const LANES: usize = IMAGES.next_multiple_of(32);

/// A number for each image.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(crate) struct Lanes(pub [u16; LANES]);

impl Lanes {
    pub const ZERO: Self = Self([0; LANES]);
}

/// The mover's discs, the opponent's, the mover's legal moves and the opponent's.
pub(crate) type Planes = [u64; 4];

/// A shape at one place on the board.
pub(crate) struct Image {
    pub sight: Sight,
    /// The bit index of each square, with its place value.
    pub squares: Vec<(u32, u16)>,
}

impl Shape {
    /// The bit indices of its squares under each symmetry.
    fn orientations(&self) -> [Vec<u32>; 8] {
        let squares: Vec<Square> = self.squares.split(' ').flat_map(str::parse).collect();
        Symmetry::ALL.map(|symmetry| {
            let image = squares.iter().map(|&square| symmetry.square(square, Variant::Othello));
            image.flat_map(|square| Variant::Othello.index(square)).collect()
        })
    }

    /// One orientation for each place on the board where it fits.
    pub fn images(&self) -> impl Iterator<Item = Image> {
        let mut images: Vec<Vec<u32>> = Vec::new();
        for image in self.orientations() {
            if !images.iter().any(|known| same_squares(known, &image)) {
                images.push(image);
            }
        }
        let places = || (0..).map(|place| self.sight.base.pow(place) as u16);
        images
            .into_iter()
            .map(move |image| Image { sight: self.sight, squares: image.into_iter().zip(places()).collect() })
    }

    /// For each entry of its table, the entry of the mirror image. An entry of a shape that has no
    /// symmetry is its own.
    pub fn mirrored_entries(&self) -> Vec<usize> {
        let [squares, others @ ..] = self.orientations();
        let mirror = others.iter().find(|&other| *other != squares && same_squares(other, &squares));
        let mut entries = vec![0];
        for square in mirror.unwrap_or(&squares) {
            let place = squares.iter().take_while(|&other| other != square).count();
            let (step, known) = (self.sight.base.pow(place as u32), entries.len());
            for at in 0..known * (self.sight.base - 1) {
                entries.push(entries[at] + step);
            }
        }
        entries
    }
}

fn same_squares(one: &[u32], other: &[u32]) -> bool {
    one.iter().all(|square| other.contains(square))
}
