use crate::{Square, Squares, Variant};

/// One of the eight ways to turn or mirror a board.
///
/// ```
/// use flankbench_board::{Symmetry, Variant};
///
/// let images = Symmetry::ALL.map(|way| way.square("b1".parse().unwrap(), Variant::Othello).to_string());
/// assert_eq!(images, ["b1", "g1", "b8", "g8", "a2", "a7", "h2", "h7"]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Symmetry(u8);

impl Symmetry {
    /// All eight, beginning with the one that changes nothing.
    pub const ALL: [Self; 8] = [Self(0), Self(1), Self(2), Self(3), Self(4), Self(5), Self(6), Self(7)];

    /// In this order: whether to reverse the columns, reverse the rows, and exchange the two.
    #[inline]
    const fn steps(self) -> [bool; 3] {
        [self.0 & 1 != 0, self.0 & 2 != 0, self.0 & 4 != 0]
    }

    /// Where a square of `variant` goes.
    #[inline]
    pub fn square(self, square: Square, variant: Variant) -> Square {
        let [columns, rows, exchange] = self.steps();
        let reversed = |line: u32, yes| if yes { (variant.size() - 1).saturating_sub(line) } else { line };
        let (column, row) = (reversed(square.column(), columns), reversed(square.row(), rows));
        if exchange { Square::at(row, column) } else { Square::at(column, row) }
    }

    /// Where a set of squares goes.
    #[inline]
    pub fn squares(self, squares: Squares) -> Squares {
        let variant = squares.variant;
        variant.set(if variant.is_wide() {
            let images = squares.iter().filter_map(|square| variant.index(self.square(square, variant)));
            images.fold(0, |bits, index| bits | 1 << index)
        } else {
            self.narrow(squares.bits as u64, 8 - variant.size()).into()
        })
    }

    /// A small board sits at the top left of the word, so each reversal must close the `gap`.
    #[inline]
    pub(crate) fn narrow(self, mut bits: u64, gap: u32) -> u64 {
        let [columns, rows, exchange] = self.steps();
        if columns {
            bits = bits.reverse_bits().swap_bytes() >> gap;
        }
        if rows {
            bits = bits.swap_bytes() >> (8 * gap);
        }
        if exchange {
            // Swap the off-diagonal blocks of every 2×2, 4×4 and 8×8 square.
            for (distance, blocks) in
                [(7, 0x00aa_00aa_00aa_00aa), (14, 0x0000_cccc_0000_cccc), (28, 0xf0f0_f0f0)]
            {
                let differing = (bits ^ bits >> distance) & blocks;
                bits ^= differing | differing << distance;
            }
        }
        bits
    }
}
