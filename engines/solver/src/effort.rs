//! Estimates of how much work a request is.

use flankbench_board::{Board, Game, Turn, Variant};

/// Roughly how many nodes [`Solver::solve`](crate::Solver::solve) needs for a close game with so many
/// empty squares.
///
/// It can be out by a factor of ten or more, and a lopsided game takes far fewer. One thread
/// visits some millions a second.
///
/// ```
/// use flankbench_board::Variant;
/// use flankbench_solver::estimate_nodes;
///
/// assert!(estimate_nodes(Variant::Four, 12) < 1e6);
/// assert!(estimate_nodes(Variant::Othello, 60) > 1e18);
/// ```
pub fn estimate_nodes(variant: Variant, empties: u32) -> f64 {
    let growth: f64 = match variant.size() {
        ..=6 => 2.1,
        8 => 2.3,
        _ => 2.4,
    };
    // Multiplied out, because `powi` may round differently on another machine.
    (0..empties.min(100)).fold(0.1, |nodes, _| nodes * growth)
}

/// The size of table beyond which more would not help with `board`: a byte for each node. On FFO 41 to
/// 44, anything from 0.4 to 2.5 bytes gives the same nodes to within 0.2%.
pub(crate) fn table_bytes(board: &Board, most_nodes: Option<u64>) -> usize {
    let empties = if board.turn() == Turn::Over { 0 } else { board.empties().len() };
    estimate_nodes(board.variant(), empties).min(most_nodes.unwrap_or(u64::MAX) as f64) as usize
}

/// Roughly how many nodes [`helpmate`](crate::helpmate) visits, at some tens of millions a second.
///
/// It errs on the high side, because it counts a position each time that it arises.
///
/// ```
/// use flankbench_board::{Board, Variant};
/// use flankbench_solver::estimate_helpmate_nodes;
///
/// assert!(estimate_helpmate_nodes(&Board::start(Variant::Othello), 20) > 1e15);
/// ```
pub fn estimate_helpmate_nodes(board: &Board, moves: u32) -> f64 {
    const PROBES: u32 = 256;
    if moves > board.empties().len() {
        return 1.0;
    }
    // Knuth's method: along a random path, the product of the choices estimates the tree's width.
    let (mut nodes, mut state) = (0.0, 0_u64);
    for _ in 0..PROBES {
        let (mut game, mut width) = (Game::from_board(*board), 1.0);
        for _ in 0..moves {
            let choices = game.legal_moves().len();
            width *= f64::from(choices);
            nodes += width;
            state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
            crate::puzzle::play_at_random(&mut game, &mut |_| (state >> 33) as u32);
        }
    }
    1.0 + nodes / f64::from(PROBES)
}
