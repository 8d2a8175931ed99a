//! Pairs between players that are chosen as the work goes on, which a schedule cannot express.

use std::{
    ops::{ControlFlow, Range},
    path::Path,
    sync::{
        Mutex, PoisonError,
        atomic::{AtomicBool, Ordering},
    },
};

use flankbench_arena::{Error, Played, Referee, Result, Workers};
use flankbench_board::{Color, Game, Rules};
use flankbench_players::{Entrant, Fault, LuckKey, Player, PlayerSpec, Registry, Setup, TimeLeft};

const PAIRS_AHEAD: u64 = 256;

/// What all the pairs of one job have in common.
pub(crate) struct Court<'a> {
    registry: &'a Registry,
    workers: &'a Workers,
    setup: Setup,
    /// Black's and White's. Luck belongs to the colour, so that equal players split every pair.
    luck: [LuckKey; 2],
    pub time: Option<TimeLeft>,
}

/// A player, with the copies that have been started and are not in a game.
pub(crate) struct Side {
    pub entrant: Entrant,
    idle: Mutex<Vec<Box<dyn Player>>>,
}

/// Two games from one opening. The first side is Black in the first.
pub(crate) struct Pair(pub [Played; 2]);

impl<'a> Court<'a> {
    pub fn new(rules: Rules, seed: u64, folder: &Path, registry: &'a Registry, workers: &'a Workers) -> Self {
        let mut setup = Setup::new(rules, workers.simd);
        setup.folder = folder.to_owned();
        let luck = [0, 1].map(|color| LuckKey::new(seed, "court", &[color]));
        Self { registry, workers, setup, luck, time: None }
    }

    pub fn with_workers(self, workers: &'a Workers) -> Self {
        Self { workers, ..self }
    }

    pub fn side(&self, spec: &PlayerSpec) -> Result<Side> {
        Ok(Side { entrant: self.registry.prepare(spec, &self.setup)?, idle: Mutex::default() })
    }

    /// Plays the pair of this number.
    pub fn play(&self, number: u64, opening: &Game, sides: [&Side; 2], stop: &AtomicBool) -> Result<Pair> {
        if stop.load(Ordering::Relaxed) {
            return Err(Error::interrupted());
        }
        let mut players = [sides[0].take()?, sides[1].take()?];
        let mut referee = Referee::new(self.time, 0, self.setup.simd);
        let mut game = |black: usize| {
            let [first, second] = &mut players;
            let seated = &mut [&mut **first as &mut dyn Player, &mut **second];
            seated.swap(0, black);
            let played =
                referee.play(opening, seated, &mut self.luck.map(|key| key.stream(number)), stop, |_, _| {});
            played.map_err(|(color, fault)| sides[color as usize ^ black].blame(fault))
        };
        let pair = Pair([game(0)?, game(1)?]);
        for (side, player) in sides.into_iter().zip(players) {
            side.idle.lock().unwrap_or_else(PoisonError::into_inner).push(player);
        }
        Ok(pair)
    }

    /// Does `work` for each number in parallel, and hands on the results in order.
    pub fn for_each<T: Send>(
        &self,
        numbers: Range<u64>,
        work: impl Fn(u64, &AtomicBool) -> Result<T> + Sync,
        mut commit: impl FnMut(T),
    ) -> Result<()> {
        self.workers.check()?;
        self.workers.in_order(
            numbers,
            PAIRS_AHEAD,
            || (),
            |(), numbers, stop| numbers.map(|number| work(number, stop)).collect::<Result<Vec<_>>>(),
            |results| {
                results.into_iter().for_each(&mut commit);
                Ok(ControlFlow::Continue(()))
            },
        )
    }
}

impl Side {
    fn take(&self) -> Result<Box<dyn Player>> {
        let idle = self.idle.lock().unwrap_or_else(PoisonError::into_inner).pop();
        Ok(idle.map_or_else(|| self.entrant.start(), Ok)?)
    }

    fn blame(&self, fault: Fault) -> Error {
        match fault {
            Fault::Stopped => Error::interrupted(),
            _ => Error::from(fault).within(format!("player `{}`", self.entrant.spec().name())),
        }
    }
}

/// The first side's colour in each game of a pair.
pub(crate) const COLORS: [Color; 2] = [Color::Black, Color::White];

/// The first side's half points in each game of a pair, from Black's scores.
pub(crate) fn half_points(rules: Rules, scores: [i32; 2]) -> [usize; 2] {
    [0, 1].map(|game| rules.winner(scores[game]).map_or(1, |winner| 2 * usize::from(winner == COLORS[game])))
}

impl Pair {
    pub fn half_points(&self, rules: Rules) -> [usize; 2] {
        half_points(rules, self.0.each_ref().map(|played| played.score))
    }
}

/// Games that were lost off the board.
#[derive(Clone, Debug, Default)]
pub(crate) struct Forfeits {
    pub games: u64,
    first: Option<String>,
}

impl Forfeits {
    pub fn count(&mut self, pair: &Pair) {
        for played in pair.0.iter().filter(|played| played.end.is_forfeit()) {
            self.games += 1;
            let detail = played.log.as_deref().and_then(|log| log.lines().next()).unwrap_or_default();
            self.first.get_or_insert_with(|| format!(" In one ({}), {detail}.", played.end.name()));
        }
    }

    pub fn warning(&self) -> Option<String> {
        let (games, first) = (self.games, self.first.as_deref().unwrap_or_default());
        (games > 0).then(|| format!("Games that were forfeited, and count as losses: {games}.{first}"))
    }
}
