//! The command line, run as a user runs it.

mod basics;
mod engines;
mod files;
mod regression;
mod resuming;
mod runs;
mod shell;
