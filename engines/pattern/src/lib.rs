//! The learned pattern evaluator for Othello, and its weights.
