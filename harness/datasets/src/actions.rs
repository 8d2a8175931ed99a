//! Moves as arrays number them: `size × row + column`, and then the pass.

use flankbench_board::{Square, Symmetry, Variant};

/// The most squares on any board.
pub(crate) const MOST_SQUARES: usize = 100;

/// The actions of one variant.
#[derive(Clone)]
pub(crate) struct Actions {
    variant: Variant,
    /// For each symmetry, where each action goes. The pass stays where it is.
    images: [[u8; 256]; 8],
}

impl Actions {
    pub fn new(variant: Variant) -> Self {
        let mut actions = Self { variant, images: [std::array::from_fn(|action| action as u8); 8] };
        for (way, symmetry) in Symmetry::ALL.into_iter().enumerate() {
            for square in variant.squares().iter() {
                actions.images[way][usize::from(actions.of(square))] =
                    actions.of(symmetry.square(square, variant));
            }
        }
        actions
    }

    /// The number of cells in the grid, which is also the action of a pass.
    #[inline]
    pub fn cells(&self) -> usize {
        self.variant.size().pow(2) as usize
    }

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

    /// The legal actions, given the bits of the legal moves: with none, the pass.
    #[inline]
    pub fn legal(&self, moves: u128) -> u128 {
        if moves == 0 { 1 << self.cells() } else { self.mask(moves) }
    }

    /// The bits of a board, numbered as actions.
    #[inline]
    pub fn mask(&self, bits: u128) -> u128 {
        let size = self.variant.size();
        if size >= 8 {
            return bits;
        }
        // A small board sits at the top left of a board of eight columns.
        (0..size).fold(0, |mask, row| mask | (bits >> (8 * row) & 0xff) << (size * row))
    }
}
