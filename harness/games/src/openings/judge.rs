//! The values that a player's search gives to openings.

use std::{ops::ControlFlow, sync::atomic::AtomicBool};

use flankbench_board::{Game, Rules, Variant};
use flankbench_job::{Error, Result, Workers};
use flankbench_players::{Entrant, Luck, Player, PlayerSpec, Registry, Request, Setup};

pub(super) struct Judge<'a> {
    entrant: Entrant,
    seed: u64,
    workers: &'a Workers,
}

impl<'a> Judge<'a> {
    pub fn new(
        spec: &PlayerSpec,
        variant: Variant,
        seed: u64,
        registry: &Registry,
        workers: &'a Workers,
    ) -> Result<Self> {
        let entrant = registry.prepare(spec, &Setup::new(Rules::new(variant, false), workers.simd))?;
        Ok(Self { entrant, seed, workers })
    }

    /// Tells `hear` each game with its value in discs from Black's side, in order, until it breaks.
    pub fn value(&self, games: &[Game], mut hear: impl FnMut(&Game, f32) -> ControlFlow<()>) -> Result<()> {
        self.workers.in_order(
            0..games.len() as u64,
            64,
            || self.entrant.start(),
            |player, range, stop| {
                let player = player.as_mut().map_err(|fault| fault.clone())?;
                let games = games[range.start as usize..range.end as usize].iter();
                games.map(|game| Ok((game, self.search(game, &mut **player, stop)?))).collect()
            },
            |valued: Vec<_>| Ok(valued.into_iter().try_for_each(|(game, value)| hear(game, value))),
        )
    }

    fn search(&self, game: &Game, player: &mut dyn Player, stop: &AtomicBool) -> Result<f32> {
        player.new_game()?;
        player.get_ready(game)?;
        let mut luck = Luck::new(self.seed, "judge");
        let outlook = player.choose(Request::new(game, &mut luck).with_stop(stop))?.outlook;
        let no_value = || {
            Error::bad_input(format!("`{}` gives no value, so it cannot judge openings", self.entrant.spec()))
        };
        Ok(outlook.ok_or_else(no_value)?.discs() * game.board().to_move().sign() as f32)
    }
}
