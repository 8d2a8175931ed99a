use std::{fmt, path::PathBuf, sync::Arc};

use crate::{Fault, Player, PlayerSpec};

/// Starts players of one spec. What they share, such as weights, is loaded before it is made.
#[derive(Clone)]
pub struct Factory {
    start: Arc<dyn Fn() -> Result<Box<dyn Player>, Fault> + Send + Sync>,
    outside: bool,
}

impl Factory {
    /// For players whose moves depend on nothing but the game and their luck.
    pub fn new(start: impl Fn() -> Result<Box<dyn Player>, Fault> + Send + Sync + 'static) -> Self {
        Self { start: Arc::new(start), outside: false }
    }

    /// For players that flankbench does not control, so that their games may not repeat.
    pub fn outside(start: impl Fn() -> Result<Box<dyn Player>, Fault> + Send + Sync + 'static) -> Self {
        Self { start: Arc::new(start), outside: true }
    }

    /// A factory that puts each player inside another.
    pub(crate) fn map(
        self,
        wrap: impl Fn(Box<dyn Player>) -> Box<dyn Player> + Send + Sync + 'static,
    ) -> Self {
        Self { outside: self.outside, start: Arc::new(move || (self.start)().map(&wrap)) }
    }
}

/// A checked spec, ready to play. Cloning it is cheap.
#[derive(Clone)]
pub struct Entrant {
    pub(crate) spec: PlayerSpec,
    pub(crate) factory: Factory,
    pub(crate) files: Vec<PathBuf>,
}

impl Entrant {
    /// Starts a player.
    pub fn start(&self) -> Result<Box<dyn Player>, Fault> {
        (self.factory.start)()
    }

    /// Its spec.
    pub fn spec(&self) -> &PlayerSpec {
        &self.spec
    }

    /// Whether it is an outside engine, whose games may not repeat.
    pub fn is_outside(&self) -> bool {
        self.factory.outside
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
