//! Helpmates, in which both sides work together to end the game, and the shortest games.

use std::{
    collections::HashSet,
    ops::ControlFlow,
    sync::atomic::{AtomicBool, Ordering},
};

use flankbench_board::{Bits, Board, Kernel, KernelTask, Position, Simd, Square, Turn, Variant};

/// The ways to end a game in a given number of moves.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Helpmates {
    /// How many were found.
    pub count: u64,
    /// The first [`KEPT`](Self::KEPT) of them, without passes, in the order of their squares.
    pub solutions: Vec<Vec<Square>>,
    /// Whether the search ran to its end. If it was stopped, there may be more.
    pub complete: bool,
    /// The positions visited.
    pub nodes: u64,
}

impl Helpmates {
    /// The most solutions that are kept in memory. Any more are only counted.
    pub const KEPT: usize = 100_000;
}

/// Every sequence of exactly `moves` moves that ends the game. A pass is not a move.
///
/// It returns what it has as soon as `stop` is set.
/// [`estimate_helpmate_nodes`](crate::estimate_helpmate_nodes) tells whether it would ever finish.
///
/// ```
/// use std::sync::atomic::AtomicBool;
///
/// use flankbench_board::{Game, Variant};
///
/// let game = Game::parse("d3c3b3d2e1d6d7e3", Variant::Othello)?;
/// let found = flankbench_solver::helpmate(game.board(), 1, &AtomicBool::new(false));
/// assert_eq!(found.solutions, [["f4".parse()?]]);
/// # Ok::<(), flankbench_board::NotationError>(())
/// ```
pub fn helpmate(board: &Board, moves: u32, stop: &AtomicBool) -> Helpmates {
    Hunt::new(board, moves, stop).finish()
}

/// The shortest finished games of a variant.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Shortest {
    /// The number of moves in each.
    pub length: u32,
    /// All of them, without passes, in the order of their squares.
    pub games: Vec<Vec<Square>>,
}

/// Every shortest finished game of `variant`.
///
/// ```
/// let shortest = flankbench_solver::shortest(flankbench_board::Variant::Four);
/// assert_eq!((shortest.length, shortest.games.len()), (6, 4));
/// ```
pub fn shortest(variant: Variant) -> Shortest {
    let (start, never) = (Board::start(variant), AtomicBool::new(false));
    (1..)
        .map(|length| Shortest { length, games: helpmate(&start, length, &never).solutions })
        .find(|shortest| !shortest.games.is_empty())
        .expect("every game ends")
}

/// A walk through every sequence of moves.
pub(crate) struct Hunt<'a> {
    board: &'a Board,
    moves: u32,
    stop: &'a AtomicBool,
    most_nodes: u64,
    most_solutions: u64,
    path: Vec<u32>,
    /// Canonical boards with no solution. The discs on a board tell how many moves it had left.
    barren: HashSet<Board>,
    found: Helpmates,
}

/// With fewer moves left, a position is quicker to search again than to look up.
const REMEMBER_FROM: u32 = 4;

/// At 49 bytes a place, this keeps the set within 26 MB.
const MOST_REMEMBERED: usize = 450_000;

impl<'a> Hunt<'a> {
    pub fn new(board: &'a Board, moves: u32, stop: &'a AtomicBool) -> Self {
        let found = Helpmates { count: 0, solutions: Vec::new(), complete: true, nodes: 0 };
        let (path, barren) = Default::default();
        Self { board, moves, stop, most_nodes: u64::MAX, most_solutions: u64::MAX, path, barren, found }
    }

    /// Gives up once it has more nodes or solutions than these.
    pub fn at_most(self, most_nodes: u64, most_solutions: u64) -> Self {
        Self { most_nodes, most_solutions, ..self }
    }

    pub fn finish(self) -> Helpmates {
        if self.moves > self.board.empties().len() {
            return self.found;
        }
        Simd::best().run(self.board.variant(), self)
    }

    fn visit<K: Kernel>(&mut self, position: Position<K>, left: u32) -> ControlFlow<()> {
        if self.stop.load(Ordering::Relaxed)
            || self.found.nodes > self.most_nodes
            || self.found.count > self.most_solutions
        {
            return ControlFlow::Break(());
        }
        let canonical = (left >= REMEMBER_FROM).then(|| position.board().canonical());
        if canonical.is_some_and(|board| self.barren.contains(&board)) {
            return ControlFlow::Continue(());
        }
        let before = self.found.count;
        position.kernel().enter(
            #[inline(always)]
            || self.expand(position, left),
        )?;
        if self.found.count == before && self.barren.len() < MOST_REMEMBERED {
            self.barren.extend(canonical);
        }
        ControlFlow::Continue(())
    }

    #[inline(always)]
    fn expand<K: Kernel>(&mut self, position: Position<K>, left: u32) -> ControlFlow<()> {
        let position = if position.moves().is_empty() { position.pass() } else { position };
        for index in position.moves().indices() {
            let next = position.play(index);
            self.found.nodes += 1;
            self.path.push(index);
            if left > 1 {
                self.visit(next, left - 1)?;
            } else if next.turn() == Turn::Over {
                self.record();
            }
            self.path.pop();
        }
        ControlFlow::Continue(())
    }

    fn record(&mut self) {
        self.found.count += 1;
        if self.found.solutions.len() < Helpmates::KEPT {
            let variant = self.board.variant();
            self.found.solutions.push(self.path.iter().map(|&index| variant.square(index)).collect());
        }
    }
}

impl KernelTask for Hunt<'_> {
    type Output = Helpmates;

    fn run<K: Kernel>(mut self, kernel: K) -> Helpmates {
        if self.moves > 0 {
            self.found.complete = self.visit(Position::new(kernel, self.board), self.moves).is_continue();
        } else if self.board.turn() == Turn::Over {
            self.record();
        }
        self.found
    }
}
