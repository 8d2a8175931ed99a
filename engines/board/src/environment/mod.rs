//! Many games stepped together, for reinforcement learning.

mod arrays;
mod block;

use arrays::write;
use block::{Advance, Block};

use crate::{
    Bits, Board, Rules, Simd, Square,
    actions::sized,
    lanes::{self, MOST_LANES},
};

/// Many games that each take one action a step, and start again when they end.
///
/// The arrays are those of pgx. With `n` games on a board of `size` rows, action
/// `size × row + column` plays a square, and action `size²` passes, which is legal only when it is
/// forced. Player 0 is Black. A game ends as soon as neither side can move.
///
/// ```
/// use flankbench_board::{Environment, Rules, Simd};
///
/// let mut games = Environment::new(Rules::default(), 2, Simd::best());
/// let (mut rewards, mut terminated) = ([0.0; 2 * 2], [false; 2]);
/// games.step(&[19, 37], &mut rewards, &mut terminated)?;
///
/// let (mut observations, mut legal, mut players) = ([false; 2 * 128], [false; 2 * 65], [0; 2]);
/// games.observe(&mut observations, &mut legal, &mut players);
/// assert_eq!(players, [1, 1]);
/// assert_eq!(legal.iter().filter(|&&legal| legal).count(), 2 * 3);
/// # Ok::<(), flankbench_board::IllegalAction>(())
/// ```
#[derive(Clone)]
pub struct Environment {
    rules: Rules,
    simd: Simd,
    games: usize,
    blocks: Vec<Block>,
    /// The square of each action but the pass, as a set. It is empty where the board has none.
    squares: Vec<u128>,
    ended: Vec<(usize, Board)>,
}

/// An action that the rules do not allow. The message names the game and lists those that they do.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct IllegalAction(String);

impl Environment {
    /// That many games, each before its first move.
    pub fn new(rules: Rules, games: usize, simd: Simd) -> Self {
        let (variant, size) = (rules.variant, rules.variant.size());
        let bit = |action| variant.index(Square::at(action % size, action / size)).map_or(0, u128::bit);
        let blocks = vec![Block::new(variant); games.div_ceil(MOST_LANES)];
        Self { rules, simd, games, blocks, squares: (0..size * size).map(bit).collect(), ended: Vec::new() }
    }

    /// The rules.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// The number of games.
    pub fn games(&self) -> usize {
        self.games
    }

    /// The number of actions: one for each cell of the grid, and the pass.
    pub fn actions(&self) -> usize {
        self.squares.len() + 1
    }

    /// The board of one game, whose side to move may have to pass.
    ///
    /// # Panics
    /// If there is no such game.
    pub fn board(&self, game: usize) -> Board {
        assert!(game < self.games, "there are only {} games", self.games);
        self.blocks[game / MOST_LANES].board(game % MOST_LANES, self.rules.variant)
    }

    /// Puts a board in place of one game. If the board is finished, a pass ends that game.
    ///
    /// # Panics
    /// If there is no such game, or the board is of another variant.
    pub fn set(&mut self, game: usize, board: &Board) {
        assert!(game < self.games, "there are only {} games", self.games);
        assert_eq!(board.variant(), self.rules.variant);
        self.blocks[game / MOST_LANES].set(game % MOST_LANES, board);
    }

    /// The games that the last step ended, in order, each with its final board.
    pub fn ended(&self) -> &[(usize, Board)] {
        &self.ended
    }

    /// Whether the next step may take this action in this game.
    ///
    /// # Panics
    /// If there is no such game.
    #[inline]
    pub fn is_legal(&self, game: usize, action: i64) -> bool {
        assert!(game < self.games, "there are only {} games", self.games);
        self.placed(game, action).is_some()
    }

    /// Starts every game again.
    pub fn reset(&mut self) {
        self.ended.clear();
        self.blocks.fill(Block::new(self.rules.variant));
    }

    /// Takes one action in each game, or none at all if one is illegal.
    ///
    /// `rewards` is `[n][2]`, Black's and White's: 1 and -1 for a game that is won with this step, and
    /// otherwise 0. `terminated` is `[n]`. A game that ends is replaced by a new one at once.
    ///
    /// # Panics
    /// If a slice has another length.
    pub fn step<A: Copy + Into<i64>>(
        &mut self,
        actions: &[A],
        rewards: &mut [f32],
        terminated: &mut [bool],
    ) -> Result<(), IllegalAction> {
        assert_eq!([actions.len(), rewards.len(), terminated.len()], [1, 2, 1].map(|each| each * self.games));
        for (game, &action) in actions.iter().enumerate() {
            let placed = self.placed(game, action.into()).ok_or_else(|| self.refuse(game, action.into()))?;
            self.blocks[game / MOST_LANES].place(game % MOST_LANES, placed);
        }
        rewards.fill(0.0);
        terminated.fill(false);
        self.ended.clear();
        let (rules, blocks, rewards) = (self.rules, &mut self.blocks[..], rewards.as_chunks_mut().0);
        lanes::run(
            self.simd,
            rules.variant,
            Advance { rules, blocks, rewards, terminated, ended: &mut self.ended },
        );
        Ok(())
    }

    /// Writes where the games stand. `observations` is `[n][row][column][2]`, the mover's discs and
    /// then the opponent's; `legal` is `[n][actions]`; `players` is `[n]`, the player to move.
    ///
    /// # Panics
    /// If a slice has another length.
    pub fn observe(&self, observations: &mut [bool], legal: &mut [bool], players: &mut [i32]) {
        let lengths = [2 * self.squares.len(), self.actions(), 1].map(|each| each * self.games);
        assert_eq!([observations.len(), legal.len(), players.len()], lengths);
        sized!(self.rules.variant, write(&self.blocks, observations, legal, players));
    }

    /// Writes a legal action for each game: of `k` legal actions, the one of rank `draw × k / 2³²`.
    ///
    /// # Panics
    /// Unless both slices have an item for each game.
    pub fn random_actions(&self, draws: &[u32], actions: &mut [i32]) {
        assert_eq!([draws.len(), actions.len()], [self.games; 2]);
        let (variant, blocks) = (self.rules.variant, &self.blocks[..]);
        self.simd.run(variant, arrays::RandomActions { variant, blocks, draws, actions });
    }

    /// The disc that an action places, if it is legal; none for a pass.
    #[inline]
    fn placed(&self, game: usize, action: i64) -> Option<u128> {
        let moves = self.blocks[game / MOST_LANES].moves(game % MOST_LANES);
        match self.squares.get(usize::try_from(action).ok()?) {
            Some(&square) => (square & moves != 0).then_some(square),
            None => (action == self.squares.len() as i64 && moves == 0).then_some(0),
        }
    }

    #[cold]
    fn refuse(&self, game: usize, action: i64) -> IllegalAction {
        let legal = (0..self.actions() as i64).filter(|&action| self.placed(game, action).is_some());
        let legal = legal.map(|action| action.to_string()).collect::<Vec<_>>().join(", ");
        IllegalAction(format!("game {game}: action {action} is not legal; legal actions are {legal}"))
    }
}
