//! Othello training data: self-play, shards, splits and their verification.
