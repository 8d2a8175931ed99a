//! Many games under the user's control: where they start, whom they are played against, and when they restart.

mod opponent;
mod saved;

use std::{collections::BTreeMap, sync::Arc};

use flankbench_board::{Actions, Board, Color, Environment, Game, Turn};
use flankbench_games::{Conditions, Openings};
use flankbench_job::{Error, Result, Workers};
use flankbench_players::{Luck, LuckKey, PlayerSpec, Registry};
use opponent::Opponent;
pub use saved::SavedGames;
use serde::{Deserialize, Serialize};

use crate::{Positions, asking::Asked, positions::in_row};

/// A step of this many games writes 2 GB of arrays.
const MOST_GAMES: usize = 10_000_000;

/// How a [`VectorEnv`] plays.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct EnvSettings {
    /// How many games are under way.
    pub games: usize,
    /// The rules, the seed, the opponent's clock, and the openings from which each game draws its start.
    pub conditions: Conditions,
    /// Positions to draw from in place of the openings.
    pub starts: Option<Positions>,
    /// A player who answers each action within the same step. Without one, the caller plays both sides.
    pub opponent: Option<PlayerSpec>,
    /// The caller's colour against the opponent.
    pub seat: Seat,
    /// Whether a finished game stays for one step, which ignores its action. Otherwise it restarts at once.
    pub restart_next_step: bool,
    /// Whether an illegal action loses its game by the whole board. Otherwise it is an error.
    pub illegal_loses: bool,
}

impl EnvSettings {
    /// So many games of Othello from the start position, with no opponent.
    pub fn new(games: usize) -> Self {
        let mut conditions = Conditions::default();
        conditions.openings = "none".into();
        Self {
            games,
            conditions,
            starts: None,
            opponent: None,
            seat: Seat::Mover,
            restart_next_step: false,
            illegal_loses: false,
        }
    }
}

/// Which side the caller takes against an opponent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Seat {
    /// The side to move in each game's start.
    Mover,
    /// Always Black.
    Black,
    /// Always White.
    White,
    /// Drawn for each game.
    Random,
}

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Ending {
    /// Its last board. Against an opponent, the side to move is the caller's.
    pub board: Board,
    /// Black's margin, with empty squares to the winner.
    pub score: i32,
}

impl From<Board> for Ending {
    fn from(board: Board) -> Self {
        Self { board, score: board.score() }
    }
}

/// An [`Environment`] with chosen starts, an opponent and final boards. A clone goes on as the original would.
///
/// Against an opponent the caller is always to move, and its forced passes are made for it. It has to pass only
/// in a game that was over before its first turn, and that ends the game.
///
/// ```
/// use flankbench_arrays::{EnvSettings, VectorEnv};
/// use flankbench_job::Workers;
/// use flankbench_players::Registry;
///
/// let workers = Workers::default();
/// let mut settings = EnvSettings::new(1);
/// settings.opponent = Some("mobility:depth=2".parse()?);
/// let mut game = VectorEnv::new(settings, &Registry::built_in(), &workers)?;
/// let mut rewards = [0.0; 2];
/// while game.endings().is_empty() {
///     let actions = game.random_actions();
///     game.step(&actions, &mut rewards, &mut [false], &workers)?;
/// }
/// assert_eq!(rewards[0], game.endings()[&0].score.signum() as f32);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct VectorEnv {
    boards: Environment,
    starts: Arc<[Game]>,
    opponent: Option<Opponent>,
    restart_next_step: bool,
    illegal_loses: bool,
    endings: BTreeMap<usize, Ending>,
    seed: u64,
    /// The steps and resets since the seed was set. Each has its own random streams.
    calls: u64,
    /// Of [`random_actions`](Self::random_actions).
    luck: Luck,
}

impl VectorEnv {
    /// Prepares the opponent and starts every game.
    pub fn new(settings: EnvSettings, registry: &Registry, workers: &Workers) -> Result<Self> {
        let EnvSettings { games, conditions, starts, opponent, seat, restart_next_step, illegal_loses } =
            settings;
        if !(1..=MOST_GAMES).contains(&games) {
            return Err(Error::bad_input(format!("there must be 1 to {MOST_GAMES} games, not {games}")));
        }
        if opponent.is_none() && seat != Seat::Mover {
            return Err(Error::bad_input("a colour needs an opponent; without one, both sides are yours"));
        }
        let boards = Environment::new(conditions.rules(), games, workers.simd);
        let starts = match starts {
            Some(starts) if starts.is_empty() => return Err(Error::bad_input("there is no opening to draw")),
            Some(starts) => games_from(&starts, &boards)?.into(),
            None => {
                Openings::load(&conditions.openings, conditions.variant, &conditions.folder)?.games().into()
            }
        };
        let player = opponent.map(|spec| Asked::new(&spec, &conditions, registry, workers)).transpose()?;
        let games = || vec![(Game::new(conditions.variant), Color::Black); games];
        let mut environment = Self {
            boards,
            starts,
            opponent: player.map(|player| Opponent { player, seat, games: games() }),
            restart_next_step,
            illegal_loses,
            endings: BTreeMap::new(),
            seed: conditions.seed,
            calls: 0,
            luck: random_actions(conditions.seed),
        };
        environment.reset(None, None, workers)?;
        Ok(environment)
    }

