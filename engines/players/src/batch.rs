//! Playing many games on one thread, so that a network can answer for all of them in one call.

use std::{sync::atomic::AtomicBool, task::Poll};

use crate::{Choice, Fault, Player, Request, entrant::Start};

/// One player in many games at once. Each game has a slot, a small number that is used again once it is over.
pub trait BatchPlayer: Send {
    /// Forgets the last game in this slot.
    fn new_game(&mut self, slot: usize) -> Result<(), Fault>;

    /// Chooses a move, or begins to. Once [`think`](Self::think) has named the slot, the same request gets its answer.
    fn choose(&mut self, slot: usize, request: Request) -> Poll<Result<Choice, Fault>>;

    /// Works on the moves that are pending until at least one is found, and gives their slots.
    fn think(&mut self, stop: &AtomicBool) -> Result<Vec<usize>, Fault>;

    /// As [`Player::warnings`].
    fn warnings(&self) -> Vec<String> {
        Vec::new()
    }
}

/// A batch player in one game.
pub(crate) struct Alone(pub Box<dyn BatchPlayer>);

impl Player for Alone {
    fn new_game(&mut self) -> Result<(), Fault> {
        self.0.new_game(0)
    }

    fn choose(&mut self, request: Request) -> Result<Choice, Fault> {
        loop {
            match self.0.choose(0, Request { luck: &mut *request.luck, ..request }) {
                Poll::Ready(choice) => return choice,
                Poll::Pending => self.0.think(request.stop)?,
            };
        }
    }

    fn warnings(&self) -> Vec<String> {
        self.0.warnings()
    }
}

/// An ordinary player in many games: a copy for each slot, which answers at once.
pub(crate) struct Copies {
    start: Start<dyn Player>,
    players: Vec<Option<Box<dyn Player>>>,
}

impl Copies {
    pub fn new(start: Start<dyn Player>) -> Self {
        Self { start, players: Vec::new() }
    }

    fn player(&mut self, slot: usize) -> Result<&mut Box<dyn Player>, Fault> {
        self.players.resize_with(self.players.len().max(slot + 1), || None);
        match &mut self.players[slot] {
            Some(player) => Ok(player),
            none => Ok(none.insert((self.start)()?)),
        }
    }
}

impl BatchPlayer for Copies {
    fn new_game(&mut self, slot: usize) -> Result<(), Fault> {
        self.player(slot)?.new_game()
    }

    fn choose(&mut self, slot: usize, request: Request) -> Poll<Result<Choice, Fault>> {
        let player = self.player(slot)?;
        player.get_ready(request.game)?;
        Poll::Ready(player.choose(request))
    }

    fn think(&mut self, _: &AtomicBool) -> Result<Vec<usize>, Fault> {
        Ok(Vec::new())
    }

    fn warnings(&self) -> Vec<String> {
        self.players.iter().flatten().flat_map(|player| player.warnings()).collect()
    }
}
