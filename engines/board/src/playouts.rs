//! Random games, one in each lane.

use crate::{
    Board, Simd, Square, Variant,
    flank::Plane,
    lanes::{self, Boards, LaneTask, Sets, Words},
};

const GAMES: usize = Playouts::GAMES;
/// The longest game on any board.
const MOST_MOVES: usize = 100;
/// In place of a move, once a game is over: the length of an empty set less one, in 64 or 128 bits.
const fn no_move(variant: Variant) -> u8 {
    if variant.is_wide() { 128 } else { 64 }
}

/// Plays a batch of random games to the end, from random numbers that the caller provides.
///
/// Where a game has `n` legal moves, its `k`th move is the one of rank `draw × n / 2³²` in square
/// order, `draw` being its `k`th number. A pass takes no number. So a game does not depend on the
/// instruction set or on the other games of its batch.
///
/// ```
/// use flankbench_board::{Board, Playouts, Simd, Variant};
///
/// let mut playouts = Playouts::new(Simd::best());
/// playouts.draws().fill([0; Playouts::GAMES]); // Always the first legal move.
/// playouts.play(&[Board::start(Variant::Othello)]);
/// assert_eq!(playouts.moves(0).next().unwrap().to_string(), "d3");
/// assert!(playouts.board(0).moves().is_empty());
/// ```
pub struct Playouts {
    simd: Simd,
    draws: [[u32; GAMES]; MOST_MOVES],
    moves: [[u8; GAMES]; MOST_MOVES],
    longest: usize,
    boards: [Board; GAMES],
}

impl Playouts {
    /// The games in a batch. Two AVX-512 vectors, so that one works while the other waits.
    pub const GAMES: usize = 16;

    /// Room for a batch.
    pub fn new(simd: Simd) -> Self {
        Self {
            simd,
            draws: [[0; GAMES]; MOST_MOVES],
            moves: [[0; GAMES]; MOST_MOVES],
            longest: 0,
            boards: [Board::start(Variant::Othello); GAMES],
        }
    }

    /// The random numbers, by move and then by game. Fill a row for each empty square.
    #[inline]
    pub fn draws(&mut self) -> &mut [[u32; Self::GAMES]] {
        &mut self.draws
    }

    /// Plays a game from each of `starts`.
    ///
    /// # Panics
    /// If there are more than [`GAMES`](Self::GAMES), or if their variants differ.
    pub fn play(&mut self, starts: &[Board]) {
        let Some(variant) = starts.first().map(Board::variant) else { return };
        assert!(starts.iter().all(|board| board.variant == variant), "a batch has one variant");
        self.boards[..starts.len()].copy_from_slice(starts);
        lanes::run(self.simd, variant, Batch { games: starts.len(), playouts: self });
    }

    /// The final board of a game of the last batch. Which side it names to move means nothing.
    #[inline]
    pub fn board(&self, game: usize) -> &Board {
        &self.boards[game]
    }

    /// The moves of a game of the last batch.
    #[inline]
    pub fn moves(&self, game: usize) -> impl Iterator<Item = Square> {
        let variant = self.boards[game].variant;
        let indices = self.moves[..self.longest].iter().map(move |row| row[game]);
        indices
            .take_while(move |&index| index != no_move(variant))
            .map(move |index| variant.square(index.into()))
    }
}

struct Batch<'a> {
    playouts: &'a mut Playouts,
    games: usize,
}

/// The games of a batch, word by word.
struct Table<const W: usize> {
    mover: [[u64; GAMES]; W],
    opponent: [[u64; GAMES]; W],
    /// How often each game has changed its mover.
    turns: [u64; GAMES],
}

impl LaneTask for Batch<'_> {
    type Output = ();

    fn run<V: Words, const W: usize>(self) {
        V::enter(
            #[inline(always)]
            || {
                let Playouts { draws, moves, longest, boards, .. } = self.playouts;
                let boards = &mut boards[..self.games];
                *longest = boards.iter().map(|board| board.empties().len() as usize).max().unwrap_or(0);
                let mut table = Table::<W>::new(boards);
                for (draws, moves) in draws.iter().zip(moves).take(*longest) {
                    let mut indices = [0; GAMES];
                    for at in (0..boards.len()).step_by(V::LANES) {
                        let draws = V::load_halves(&draws[at..]);
                        table.play_one_move(at, draws, boards[0].variant).store(&mut indices[at..]);
                    }
                    *moves = indices.map(|index| index as u8);
                }
                table.write_to(boards);
            },
        );
    }
}

impl<const W: usize> Table<W> {
    #[inline(always)]
    fn new(boards: &[Board]) -> Self {
        let mut table = Self { mover: [[0; GAMES]; W], opponent: [[0; GAMES]; W], turns: [0; GAMES] };
        for (game, board) in boards.iter().enumerate() {
            for word in 0..W {
                table.mover[word][game] = (board.mover >> (64 * word)) as u64;
                table.opponent[word][game] = (board.opponent >> (64 * word)) as u64;
            }
        }
        table
    }

    #[inline(always)]
    fn write_to(&self, boards: &mut [Board]) {
        for (game, board) in boards.iter_mut().enumerate() {
            let join = |words: &[[u64; GAMES]; W]| {
                words.iter().rev().fold(0, |high, word| high << 64 | u128::from(word[game]))
            };
            (board.mover, board.opponent) = (join(&self.mover), join(&self.opponent));
            board.to_move = if self.turns[game] % 2 == 1 { !board.to_move } else { board.to_move };
        }
    }

    /// Moves in the vector of games that begins `at`, and returns the indices played.
    #[inline(always)]
    fn play_one_move<V: Words>(&mut self, at: usize, draws: V, variant: Variant) -> V {
        let squares = Sets::everywhere(variant.squares().bits());
        let mut boards =
            Boards::<V, W> { mover: Sets::load(&self.mover, at), opponent: Sets::load(&self.opponent, at) };
        let mut turns = V::load(&self.turns[at..]).add(V::splat(1));
        let mut moves = boards.moves(squares);
        if variant == Variant::Reversi {
            let centre = Sets::everywhere(Variant::Reversi.centre()) & !(boards.mover | boards.opponent);
            moves = centre.if_empty(moves, centre);
        }
        if moves.any().zeros() != 0 {
            boards = boards.pass_where_forced(moves);
            turns = moves.any().if_zero(turns.add(V::splat(1)), turns);
            moves = moves.if_empty(boards.moves(squares), moves);
        }
        let placed = moves.nth(draws.mul_halves(moves.len()).shr(32));
        let next = boards.play(placed);
        next.mover.store(&mut self.mover, at);
        next.opponent.store(&mut self.opponent, at);
        turns.store(&mut self.turns[at..]);
        placed.carrying_sum(Sets::everywhere(u128::MAX)).len()
    }
}
