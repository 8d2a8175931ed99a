//! The solver, helpmates and puzzles, each against something independent.

mod exact;
mod oracle;
