//! Moves and sets of squares as arrays number them: `size × row + column`, and then the pass.

use crate::{Bits, Square, Symmetry, Variant};

/// Calls a function whose size of board is a constant, so that its loops unroll.
macro_rules! sized {
    ($variant:expr, $function:ident($($argument:expr),*)) => {
        match $variant.size() {
            4 => $function::<4>($($argument),*),
            6 => $function::<6>($($argument),*),
            8 => $function::<8>($($argument),*),
            _ => $function::<10>($($argument),*),
        }
    };
}
pub(crate) use sized;

/// The actions of one variant. A *mask* is a set of them, with a bit for each.
#[derive(Clone)]
pub struct Actions {
    variant: Variant,
    /// For each symmetry, where each action goes. The pass stays where it is.
    images: [[u8; 256]; 8],
}

impl Actions {
    /// The most squares on any board.
    pub const MOST_SQUARES: usize = 100;

    /// Those of `variant`.
    pub fn new(variant: Variant) -> Self {
        let mut actions = Self { variant, images: [std::array::from_fn(|action| action as u8); 8] };
        for (way, symmetry) in Symmetry::ALL.into_iter().enumerate() {
            for cell in 0..actions.cells() as u32 {
                let square = Square::at(cell % variant.size(), cell / variant.size());
                actions.images[way][cell as usize] = actions.of(symmetry.square(square, variant));
            }
        }
        actions
    }

    /// The number of cells in the grid, which is also the action of a pass.
    #[inline]
    pub fn cells(&self) -> usize {
        self.variant.size().pow(2) as usize
    }

    /// The action that plays a square.
    #[inline]
    pub fn of(&self, square: Square) -> u8 {
        (square.row() * self.variant.size() + square.column()) as u8
    }

    /// The square of an action, if that is within the grid.
    #[inline]
    pub fn square(&self, action: u8) -> Option<Square> {
        let (action, size) = (u32::from(action), self.variant.size());
        Square::new(action % size, action / size).filter(|square| square.row() < size)
    }

    /// Where an action goes under the symmetry of this index.
    #[inline]
    pub fn image(&self, way: usize, action: u8) -> u8 {
        self.images[way][usize::from(action)]
    }

    /// Where the actions of a mask go.
    #[inline]
    pub fn turned(&self, way: usize, mask: u128) -> u128 {
        match self.variant.size() {
            8 => u128::from(Symmetry::ALL[way].narrow(mask as u64, 0)) | mask & 1 << 64,
            _ if way == 0 => mask,
            _ => mask.indices().fold(0, |turned, action| turned | 1 << self.image(way, action as u8)),
        }
    }

    /// The legal actions, given the bits of the legal moves: with none, the pass.
    #[inline]
    pub fn legal(&self, moves: u128) -> u128 {
        if moves == 0 { 1 << self.cells() } else { self.mask(moves) }
    }

    /// The bits of a board, numbered as actions.
    #[inline]
    pub fn mask(&self, bits: u128) -> u128 {
        sized!(self.variant, mask(bits))
    }

    /// The inverse of [`mask`](Self::mask).
    #[inline]
    pub fn bits(&self, mask: u128) -> u128 {
        sized!(self.variant, bits(mask))
    }

    /// Writes a flag for each cell of a mask, and one for the pass if there is room for it.
    #[inline(always)]
    pub fn write_flags(&self, mask: u128, flags: &mut [bool]) {
        sized!(self.variant, write_flags(mask, flags));
    }

    /// Writes two masks as `[row][column][2]`, the layout of an observation.
    #[inline(always)]
    pub fn write_planes(&self, masks: [u128; 2], planes: &mut [bool]) {
        sized!(self.variant, write_planes(masks, planes));
    }
}

#[inline(always)]
pub(crate) fn mask<const SIZE: usize>(bits: u128) -> u128 {
    restride::<SIZE>(bits, 8, SIZE)
}

#[inline(always)]
fn bits<const SIZE: usize>(mask: u128) -> u128 {
    restride::<SIZE>(mask, SIZE, 8)
}

/// A small board sits at the top left of a board of eight columns. This moves its rows from `from` bits apart
/// to `to` bits apart.
#[inline(always)]
fn restride<const SIZE: usize>(bits: u128, from: usize, to: usize) -> u128 {
    if SIZE >= 8 {
        return bits;
    }
    let row = |row: usize| (bits as u64 >> (from * row) & ((1 << SIZE) - 1)) << (to * row);
    (0..SIZE).fold(0, |moved, at| moved | row(at)).into()
}

/// The bits of each byte, lowest first, in the `order` given.
const fn spread(order: [u32; 8]) -> [[bool; 8]; 256] {
    let mut table = [[false; 8]; 256];
    let mut at = 0;
    while at < 256 * 8 {
        table[at / 8][at % 8] = (at / 8) >> order[at % 8] & 1 == 1;
        at += 1;
    }
    table
}

static IN_ORDER: [[bool; 8]; 256] = spread([0, 1, 2, 3, 4, 5, 6, 7]);
/// Four squares of the mover in the low half of the byte, and of the opponent in the high half.
static INTERLEAVED: [[bool; 8]; 256] = spread([0, 4, 1, 5, 2, 6, 3, 7]);

#[inline(always)]
pub(crate) fn write_flags<const SIZE: usize>(mask: u128, flags: &mut [bool]) {
    let cells = SIZE * SIZE;
    let (squares, pass) = flags.split_at_mut(cells);
    let eight = |part: usize| &IN_ORDER[usize::from((mask >> (8 * part)) as u8)];
    for part in 0..cells / 8 {
        squares[8 * part..][..8].copy_from_slice(eight(part));
    }
    squares[cells / 8 * 8..].copy_from_slice(&eight(cells / 8)[..cells % 8]);
    if let Some(pass) = pass.first_mut() {
        *pass = mask >> cells & 1 == 1;
    }
}

#[inline(always)]
pub(crate) fn write_planes<const SIZE: usize>([first, second]: [u128; 2], planes: &mut [bool]) {
    const LOW_HALVES: u128 = u128::MAX / 0xff * 0x0f;
    let even = (first & LOW_HALVES | (second & LOW_HALVES) << 4).to_le_bytes();
    let odd = (first >> 4 & LOW_HALVES | second & !LOW_HALVES).to_le_bytes();
    let planes = &mut planes[..2 * SIZE * SIZE];
    for part in 0..SIZE * SIZE / 4 {
        let discs = if part % 2 == 0 { even[part / 2] } else { odd[part / 2] };
        planes[8 * part..][..8].copy_from_slice(&INTERLEAVED[usize::from(discs)]);
    }
}
