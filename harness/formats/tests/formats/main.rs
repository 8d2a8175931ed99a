//! The crate as its callers see it.

mod bad_records;
mod converting;
mod corpus;
mod dialects;
mod figures;
mod mutations;
mod other_programs;
mod results;
mod round_trips;
mod samples;
mod saved_files;
mod wthor;
