//! Othello games and players measured against perfect play.
