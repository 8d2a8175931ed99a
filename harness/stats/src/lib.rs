//! Elo, ratings and sequential tests.
