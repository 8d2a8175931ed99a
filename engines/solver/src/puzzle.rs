//! Problems with exactly one answer, found among random games.

use std::sync::atomic::{AtomicBool, Ordering};

use flankbench_board::{Board, Game, Rules, Square, Variant};

use crate::{Limits, Solver, Stopped, helpmate::Hunt};

/// A position with exactly one right answer.
///
/// It depends only on the request and on the numbers from `random`, which must return a number
/// below its argument, each as likely as any other.
///
/// ```
/// use std::sync::atomic::AtomicBool;
///
/// use flankbench_board::Variant;
/// use flankbench_solver::Puzzle;
///
/// let mut state = 1_u64;
/// let mut random = |below: u32| {
///     state = state.wrapping_mul(6364136223846793005).wrapping_add(1);
///     (state >> 33) as u32 % below
/// };
/// let puzzle = Puzzle::helpmate(Variant::Othello, 5, 4, &mut random, &AtomicBool::new(false))?;
/// assert_eq!((puzzle.game.moves().len(), puzzle.answer.len(), puzzle.score.abs()), (5, 4, 64));
/// # Ok::<(), flankbench_solver::PuzzleError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Puzzle {
    /// The game from the start. Its last board is the puzzle, and the side to move has a move.
    pub game: Game,
    /// The moves from there to the end, without passes: the helpmate, or the winning move followed
    /// by perfect play.
    pub answer: Vec<Square>,
    /// The score after the answer, from the side to move in the puzzle.
    pub score: i32,
}

/// Why there is no puzzle.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PuzzleError {
    /// No position can fit the request. The text says what would.
    #[error("{0}")]
    Impossible(String),
    /// The search gave up.
    #[error(
        "no puzzle of this kind turned up in {games} random games; \
         there may be none, so try other numbers of moves or empty squares"
    )]
    NotFound {
        /// How many games were tried.
        games: u32,
    },
    /// The flag was set.
    #[error("stopped before a puzzle was found")]
    Stopped,
}

/// The work after which the search for a puzzle gives up: a few seconds for a helpmate.
const HELPMATE_GAMES: u32 = 200_000;
const HELPMATE_NODES: u64 = 400_000_000;
const ENDGAME_GAMES: u32 = 2_000;

impl Puzzle {
    /// A position after `played` moves that exactly one sequence of `moves` more can end, and no
    /// shorter one.
    pub fn helpmate(
        variant: Variant,
        played: u32,
        moves: u32,
        random: &mut dyn FnMut(u32) -> u32,
        stop: &AtomicBool,
    ) -> Result<Self, PuzzleError> {
        let longest = Board::start(variant).empties().len();
        if moves == 0 || played.saturating_add(moves) > longest {
            return Err(PuzzleError::Impossible(format!(
                "a helpmate needs at least one move, and a game of {variant} has at most {longest} in all, \
                 so there is none in {moves} after {played}"
            )));
        }
        let (mut games, mut nodes_left) = (0, HELPMATE_NODES);
        while games < HELPMATE_GAMES && nodes_left > 0 {
            games += 1;
            let game = random_game(variant, played, random);
            let answer = only_helpmate(game.board(), moves, &mut nodes_left, stop);
            if stop.load(Ordering::Relaxed) {
                return Err(PuzzleError::Stopped);
            }
            if let Some(answer) = answer {
                return Ok(Self::new(game, answer));
            }
        }
        Err(PuzzleError::NotFound { games })
    }

    /// A position with `empties` empty squares and a choice of moves, of which exactly one wins.
    ///
    /// Expect the work of about ten solves.
    pub fn endgame(
        solver: &mut Solver,
        rules: Rules,
        empties: u32,
        random: &mut dyn FnMut(u32) -> u32,
        stop: &AtomicBool,
    ) -> Result<Self, PuzzleError> {
        let (variant, longest) = (rules.variant, Board::start(rules.variant).empties().len());
        if !(2..longest).contains(&empties) {
            return Err(PuzzleError::Impossible(format!(
                "an endgame puzzle of {variant} needs from 2 to {} empty squares, not {empties}",
                longest - 1
            )));
        }
        for _ in 0..ENDGAME_GAMES {
            let game = random_game(variant, longest - empties, random);
            let answer = only_win(solver, game.board(), rules, &Limits::NONE.stop(stop));
            if let Some(answer) = answer.map_err(|_| PuzzleError::Stopped)? {
                return Ok(Self::new(game, answer));
            }
        }
        Err(PuzzleError::NotFound { games: ENDGAME_GAMES })
    }

    fn new(game: Game, answer: Vec<Square>) -> Self {
        let mut finished = game.clone();
        answer.iter().for_each(|&square| finished.play(square).expect("the search plays legal moves"));
        Self { score: game.board().to_move().sign() * finished.board().score(), game, answer }
    }
}

/// The one way to end the game within `moves` moves, if there is just one and it takes them all.
fn only_helpmate(board: &Board, moves: u32, nodes_left: &mut u64, stop: &AtomicBool) -> Option<Vec<Square>> {
    let mut answer = None;
    for length in 0..=moves {
        let wanted = u64::from(length == moves);
        let mut found = Hunt::new(board, length, stop).at_most(*nodes_left, wanted).finish();
        *nodes_left = nodes_left.saturating_sub(found.nodes);
        if !found.complete || found.count != wanted {
            return None;
        }
        answer = found.solutions.pop();
    }
    answer
}

/// The perfect line, if the mover has a choice and just one move wins.
fn only_win(
    solver: &mut Solver,
    board: &Board,
    rules: Rules,
    limits: &Limits,
) -> Result<Option<Vec<Square>>, Stopped> {
    let least_win = if rules.winner(0) == Some(board.to_move()) { 0 } else { 2 };
    solver.inquire(board, limits, |inquiry| {
        if board.moves().len() < 2 || inquiry.moves_reaching(board, least_win)?.len() != 1 {
            return Ok(None);
        }
        let score = inquiry.score(board)?;
        inquiry.line(board, score).map(Some)
    })
}

/// A game of `moves` random moves, or fewer if it ends.
fn random_game(variant: Variant, moves: u32, random: &mut dyn FnMut(u32) -> u32) -> Game {
    let mut game = Game::new(variant);
    (0..moves).for_each(|_| play_at_random(&mut game, random));
    game
}

/// Plays one random move, unless the game is over.
pub(crate) fn play_at_random(game: &mut Game, random: &mut dyn FnMut(u32) -> u32) {
    let moves = game.legal_moves();
    if !moves.is_empty() {
        let square = moves.iter().nth((random(moves.len()) % moves.len()) as usize);
        game.play(square.expect("the rank is below the count")).expect("the move is legal");
    }
}
