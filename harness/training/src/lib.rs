//! Fitting the pattern evaluator, generation by generation.
