//! The rules of Othello on six boards, with vector kernels, perft and random playouts.
