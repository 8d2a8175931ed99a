//! The rows of one shard, one after another.

use std::ops::Range;

use flankbench_job::Result;

/// Some consecutive rows of a shard.
#[derive(Clone, Debug)]
pub(super) struct Piece {
    pub set: usize,
    pub shard: usize,
    pub rows: Range<u64>,
    /// Whether the file that is read must have its checksum.
    pub checks: bool,
}

impl Piece {
    pub fn len(&self) -> u64 {
        self.rows.end - self.rows.start
    }

    pub fn total(pieces: &[Self]) -> u64 {
        pieces.iter().fold(0, |total, piece| total.saturating_add(piece.len()))
    }

    /// What falls within `rows` when the pieces are laid end to end.
    pub fn within(pieces: &[Self], rows: Range<u64>) -> Vec<Self> {
        let mut before = 0_u64;
        let cut = |piece: &Self| {
            let edge = |row: u64| piece.rows.start + row.saturating_sub(before).min(piece.len());
            let rows = edge(rows.start)..edge(rows.end);
            before = before.saturating_add(piece.len());
            (!rows.is_empty()).then_some(Self { rows, ..*piece })
        };
        pieces.iter().filter_map(cut).collect()
    }
}

/// Appends so many of its next rows to some bytes. It starts at the head of its shard.
pub(super) type Stream = Box<dyn FnMut(usize, &mut Vec<u8>) -> Result<()> + Send>;