    /// Where the games stand, and their arrays.
    pub fn boards(&self) -> &Environment {
        &self.boards
    }

    /// The games that the last step ended, by their indices.
    pub fn endings(&self) -> &BTreeMap<usize, Ending> {
        &self.endings
    }

    /// From the next reset on, all luck depends on this seed alone.
    pub fn reseed(&mut self, seed: u64) {
        self.seed = seed;
        self.calls = 0;
        self.luck = random_actions(seed);
    }

    /// Starts some `games` again, or all. They start from `positions`, which has one row or a row for each of
    /// them, or else from the openings. After an error nothing has changed.
    pub fn reset(
        &mut self,
        games: Option<&[usize]>,
        positions: Option<&Positions>,
        workers: &Workers,
    ) -> Result<()> {
        let count = self.boards.games();
        let games = games.map_or_else(|| (0..count).collect(), <[usize]>::to_vec);
        if let Some(game) = games.iter().find(|&&game| game >= count) {
            return Err(Error::bad_input(format!(
                "there is no game {game}; they go from 0 to {}",
                count - 1
            )));
        }
        if let Some(rows) = positions.map(Positions::len).filter(|&rows| rows != 1 && rows != games.len()) {
            let count = games.len();
            return Err(Error::bad_input(format!(
                "{count} games need as many positions, or one, not {rows}"
            )));
        }
        let given = positions.map(|positions| games_from(positions, &self.boards)).transpose()?;
        self.all_or_nothing(|this| {
            games.iter().for_each(|game| _ = this.endings.remove(game));
            this.restart(&games, given.as_deref(), workers)
        })
    }

    /// Takes one action in each game, as [`Environment::step`] does. After an error no game has moved.
    ///
    /// # Panics
    /// If `rewards` or `terminated` has another length.
    pub fn step<A: Copy + Into<i64>>(
        &mut self,
        actions: &[A],
        rewards: &mut [f32],
        terminated: &mut [bool],
        workers: &Workers,
    ) -> Result<()> {
        let count = self.boards.games();
        if actions.len() != count {
            return Err(Error::bad_input(format!(
                "{count} games need as many actions, not {}",
                actions.len()
            )));
        }
        self.all_or_nothing(|this| this.advance(actions, rewards, terminated, workers))
    }

    /// A legal action for each game, drawn uniformly.
    pub fn random_actions(&mut self) -> Vec<i32> {
        let mut draws = vec![0; self.boards.games()];
        self.luck.fill(&mut draws);
        self.actions_of(&draws)
    }

    fn actions_of(&self, draws: &[u32]) -> Vec<i32> {
        let mut actions = vec![0; draws.len()];
        self.boards.random_actions(draws, &mut actions);
        actions
    }

    /// Only an opponent can fail after something has changed.
    fn all_or_nothing(&mut self, change: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        let before = self.opponent.is_some().then(|| self.clone());
        let changed = change(self);
        match (&changed, before) {
            (Ok(()), _) => self.calls += 1,
            (Err(_), Some(before)) => *self = before,
            (Err(_), None) => {}
        }
        changed
    }

    fn advance<A: Copy + Into<i64>>(
        &mut self,
        actions: &[A],
        rewards: &mut [f32],
        terminated: &mut [bool],
        workers: &Workers,
    ) -> Result<()> {
        let waiting = Vec::from_iter(self.endings.keys().copied().filter(|_| self.restart_next_step));
        let forfeits = self.forfeits(actions);
        // These games take some legal action, whose outcome is then put aside.
        let idle = Vec::from_iter(waiting.iter().chain(forfeits.keys()).copied());
        let stepped = if idle.is_empty() {
            self.boards.step(actions, rewards, terminated)
        } else {
            let legal = self.actions_of(&vec![0; actions.len()]);
            let mut amended: Vec<i64> = actions.iter().map(|&action| action.into()).collect();
            idle.iter().for_each(|&game| amended[game] = legal[game].into());
            self.boards.step(&amended, rewards, terminated)
        };
        stepped.map_err(Error::bad_input)?;
        self.endings = self.boards.ended().iter().map(|&(game, board)| (game, board.into())).collect();
        if idle.is_empty() && self.is_plain() {
            return Ok(());
        }
        self.answer(actions, &idle, workers)?;
        self.endings.extend(forfeits);
        let rewards = rewards.as_chunks_mut().0;
        for &game in &waiting {
            self.endings.remove(&game);
            rewards[game] = [0.0; 2];
            terminated[game] = false;
        }
        for (&game, ending) in &self.endings {
            let reward = self.boards.rules().winner(ending.score).map_or(0, Color::sign);
            rewards[game] = [reward as f32, -reward as f32];
            terminated[game] = true;
        }
        if self.restart_next_step {
            self.endings.iter().for_each(|(&game, ending)| self.boards.set(game, &ending.board));
            return self.restart(&waiting, None, workers);
        }
        self.restart(&Vec::from_iter(self.endings.keys().copied()), None, workers)
    }

