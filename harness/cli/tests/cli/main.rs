//! The command line, run as a user runs it.

mod analysis;
mod basics;
mod data;
mod engines;
mod files;
mod learning;
mod minimax;
mod puzzles;
mod regression;
mod resuming;
mod runs;
mod shell;
mod solving;
