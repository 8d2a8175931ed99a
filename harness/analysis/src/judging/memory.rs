//! What has been found out about positions, so that one that comes again is not searched again.

use std::{
    collections::HashMap,
    sync::{Mutex, MutexGuard, PoisonError},
};

use flankbench_board::{Board, Square};

/// Each table is emptied when it has this many positions. They then take about 30 MB together.
const MOST_POSITIONS: usize = 200_000;

/// Shared by all threads. Every entry is a function of its board, so no result depends on what is here.
#[derive(Default)]
pub(super) struct Memory {
    /// Exact, for the side to move.
    pub scores: Table<i32>,
    pub opinions: Table<Opinion>,
}

/// The judge's move in a position, and the margin that it expects for the side to move. It has neither
/// if it ran out of time.
#[derive(Clone, Copy, Default)]
pub(super) struct Opinion {
    pub square: Option<Square>,
    pub discs: Option<f32>,
}

#[derive(Default)]
pub(super) struct Table<T>(Mutex<HashMap<Board, T>>);

impl<T: Copy> Table<T> {
    /// What is known of a board, or else what `find` gives.
    pub fn recall<E>(&self, board: &Board, find: impl FnOnce() -> Result<T, E>) -> Result<T, E> {
        if let Some(&known) = self.entries().get(board) {
            return Ok(known);
        }
        let found = find()?;
        let mut entries = self.entries();
        if entries.len() >= MOST_POSITIONS {
            entries.clear();
        }
        entries.insert(*board, found);
        Ok(found)
    }

    fn entries(&self) -> MutexGuard<'_, HashMap<Board, T>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
