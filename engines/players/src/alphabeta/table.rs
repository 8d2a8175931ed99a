//! The transposition table.

use flankbench_board::{Kernel, Position};

use crate::{Fault, Value};

/// What a search found out about a position.
#[derive(Clone, Copy, Default)]
pub(super) struct Entry {
    value: Value,
    index: u8,
    depth: u8,
    at_least: bool,
    at_most: bool,
}

impl Entry {
    #[inline(always)]
    pub fn new(value: Value, index: u32, depth: u32, alpha: Value, beta: Value) -> Self {
        Self { value, index: index as u8, depth: depth as u8, at_least: value > alpha, at_most: value < beta }
    }

    /// The best move.
    #[inline(always)]
    pub fn index(self) -> u32 {
        self.index.into()
    }

    /// The answer to a search, if this is one. A deeper value would be better, but is not taken:
    /// the result would then depend on what happened to be in the table.
    #[inline(always)]
    pub fn settles(self, depth: u32, alpha: Value, beta: Value) -> Option<Value> {
        let known = (self.at_least || self.value <= alpha) && (self.at_most || self.value >= beta);
        (known && u32::from(self.depth) == depth).then_some(self.value)
    }
}

/// Where a position belongs, and the key that it has there.
#[derive(Clone, Copy)]
pub(super) struct Slot {
    at: usize,
    key: u64,
}

/// The newest entry always replaces the old, so an entry of an earlier game is as good as none.
#[derive(Default)]
pub(super) struct Table {
    entries: Vec<(u64, Entry)>,
    /// Part of every key, so that forgetting takes no time.
    game: u64,
}

impl Table {
    /// Takes the memory, unless it has already.
    #[inline]
    pub fn reserve(&mut self, bytes: usize) -> Result<(), Fault> {
        let len = (bytes / size_of::<(u64, Entry)>()).max(1);
        if self.entries.len() < len {
            let no_room = |_| Fault::Broken(format!("there is no memory for a table of {} MB", bytes >> 20));
            self.entries.try_reserve_exact(len).map_err(no_room)?;
            self.entries.resize(len, Default::default());
        }
        Ok(())
    }

    pub fn forget(&mut self) {
        self.game += 1;
    }

    #[inline(always)]
    pub fn slot<K: Kernel>(&self, position: &Position<K>) -> Slot {
        let fold = |hash: u64, word: u64| {
            let product = u128::from(hash ^ word) * 0x9e37_79b9_7f4a_7c15;
            product as u64 ^ (product >> 64) as u64
        };
        // Under the half-disc rule, the same discs have another value with the colours swapped.
        let mut hash = 0x243f_6a88_85a3_08d3 << position.to_move() as u32;
        for discs in [position.mover().into(), position.opponent().into()] {
            let discs: u128 = discs;
            hash = fold(hash, discs as u64);
            if size_of::<K::Bits>() > 8 {
                hash = fold(hash, (discs >> 64) as u64);
            }
        }
        let at = (u128::from(fold(hash, 0)) * self.entries.len() as u128) >> 64;
        Slot { at: at as usize, key: hash.wrapping_add(self.game) }
    }

    #[inline(always)]
    pub fn get(&self, slot: Slot) -> Option<Entry> {
        let (key, entry) = self.entries[slot.at];
        (key == slot.key).then_some(entry)
    }

    #[inline(always)]
    pub fn put(&mut self, slot: Slot, entry: Entry) {
        self.entries[slot.at] = (slot.key, entry);
    }
}
