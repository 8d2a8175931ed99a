//! The parts of each board that the search cares about, as bits.

use std::sync::LazyLock;

use flankbench_board::{Board, Square, Variant};

pub(crate) struct Geometry {
    /// The squares that are played without flanking while they are empty: Reversi's centre.
    pub free: u128,
    /// The squares that end a line along each axis: row, rising diagonal, column, falling diagonal.
    pub rims: [u128; 4],
    /// The squares that end all four of their lines, and so are never flipped.
    pub corners: u128,
    /// The other squares on the rim.
    pub edges: u128,
    /// The four quarters of the board.
    pub quarters: [u128; 4],
    /// The quarter in which each square lies.
    pub quarter_of: [u128; 128],
}

impl Geometry {
    #[inline]
    pub fn of(variant: Variant) -> &'static Self {
        static ALL: LazyLock<Vec<Geometry>> =
            LazyLock::new(|| Variant::ALL.iter().map(|&variant| Geometry::new(variant)).collect());
        &ALL[Variant::ALL.iter().take_while(|&&other| other != variant).count()]
    }

    fn new(variant: Variant) -> Self {
        let those = |test: &dyn Fn(Square) -> bool| -> u128 {
            let squares = variant.squares().iter().filter(|&square| test(square));
            squares.filter_map(|square| variant.index(square)).map(|index| 1 << index).sum()
        };
        let has_neighbour = |square: Square, columns: i32, rows: i32| {
            Square::new(square.column().wrapping_add_signed(columns), square.row().wrapping_add_signed(rows))
                .is_some_and(|next| variant.squares().contains(next))
        };
        let rims = [(1, 0), (-1, 1), (0, 1), (1, 1)].map(|(columns, rows)| {
            those(&|square| !has_neighbour(square, columns, rows) || !has_neighbour(square, -columns, -rows))
        });
        let corners = rims[0] & rims[1] & rims[2] & rims[3];

        let half = variant.size() / 2;
        let quarters = [0, 1, 2, 3]
            .map(|quarter| those(&|square| square.row() / half * 2 + square.column() / half == quarter));
        let quarter_of =
            std::array::from_fn(|index| quarters.iter().filter(|&&bits| bits >> index & 1 == 1).sum());

        let free = if variant == Variant::Reversi { Board::start(variant).moves().bits() } else { 0 };
        Self { free, rims, corners, edges: (rims[0] | rims[2]) & !corners, quarters, quarter_of }
    }
}