    /// Whether the boards restart by themselves as they should.
    fn is_plain(&self) -> bool {
        let is_usual = *self.starts == [Game::new(self.boards.rules().variant)];
        is_usual && self.opponent.is_none() && !self.restart_next_step
    }

    /// The games that an illegal action loses.
    fn forfeits<A: Copy + Into<i64>>(&self, actions: &[A]) -> BTreeMap<usize, Ending> {
        if !self.illegal_loses {
            return BTreeMap::new();
        }
        let illegal = (0..actions.len()).filter(|&game| !self.boards.is_legal(game, actions[game].into()));
        let ending = |board: Board| match board.turn() {
            Turn::Over => board.into(),
            _ => Ending { board, score: -board.to_move().sign() * board.variant().squares().len() as i32 },
        };
        illegal.map(|game| (game, ending(self.boards.board(game)))).collect()
    }

    /// Has any opponent answer the actions of the games that are not `idle`, and notes those that then are over.
    fn answer<A: Copy + Into<i64>>(
        &mut self,
        actions: &[A],
        idle: &[usize],
        workers: &Workers,
    ) -> Result<()> {
        let Some(opponent) = &mut self.opponent else { return Ok(()) };
        let squares = Actions::new(self.boards.rules().variant);
        let mut is_playing = vec![true; actions.len()];
        idle.iter().for_each(|&game| is_playing[game] = false);
        let playing = Vec::from_iter((0..actions.len()).filter(|&game| is_playing[game]));
        for &game in &playing {
            if let Some(square) = squares.square(actions[game].into() as u8) {
                opponent.games[game].0.play(square).map_err(Error::failed)?;
            }
        }
        opponent.play(&playing, |round| LuckKey::new(self.seed, "answers", &[self.calls, round]), workers)?;
        for game in playing {
            let board = opponent.board(game);
            self.boards.set(game, &board);
            if opponent.games[game].0.is_over() {
                self.endings.insert(game, board.into());
            }
        }
        Ok(())
    }

    fn restart(&mut self, games: &[usize], given: Option<&[Game]>, workers: &Workers) -> Result<()> {
        let mut luck = None;
        let mut below = |count: usize| {
            let new = || LuckKey::new(self.seed, "starts", &[]).stream(self.calls);
            if count > 1 { luck.get_or_insert_with(new).below(count as u32) as usize } else { 0 }
        };
        for (row, &game) in games.iter().enumerate() {
            let start = given
                .map_or_else(|| &self.starts[below(self.starts.len())], |given| &given[row % given.len()]);
            // A game has made any pass with which it begins, and a board that was given has not.
            let board = if start.moves().is_empty() { start.start() } else { start.board() };
            let Some(opponent) = &mut self.opponent else {
                self.boards.set(game, board);
                continue;
            };
            let color = match opponent.seat {
                Seat::Mover => board.to_move(),
                Seat::Black => Color::Black,
                Seat::White => Color::White,
                Seat::Random => [Color::Black, Color::White][below(2)],
            };
            opponent.games[game] = (start.clone(), color);
        }
        if let Some(opponent) = &mut self.opponent {
            opponent.play(
                games,
                |round| LuckKey::new(self.seed, "first moves", &[self.calls, round]),
                workers,
            )?;
            games.iter().for_each(|&game| self.boards.set(game, &opponent.board(game)));
        }
        Ok(())
    }
}

fn random_actions(seed: u64) -> Luck {
    Luck::new(seed, "environment")
}

fn games_from(positions: &Positions, boards: &Environment) -> Result<Vec<Game>> {
    let variant = boards.rules().variant;
    if positions.variant() != variant {
        return Err(Error::bad_input(format!(
            "the positions are of {}, not of {variant}",
            positions.variant()
        )));
    }
    let games = Vec::from_iter(positions.iter().map(Game::from_board));
    match games.iter().position(Game::is_over) {
        Some(row) => Err(in_row(row, "this game is already over, so it cannot be a start")),
        None => Ok(games),
    }
}
