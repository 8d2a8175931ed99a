//! The command line, run as a user runs it.

mod basics;
mod files;
mod resuming;
mod runs;
mod shell;
