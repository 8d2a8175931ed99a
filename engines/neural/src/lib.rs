//! Othello players that search with a policy-and-value network.
