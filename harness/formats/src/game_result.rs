//! A game as ratings see it.

use std::hash::{DefaultHasher, Hash, Hasher};

use flankbench_board::Board;
use flankbench_text::Place;

use crate::{End, Outcome, Record, canonical_name};

/// A game as ratings see it, or several that ended alike.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct GameResult {
    /// Black's name, as [`canonical_name`] gives it, and never empty.
    pub black: String,
    /// White's name, likewise.
    pub white: String,
    /// Who won, and by how much if that is known.
    pub outcome: Outcome,
    /// How many games it stands for. That is 1, except in a table of counts, whose games have no
    /// pair, end or moves.
    pub count: u64,
    /// The number of its pair within its file.
    pub pair: Option<u64>,
    /// How it ended, if the file says.
    pub end: Option<End>,
    /// Equal for games with the same moves, so that repeats can be found. Not to be stored: it may
    /// differ between builds.
    pub moves_hash: Option<u64>,
    /// Equal, in any file, for games whose openings lead to the same position, turned or mirrored or
    /// not, or have the same name. `None` if the file gives no opening, as for games from the usual
    /// start. Not to be stored either.
    pub opening_hash: Option<u64>,
    /// Where it was read.
    pub place: Place,
}

impl GameResult {
    pub(crate) fn from_record(record: Record) -> Option<Self> {
        let [black, white] = [&record.black, &record.white].map(|name| canonical_name(name));
        let outcome = record.outcome().filter(|_| !black.is_empty() && !white.is_empty())?;
        let has_moves = !record.game.moves().is_empty();
        Some(Self {
            black,
            white,
            outcome,
            count: 1,
            pair: record.pair,
            end: Some(record.end),
            moves_hash: has_moves.then(|| hash(record.game.to_string())),
            opening_hash: record.opening_hash(),
            place: record.place,
        })
    }
}

impl Record {
    /// What it has in common with all games from the same opening, if it names one.
    #[doc(hidden)]
    pub fn opening_hash(&self) -> Option<u64> {
        opening_hash(self.game.first_moves(self.opening).board())
            .or_else(|| opening_name_hash(&self.opening_name))
    }
}

pub(crate) fn opening_hash(board: &Board) -> Option<u64> {
    (*board != Board::start(board.variant())).then(|| hash(board.canonical()))
}

pub(crate) fn opening_name_hash(name: &str) -> Option<u64> {
    (!["", "?", "-"].contains(&name)).then(|| hash(canonical_name(name).to_lowercase()))
}

pub(crate) fn hash(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}
