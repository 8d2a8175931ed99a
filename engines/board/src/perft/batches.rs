//! Perft in batches of positions, one in each bit of a vector.
//!
//! In each round, every position of a batch plays its next move. So that none of them idles, positions
//! wait in bins by their depth and their number of moves until a bin holds a whole batch. A position
//! with no move plays none, which is a pass; a finished game passes down to the last ply, as one leaf.

use super::{
    Convention,
    cells::Cells,
    turntable::{Entry, Turntable},
};
use crate::{
    Board,
    lanes::{LaneTask, Words},
};

pub(super) struct Count<'a> {
    /// Boards of one variant on which every move must flank. None is empty.
    pub boards: &'a [Board],
    /// At least 2.
    pub depth: u32,
    pub convention: Convention,
}

/// The positions that wait at one depth, by their number of moves.
#[derive(Clone, Default)]
struct Bins<const W: usize>(Vec<Vec<Entry<W>>>);

impl<const W: usize> Bins<W> {
    #[inline(always)]
    fn push(&mut self, entry: Entry<W>) {
        let moves = entry.move_count();
        match self.0.get_mut(moves) {
            Some(bin) if bin.len() < bin.capacity() => bin.push(entry),
            _ => self.grow_and_push(entry),
        }
    }

    #[cold]
    fn grow_and_push(&mut self, entry: Entry<W>) {
        self.0.resize(self.0.len().max(entry.move_count() + 1), Vec::new());
        self.0[entry.move_count()].push(entry);
    }
}

struct Counter<V, const W: usize> {
    cells: Cells<V>,
    turntable: Turntable<W>,
    convention: Convention,
    leaves: u64,
}

impl LaneTask for Count<'_> {
    type Output = u64;

    fn run<V: Words, const W: usize>(self) -> u64 {
        let Self { boards, depth, convention } = self;
        let (cells, turntable) = (Cells::<V>::new(boards[0].variant), Turntable::new());
        let mut counter = Counter { cells, turntable, convention, leaves: 0 };
        let mut depths = vec![Bins::<W>::default(); depth as usize - 1];
        for &board in boards {
            let passes = convention == Convention::FreePass && board.moves().is_empty();
            depths[0].push(Entry::new(&if passes { board.pass() } else { board }));
        }
        let mut left = &mut depths[..];
        while let [bins, deeper @ ..] = left {
            for batch in std::mem::take(bins).0.concat().chunks(Counter::<V, W>::BATCH) {
                counter.expand(batch, deeper);
            }
            left = deeper;
        }
        counter.leaves
    }
}

impl<V: Words, const W: usize> Counter<V, W> {
    const BATCH: usize = 64 * V::LANES;

    /// Plays every move of a batch, whose last entry has the most, and goes on with the bins that fill.
    fn expand(&mut self, batch: &[Entry<W>], deeper: &mut [Bins<W>]) {
        V::enter(
            #[inline(always)]
            || {
                let mut passing = self.turntable.load(batch, &mut self.cells);
                for _ in 0..batch.last().map_or(0, |entry| entry.move_count().max(1)) {
                    let live = self.cells.play_next().or(passing);
                    self.finish_round(live, deeper.first_mut());
                    passing = V::splat(0);
                }
            },
        );
        let [bins, deeper @ ..] = deeper else { return };
        for bin in &mut bins.0 {
            while let Some(rest) = bin.len().checked_sub(Self::BATCH) {
                self.expand(&bin[rest..], deeper);
                bin.truncate(rest);
            }
        }
    }

    /// Puts the `live` children into bins or, at the last ply but one, counts their moves.
    #[inline(always)]
    fn finish_round(&mut self, live: V, bins: Option<&mut Bins<W>>) {
        let mut replies = self.cells.replies(live);
        let mut stuck = live.without(replies.able);
        let is_any_stuck = stuck.zeros() != V::ALL_LANES;
        if is_any_stuck && self.convention == Convention::FreePass {
            self.cells.pass(stuck);
            replies = self.cells.replies(live);
            stuck = live.without(replies.able);
        }
        if let Some(bins) = bins {
            return self.turntable.unload(
                &self.cells,
                live,
                #[inline(always)]
                |child| bins.push(child),
            );
        }
        if is_any_stuck && self.convention == Convention::Edax {
            self.cells.pass(stuck);
            stuck = self.cells.replies(stuck).able;
        }
        self.leaves += replies.sums.add(stuck.count_ones()).to_array().iter().sum::<u64>();
    }
}
