//! Every kernel against a square-by-square oracle, and the rules against known games and counts.

mod environment;
mod kernels;
mod notation;
mod oracle;
mod perft;
mod rules;
