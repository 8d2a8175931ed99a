//! Baselines, tuning and the ladder: following one Othello engine over time.
