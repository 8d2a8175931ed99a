use std::path::Path;

use flankbench_board::{Bits, Kernel, Position, Square, Variant};
use flankbench_text::{Place, Text, read_grid};

use super::{Evaluator, Value};
use crate::{Options, SpecError};

/// The largest weight after scaling. Decimal weights keep five digits, and no sum overflows.
const LARGEST: f64 = 100_000.0;

/// Adds up a weight for each square that the mover holds, less those of the opponent.
#[derive(Clone, Debug)]
pub struct Positional {
    /// The sum of the weights for each value of each byte of a set of squares.
    sums: Box<[[Value; 256]; 16]>,
    disc: f32,
}

impl Positional {
    /// Weights that follow from the shape of the board: corners are good, and squares that open the
    /// way to a corner or to an edge are bad.
    pub fn new(variant: Variant) -> Self {
        let touches =
            |a: Square, b: Square| a.column().abs_diff(b.column()).max(a.row().abs_diff(b.row())) == 1;
        let (corners, edges) = (variant.corners(), variant.edges());
        Self::from_weights(variant, |square| {
            let by_corner = corners.iter().any(|corner| touches(corner, square));
            match (edges.contains(square), by_corner) {
                _ if corners.contains(square) => 60.0,
                (true, true) => -9.0,
                (false, true) => -24.0,
                (true, false) => 7.0,
                (false, false) if edges.iter().any(|edge| touches(edge, square)) => -3.0,
                (false, false) => 1.0,
            }
        })
    }

    /// Any finite weights. Only their ratios matter.
    pub fn from_weights(variant: Variant, weight: impl Fn(Square) -> f64) -> Self {
        let squares = variant.squares();
        let largest = squares.iter().map(|square| weight(square).abs()).fold(1e-9, f64::max);
        // A power of ten keeps equal sums of decimal weights equal.
        let scale = libm::pow(10.0, libm::floor(libm::log10(LARGEST / largest)));
        let mut sums = Box::new([[0; 256]; 16]);
        for index in squares.bits().indices() {
            let scaled = libm::round(weight(variant.square(index)) * scale) as Value;
            for byte in (0..256).filter(|byte| byte >> (index % 8) & 1 == 1) {
                sums[index as usize / 8][byte] += scaled;
            }
        }
        // The best square is taken to be worth a dozen discs.
        Self { sums, disc: (largest * scale / 12.0) as f32 }
    }

    pub(crate) fn from_options(options: &Options) -> Result<Self, SpecError> {
        let variant = options.setup().rules.variant;
        match options.file("weights") {
            Some(path) => Self::read(&path, variant).map_err(SpecError::new),
            None => Ok(Self::new(variant)),
        }
    }

    /// Reads a number for each cell, row by row. On the `88` board the missing squares may be left out.
    fn read(path: &Path, variant: Variant) -> flankbench_text::Result<Self> {
        let size = variant.size() as usize;
        let mut rows = read_grid(Text::open(path)?, 1000)?;
        let numbered = rows
            .iter()
            .zip(1..)
            .all(|(row, number)| row.numbers.len() == size + 1 && row.numbers[0] == f64::from(number));
        if numbered {
            rows.iter_mut().for_each(|row| _ = row.numbers.remove(0));
        }
        let weights: Vec<f64> = rows.iter().flat_map(|row| row.numbers.iter().copied()).collect();
        let squares: Vec<_> = variant.squares().iter().collect();
        let ragged = rows.iter().find(|row| rows.len() > 1 && row.numbers.len() != size);
        if weights.len() == size * size && (ragged.is_none() || rows.len() != size) {
            Ok(Self::from_weights(variant, |square| {
                weights[square.row() as usize * size + square.column() as usize]
            }))
        } else if weights.len() == squares.len() && squares.len() != size * size {
            Ok(Self::from_weights(variant, |square| {
                weights[squares.partition_point(|&other| other < square)]
            }))
        } else {
            let wanted = format!("{variant} needs {size} rows of {size} weights");
            Err(match ragged {
                Some(row) => row.place.error(format!("this row has {} numbers; {wanted}", row.numbers.len())),
                None => {
                    Place::new(path.display()).error(format!("it has {} numbers; {wanted}", weights.len()))
                }
            })
        }
    }
}

impl Evaluator for Positional {
    #[inline(always)]
    fn evaluate<K: Kernel>(&self, position: &Position<K>) -> Value {
        let (ours, theirs): (u128, u128) = (position.mover().into(), position.opponent().into());
        let mut value = 0;
        for byte in 0..(K::Bits::STRIDE as usize).pow(2).div_ceil(8) {
            let sum = |discs: u128| self.sums[byte][(discs >> (8 * byte)) as u8 as usize];
            value += sum(ours) - sum(theirs);
        }
        value
    }

    fn disc(&self) -> f32 {
        self.disc
    }
}
