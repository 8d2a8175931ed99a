//! 64 bits that stand for a position or a game in all eight of its orientations.

use flankbench_board::{Actions, Bits, Board, Color, Symmetry, Variant};
use flankbench_players::Luck;

use crate::entry::Entry;

/// One hash for each orientation.
type Hashes = [u64; 8];

/// Zobrist hashing that follows the changes from one board to the next, which are few within a game.
pub(crate) struct Fingerprints {
    variant: Variant,
    /// For each bit, the keys of its eight images.
    keys: [Hashes; 128],
    /// Black's and White's discs on the last board, and their hashes.
    last: [(u128, Hashes); 2],
    /// The indices of the symmetries that leave the start as it is.
    of_start: Vec<usize>,
}

impl Fingerprints {
    pub fn new(variant: Variant) -> Self {
        let mut luck = Luck::new(0, "fingerprints");
        let plain: [u64; 128] =
            std::array::from_fn(|_| u64::from(luck.draw()) << 32 | u64::from(luck.draw()));
        let bit = |square| variant.index(square).unwrap_or_default() as usize;
        let mut keys = [[0; 8]; 128];
        for square in variant.squares().iter() {
            keys[bit(square)] = Symmetry::ALL.map(|symmetry| plain[bit(symmetry.square(square, variant))]);
        }
        let start = Board::start(variant);
        let of_start = (0..8).filter(|&way| start.transformed(Symmetry::ALL[way]) == start).collect();
        Self { variant, keys, last: [(0, [0; 8]); 2], of_start }
    }

    /// Of the mover's and the opponent's discs, whichever colour the mover has.
    #[inline]
    pub fn position(&mut self, board: &Board) -> u64 {
        for (color, (last, hashes)) in [Color::Black, Color::White].into_iter().zip(&mut self.last) {
            let discs = board.discs(color).bits();
            for bit in (discs ^ *last).indices() {
                let keys = &self.keys[bit as usize % 128];
                *hashes = std::array::from_fn(|way| hashes[way] ^ keys[way]);
            }
            *last = discs;
        }
        let mover = &self.last[board.to_move() as usize].1;
        let opponent = &self.last[!board.to_move() as usize].1;
        mix((0..8).map(|way| mover[way] ^ opponent[way].rotate_left(29)).fold(u64::MAX, u64::min))
    }

    /// Of the moves. A game from an unusual start is taken as it stands.
    #[inline]
    pub fn game(&mut self, entry: &Entry, actions: &Actions) -> u64 {
        let moves = entry.moves.as_slice();
        let turned = |way| moves.iter().map(move |&action| actions.image(way, action));
        let (way, seed) = match entry.details().start {
            Some(start) => (0, self.position(&start.board(self.variant))),
            None => (self.of_start.iter().copied().min_by(|&a, &b| turned(a).cmp(turned(b))).unwrap_or(0), 0),
        };
        let mut bytes = [0; Actions::MOST_SQUARES.next_multiple_of(8)];
        bytes.iter_mut().zip(turned(way)).for_each(|(byte, action)| *byte = action);
        let words = bytes.as_chunks().0.iter().take(moves.len().div_ceil(8));
        words.fold(seed ^ mix(moves.len() as u64), |hash, &word| mix(hash ^ u64::from_le_bytes(word)))
    }
}

/// A bijection that spreads any set of numbers evenly.
#[inline]
fn mix(number: u64) -> u64 {
    let number = (number ^ number >> 32).wrapping_mul(0xd6e8_feb8_6659_fd93);
    let number = (number ^ number >> 32).wrapping_mul(0xd6e8_feb8_6659_fd93);
    number ^ number >> 32
}
