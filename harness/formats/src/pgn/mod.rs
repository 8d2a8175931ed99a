//! Othello PGN, as Edax and Cassio write it, and results as rating programs read them.

mod read;
mod split;
mod write;

pub(crate) use read::Games;
pub(crate) use split::starts_with_tag;
pub use write::ResultsPgn;
pub(crate) use write::write;

/// Our own tag, which says whose figure comes first in the result.
const FIRST_IS: &str = "FirstIs";

/// Our own tag, which lists the tags whose `?` is a name and does not mean "unknown".
const LITERAL: &str = "Literal";

/// The moves of an XOT opening.
const XOT_MOVES: usize = 8;
