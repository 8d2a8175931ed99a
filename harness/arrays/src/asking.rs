//! One player, asked about many games on all threads.

use std::{
    ops::{ControlFlow, Range},
    sync::{Arc, atomic::AtomicBool},
};

use flankbench_board::Game;
use flankbench_games::{Conditions, Driver, Lineup, Openings, Question};
use flankbench_job::{Result, Spares, Workers};
use flankbench_players::{Choice, LuckKey, PlayerSpec, Registry};

/// A player whose copies are kept between questions. Its clones share them.
#[derive(Clone)]
pub(crate) struct Asked {
    lineup: Arc<Lineup>,
    drivers: Arc<Spares<Driver>>,
}

impl Asked {
    pub fn new(
        player: &PlayerSpec,
        conditions: &Conditions,
        registry: &Registry,
        workers: &Workers,
    ) -> Result<Self> {
        let start = Openings::load("none", conditions.variant, &conditions.folder)?;
        let mut lineup = Lineup::new(conditions.clone(), start, workers.simd)?;
        lineup.enter(player, registry)?;
        Ok(Self { lineup: lineup.into(), drivers: Arc::default() })
    }

    /// Hands `commit` the player's choice in each of `count` games, in order, or `None` for one that is over.
    /// `game` gives the number that picks its random stream, and the game itself.
    pub fn ask(
        &self,
        count: usize,
        game: impl Fn(usize) -> (usize, Game) + Sync,
        luck: LuckKey,
        workers: &Workers,
        mut commit: impl FnMut(Option<Choice>) -> Result<()>,
    ) -> Result<()> {
        let ask = |driver: &mut Driver, indices: Range<u64>, stop: &AtomicBool| {
            let games = indices.map(|index| game(index as usize)).enumerate();
            let (open, over): (Vec<_>, Vec<_>) = games.partition(|(_, (_, game))| !game.is_over());
            let mut choices = vec![None; open.len() + over.len()];
            let (places, games): (Vec<_>, Vec<_>) = open.into_iter().unzip();
            let question = |(number, game): (usize, Game)| Question {
                game,
                then: Vec::new(),
                luck: luck.stream(number as u64),
            };
            let hear = |index: usize, _: &Game, choice| choices[places[index]] = Some(choice);
            driver.ask_all(0, "row", games.into_iter().map(question), stop, hear)?;
            Ok(choices)
        };
        let seated = self.lineup.threads(workers);
        seated.with_threads(seated.threads.min(count)).in_order(
            0..count as u64,
            4096,
            || {
                self.drivers
                    .take(|_| true)
                    .unwrap_or_else(|| self.drivers.adopt(Driver::new(self.lineup.clone())))
            },
            |driver, indices, stop| ask(driver, indices, stop),
            |choices: Vec<_>| choices.into_iter().try_for_each(&mut commit).map(ControlFlow::Continue),
        )
    }
}
