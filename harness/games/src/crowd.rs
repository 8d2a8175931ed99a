//! Many games under way on one thread. Each goes on until it must wait for a network, which then thinks for all.

use std::{
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    task::Poll,
    time::{Duration, Instant},
};

use flankbench_job::{Error, Result};
use flankbench_players::{BatchPlayer, Choice, Fault, Request};

use crate::Lineup;

/// One thread's players for many games. Each is started when it is first needed.
pub(crate) struct Crowd {
    lineup: Arc<Lineup>,
    players: Vec<Option<Thinker>>,
    /// For each slot that waits, its player's `share` when it began to.
    since: Vec<Option<Duration>>,
}

struct Thinker {
    player: Box<dyn BatchPlayer>,
    waiting: u32,
    /// The time of its thinking so far, divided among the games that waited for it.
    share: Duration,
}

impl Crowd {
    pub fn new(lineup: Arc<Lineup>) -> Self {
        Self { players: lineup.entrants().iter().map(|_| None).collect(), since: Vec::new(), lineup }
    }

    /// Does all the `tasks`, `at_once` at a time and begun in order. `step` takes one in a slot as far as it can go.
    pub fn run<T>(
        &mut self,
        tasks: impl IntoIterator<Item = T>,
        at_once: usize,
        stop: &AtomicBool,
        step: impl FnMut(&mut Self, usize, &mut T) -> Poll<Result<()>>,
    ) -> Result<()> {
        // The moves that were pending belong to games that are given up.
        self.interleave(tasks, at_once, stop, step).inspect_err(|_| *self = Self::new(self.lineup.clone()))
    }

    fn interleave<T>(
        &mut self,
        tasks: impl IntoIterator<Item = T>,
        at_once: usize,
        stop: &AtomicBool,
        mut step: impl FnMut(&mut Self, usize, &mut T) -> Poll<Result<()>>,
    ) -> Result<()> {
        let mut tasks = tasks.into_iter().fuse();
        let mut slots: Vec<_> = (0..at_once).map(|_| None).collect();
        self.since.resize(at_once, None);
        let mut ready: Vec<_> = (0..at_once).collect();
        while !ready.is_empty() {
            for slot in ready {
                // Tasks that never wait all use the first slot, and so the same copy of each player.
                while let Some(mut task) = slots[slot].take().or_else(|| tasks.next()) {
                    if stop.load(Ordering::Relaxed) {
                        return Err(Error::interrupted());
                    }
                    if step(self, slot, &mut task)?.is_pending() {
                        slots[slot] = Some(task);
                        break;
                    }
                }
            }
            ready = self.think(stop)?;
        }
        Ok(())
    }

    /// Lets the network with the fullest batch think, and gives the slots that can go on.
    fn think(&mut self, stop: &AtomicBool) -> Result<Vec<usize>> {
        let entrants = self.lineup.entrants();
        let fullness = |index: usize, thinker: &Thinker| {
            f64::from(thinker.waiting) / entrants[index].games_at_once() as f64
        };
        let thinkers =
            self.players.iter_mut().enumerate().filter_map(|(index, it)| Some((index, it.as_mut()?)));
        let fullest = thinkers
            .filter(|(_, thinker)| thinker.waiting > 0)
            .max_by(|one, other| fullness(one.0, one.1).total_cmp(&fullness(other.0, other.1)));
        let Some((index, thinker)) = fullest else { return Ok(Vec::new()) };
        let began = Instant::now();
        let ready = thinker.player.think(stop).map_err(|fault| self.lineup.blame(index, fault))?;
        thinker.share += began.elapsed() / thinker.waiting;
        thinker.waiting -= ready.len() as u32;
        Ok(ready)
    }

    fn thinker(&mut self, index: usize) -> std::result::Result<&mut Thinker, Fault> {
        Ok(match &mut self.players[index] {
            Some(thinker) => thinker,
            none => {
                let player = self.lineup.entrants()[index].start_batch()?;
                none.insert(Thinker { player, waiting: 0, share: Duration::ZERO })
            }
        })
    }

    pub fn new_game(&mut self, slot: usize, player: usize) -> std::result::Result<(), Fault> {
        self.thinker(player)?.player.new_game(slot)
    }

    /// A player's move, and its part of the time. While that is pending, the task must ask the same again.
    pub fn choose(
        &mut self,
        slot: usize,
        player: usize,
        request: Request,
    ) -> Poll<std::result::Result<(Choice, Duration), Fault>> {
        let since = self.since[slot].take();
        let thinker = self.thinker(player)?;
        let began = Instant::now();
        let Poll::Ready(choice) = thinker.player.choose(slot, request)? else {
            thinker.waiting += 1;
            self.since[slot] = Some(thinker.share);
            return Poll::Pending;
        };
        Poll::Ready(Ok((choice, began.elapsed() + thinker.share - since.unwrap_or(thinker.share))))
    }

    /// Those of a player that has been started.
    pub fn warnings(&self, player: usize) -> impl Iterator<Item = String> {
        self.players[player].iter().flat_map(|thinker| thinker.player.warnings())
    }
}
