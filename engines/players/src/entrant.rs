use std::{fmt, path::PathBuf, sync::Arc};

use crate::{
    BatchPlayer, Fault, Player, PlayerSpec, TimeLeft,
    batch::{Alone, Copies},
};

pub(crate) type Start<P> = Arc<dyn Fn() -> Result<Box<P>, Fault> + Send + Sync>;

/// Starts players of one spec. What they share, such as weights, is loaded before it is made.
#[derive(Clone)]
pub struct Factory {
    start: Start<dyn Player>,
    start_batch: Start<dyn BatchPlayer>,
    is_batched: bool,
    outside: bool,
    absent: bool,
    games_at_once: usize,
}

impl Factory {
    /// For players whose moves depend on nothing but the game and their luck.
    pub fn new(start: impl Fn() -> Result<Box<dyn Player>, Fault> + Send + Sync + 'static) -> Self {
        let start: Start<dyn Player> = Arc::new(start);
        let copy = start.clone();
        let start_batch: Start<dyn BatchPlayer> = Arc::new(move || Ok(Box::new(Copies::new(copy.clone()))));
        Self { start, start_batch, is_batched: false, outside: false, absent: false, games_at_once: 1 }
    }

    /// For players that work on `games` games together, all on one thread.
    #[doc(hidden)]
    pub fn batched(
        games: usize,
        start: impl Fn() -> Box<dyn BatchPlayer> + Clone + Send + Sync + 'static,
    ) -> Self {
        let alone = start.clone();
        let factory = Self::new(move || Ok(Box::new(Alone(alone())))).with_games_at_once(games);
        Self { start_batch: Arc::new(move || Ok(start())), is_batched: true, ..factory }
    }

    /// For players that flankbench does not control, so that their games may not repeat.
    pub fn outside(start: impl Fn() -> Result<Box<dyn Player>, Fault> + Send + Sync + 'static) -> Self {
        Self { outside: true, ..Self::new(start) }
    }

    /// For players that work on many games together, and so want that many under way for each core.
    #[must_use]
    pub fn with_games_at_once(self, games: usize) -> Self {
        Self { games_at_once: games.max(1), ..self }
    }

    /// A factory that puts each player inside another.
    pub(crate) fn map(
        self,
        wrap: impl Fn(Box<dyn Player>) -> Box<dyn Player> + Send + Sync + 'static,
    ) -> Self {
        let start = self.start;
        Self { start: Arc::new(move || start().map(&wrap)), ..self }
    }

    /// The same for the player of many games.
    pub(crate) fn map_batch(
        self,
        wrap: impl Fn(Box<dyn BatchPlayer>) -> Box<dyn BatchPlayer> + Send + Sync + 'static,
    ) -> Self {
        let start = self.start_batch;
        Self { start_batch: Arc::new(move || start().map(&wrap)), ..self }
    }
}

/// A checked spec, ready to play. Cloning it is cheap.
#[derive(Clone)]
pub struct Entrant {
    pub(crate) spec: PlayerSpec,
    pub(crate) factory: Factory,
    pub(crate) files: Vec<PathBuf>,
    pub(crate) time: Option<TimeLeft>,
}

impl Entrant {
    /// Holds the place of a player who has results and plays no more. It does not start.
    #[doc(hidden)]
    pub fn absent(spec: PlayerSpec) -> Self {
        let factory = Factory::new(|| Err(Fault::Broken("it has retired".into())));
        Self { spec, factory: Factory { absent: true, ..factory }, files: Vec::new(), time: None }
    }

    /// Whether it only holds a place.
    #[doc(hidden)]
    pub fn is_absent(&self) -> bool {
        self.factory.absent
    }

    /// Starts a player.
    pub fn start(&self) -> Result<Box<dyn Player>, Fault> {
        (self.factory.start)()
    }

    /// Starts a player for many games at once, none of which may have a clock.
    #[doc(hidden)]
    pub fn start_batch(&self) -> Result<Box<dyn BatchPlayer>, Fault> {
        (self.factory.start_batch)()
    }

    /// The rows of its batches, if it gains from playing many games on one thread.
    #[doc(hidden)]
    pub fn batch(&self) -> Option<usize> {
        self.factory.is_batched.then_some(self.factory.games_at_once)
    }

    /// Its spec.
    pub fn spec(&self) -> &PlayerSpec {
        &self.spec
    }

    /// Its clock at the start of a game: its own if the spec gives one, and else the run's.
    pub fn time(&self) -> Option<TimeLeft> {
        self.time
    }

    /// Whether it is an outside engine, whose games may not repeat.
    pub fn is_outside(&self) -> bool {
        self.factory.outside
    }

    /// How many games it wants under way for each core: 1, or the size of a network's batches.
    pub fn games_at_once(&self) -> usize {
        self.factory.games_at_once
    }

    /// The files on which its play depends.
    pub fn files(&self) -> &[PathBuf] {
        &self.files
    }
}

impl fmt::Debug for Entrant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Entrant({})", self.spec)
    }
}
