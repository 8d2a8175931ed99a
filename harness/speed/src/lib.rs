//! The headline speeds of flankbench, and their history.
//!
//! A [`Bench`] measures [`Figure`]s, and a [`History`] keeps them in a CSV file and charts them. This
//! crate may depend on `arena`, `datasets`, `charts` and on what they do.

mod bench;
mod history;
mod work;

pub use bench::{Bench, Figure};
pub use history::History;
