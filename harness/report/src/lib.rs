//! Charts, pages and summaries of Othello runs and ratings.
