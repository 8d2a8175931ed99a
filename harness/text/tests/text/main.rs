//! The crate as its callers see it.

mod reading;
mod tables;
mod writing;
