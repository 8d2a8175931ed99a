//! The runner, tried on a job that knows no Othello.

mod running;
mod squares;
