//! Turning boards on their side, into [`Cells`], and upright again.

use super::cells::Cells;
use crate::{
    Bits, Board,
    lanes::{MOST_LANES, Words},
};

/// The mover's discs, the opponent's and the legal moves of one board, each in `W` words.
#[derive(Clone, Copy)]
pub(super) struct Entry<const W: usize>([[u64; W]; 3]);

impl<const W: usize> Entry<W> {
    pub fn new(board: &Board) -> Self {
        let words = |bits: u128| std::array::from_fn(|word| (bits >> (64 * word)) as u64);
        Self([board.mover, board.opponent, board.moves().bits].map(words))
    }

    #[inline(always)]
    pub fn move_count(&self) -> usize {
        self.0[2].iter().map(|word| word.count_ones() as usize).sum()
    }
}

/// One word of each board of a batch. Board `n` is in lane `n % LANES` of row `n / LANES`.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Rows([u64; 64 * MOST_LANES]);

/// Room to turn each word of each set of a batch of entries.
pub(super) struct Turntable<const W: usize>(Box<[[Rows; W]; 3]>);

impl<const W: usize> Turntable<W> {
    pub fn new() -> Self {
        Self(Box::new([[Rows([0; 64 * MOST_LANES]); W]; 3]))
    }

    /// Makes up to `64 × LANES` entries the parents in `cells`, and returns those that have no move.
    #[inline(always)]
    pub fn load<V: Words>(&mut self, batch: &[Entry<W>], cells: &mut Cells<V>) -> V {
        for set in 0..3 {
            for (word, rows) in self.0[set].iter_mut().enumerate() {
                for (to, entry) in rows.0.iter_mut().zip(batch) {
                    *to = entry.0[set][word];
                }
                rows.0[batch.len()..64 * V::LANES].fill(0);
                rows.transpose::<V>();
            }
        }
        let (mut present, mut moving) = (V::splat(0), V::splat(0));
        for (square, cell) in cells.grid[..64 * W].iter_mut().enumerate() {
            let (word, at) = (square / 64, square % 64 * V::LANES);
            cell.mover = V::load(&self.0[0][word].0[at..]);
            cell.opponent = V::load(&self.0[1][word].0[at..]);
            cell.untried = V::load(&self.0[2][word].0[at..]);
            (present, moving) = (present.or(cell.mover).or(cell.opponent), moving.or(cell.untried));
        }
        present.without(moving)
    }

    /// Hands each of the `live` children in `cells` to `take`.
    #[inline(always)]
    pub fn unload<V: Words>(&mut self, cells: &Cells<V>, live: V, mut take: impl FnMut(Entry<W>)) {
        let sets = &mut *self.0;
        for (square, cell) in cells.grid[..64 * W].iter().enumerate() {
            let (word, at) = (square / 64, square % 64 * V::LANES);
            cell.child_mover.store(&mut sets[0][word].0[at..]);
            cell.child_opponent.store(&mut sets[1][word].0[at..]);
            cell.marks.store(&mut sets[2][word].0[at..]);
        }
        sets.as_flattened_mut().iter_mut().for_each(Rows::transpose::<V>);
        for (lane, rows) in live.to_array().into_iter().enumerate().take(V::LANES) {
            for at in rows.indices().map(|row| row as usize % 64 * V::LANES + lane) {
                take(Entry(std::array::from_fn(|set| std::array::from_fn(|word| sets[set][word].0[at]))));
            }
        }
    }
}

impl Rows {
    /// Exchanges rows and bits within each lane, by swapping ever smaller blocks.
    fn transpose<V: Words>(&mut self) {
        V::enter(
            #[inline(always)]
            || {
                for group in 0..8 {
                    self.swap_blocks::<V, 8>(group);
                }
                for group in 0..8 {
                    self.swap_blocks::<V, 1>(8 * group);
                }
            },
        );
    }

    /// Three of the six stages, on eight rows that stay in registers.
    #[inline(always)]
    fn swap_blocks<V: Words, const APART: usize>(&mut self, first: usize) {
        let mut rows = [V::splat(0); 8];
        for (number, row) in rows.iter_mut().enumerate() {
            *row = V::load(&self.0[(first + number * APART) * V::LANES..]);
        }
        for stage in 0..3 {
            let (distance, bits) = (1 << stage, (APART << stage) as u32);
            let low_halves = V::splat(u64::MAX / ((1 << bits) + 1));
            for pair in 0..4 {
                let upper = pair + pair / distance * distance;
                let change = rows[upper].shr(bits).xor(rows[upper + distance]).and(low_halves);
                rows[upper] = rows[upper].xor(change.shl(bits));
                rows[upper + distance] = rows[upper + distance].xor(change);
            }
        }
        for (number, row) in rows.iter().enumerate() {
            row.store(&mut self.0[(first + number * APART) * V::LANES..]);
        }
    }
}
