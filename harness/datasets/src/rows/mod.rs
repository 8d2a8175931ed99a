//! Games and positions as rows of fixed width, little-endian and without padding.

mod games;
mod positions;

pub(crate) use games::GameField;
pub(crate) use positions::PositionField;
