//! Finding games that are turned or mirrored copies of earlier ones.

use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};

use flankbench_board::{Board, Game, Square, Symmetry};

/// Remembers 128 bits of each game, so that a false match is out of the question among billions.
#[derive(Default)]
pub(crate) struct Seen(HashSet<[u64; 2]>);

impl Seen {
    /// Whether no earlier game had this start and these moves in any orientation.
    pub(crate) fn is_new_game(&mut self, game: &Game) -> bool {
        let start = game.start();
        let least = start.canonical();
        let image = |way: Symmetry| -> Vec<Square> {
            game.moves().iter().map(|&square| way.square(square, start.variant())).collect()
        };
        let ways = Symmetry::ALL.into_iter().filter(|&way| start.transformed(way) == least);
        self.insert((least, ways.map(image).min()))
    }

    /// Whether no earlier position was this one in any orientation.
    pub(crate) fn is_new_position(&mut self, board: &Board) -> bool {
        self.insert(board.canonical())
    }

    fn insert(&mut self, key: impl Hash) -> bool {
        self.0.insert([0_u8, 1].map(|half| {
            let mut hasher = DefaultHasher::new();
            (half, &key).hash(&mut hasher);
            hasher.finish()
        }))
    }
}
