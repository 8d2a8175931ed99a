//! The searches of many games on one thread, which advance a leaf each with one call of the network.

use std::{
    ops::Range,
    panic::{AssertUnwindSafe, catch_unwind},
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    task::Poll,
};

use flankbench_board::Board;
use flankbench_players::{BatchPlayer, Choice, Fault, Request};

use crate::{
    Answers, Leaves, Network,
    plot::Plot,
    prefetch::prefetch,
    priors::Answer,
    search::{Search, State},
    settings::{DEFAULT_PLAYOUTS, Settings},
    tree::Node,
};

/// The trees of a larger batch leave the cache between one call of the network and the next.
const ROWS_IN_CACHE: usize = 128;
/// So many playouts go down their trees together, a move at a time, so that each waits for memory while the
/// others work.
const ROWS_TOGETHER: usize = 16;
/// The work of so many rows takes longer than a trip to memory.
const ROWS_AHEAD: usize = 3;
/// A new tree has room for so many moves for each playout, which few outgrow, and for so many playouts at most.
const ROOM_FOR_MOVES: usize = 15;
const ROOM_FOR_PLAYOUTS: u32 = 1000;

pub(crate) struct Batched {
    network: Arc<dyn Network>,
    settings: Settings,
    slots: Vec<Slot>,
    /// Room for the trees of further slots.
    land: Plot<Node>,
    /// The slots whose searches wait for a row.
    queue: Vec<usize>,
    /// The slot whose search has each row.
    rows: Vec<Option<usize>>,
    answer: Answer,
}

struct Slot {
    search: Search,
    /// The row that its game has in a full batch. Libraries round by row, so it must follow from the game alone.
    row: usize,
    /// How the search has ended, until its game has heard of it.
    outcome: Option<Result<(), Fault>>,
}

impl Batched {
    pub fn new(network: Arc<dyn Network>, settings: Settings) -> Self {
        let rows = vec![None; if network.wants_full_batches() { settings.batch } else { 0 }];
        let land = Plot::with_capacity(0);
        Self {
            network,
            settings,
            slots: Vec::new(),
            land,
            queue: Vec::new(),
            rows,
            answer: Answer::default(),
        }
    }

    fn slot(&mut self, slot: usize) -> &mut Slot {
        let playouts = self.settings.playouts.unwrap_or(DEFAULT_PLAYOUTS).min(ROOM_FOR_PLAYOUTS);
        let room = ROOM_FOR_MOVES * (1 + playouts as usize);
        while self.slots.len() <= slot {
            match self.land.split_off(room) {
                Some(nodes) => {
                    self.slots.push(Slot {
                        search: Search::new(&self.settings, nodes),
                        row: 0,
                        outcome: None,
                    });
                }
                None => self.land = Plot::with_capacity(room * self.slots.len().max(1)),
            }
        }
        &mut self.slots[slot]
    }

    /// Gives a row to each search that waits and can have one.
    fn seat(&mut self) {
        let Self { slots, queue, rows, .. } = self;
        if self.network.wants_full_batches() {
            queue.retain(|&slot| *rows[slots[slot].row].get_or_insert(slot) != slot);
        } else {
            rows.retain(Option::is_some);
            let room = queue.len().min(self.settings.batch - rows.len());
            rows.extend(queue.drain(..room).map(Some));
        }
    }

    /// Evaluates one leaf of each search that has a row, and gives the slots of those that end.
    fn advance(&mut self) -> Vec<usize> {
        let answers = match self.evaluate(&self.rows) {
            Ok(answers) => answers,
            Err(cause) => {
                let (row, cause) = self.culprit(cause);
                return Vec::from_iter(self.end(row, Err(cause)));
            }
        };
        let mut ended = Vec::new();
        for first in (0..self.rows.len()).step_by(ROWS_TOGETHER) {
            self.advance_together(first..self.rows.len().min(first + ROWS_TOGETHER), &answers, &mut ended);
        }
        ended
    }

    fn advance_together(&mut self, rows: Range<usize>, answers: &Answers, ended: &mut Vec<usize>) {
        let mut descending = [(0, 0); ROWS_TOGETHER];
        let mut count = 0;
        let is_in_cache = self.rows.len() <= ROWS_IN_CACHE;
        for row in rows {
            if !is_in_cache {
                self.prefetch_after(row);
            }
            let Some(slot) = self.rows[row] else { continue };
            let search = &mut self.slots[slot].search;
            let read = self.answer.read(answers, row, search.tree.leaf().variant(), search.tree.leaf_moves());
            let state = read.map(|()| search.take_answer(&self.settings, &mut self.answer));
            // With no memory to wait for, a playout is quickest by itself.
            match state.map(|state| if is_in_cache { search.go_on(state, &self.settings) } else { state }) {
                Ok(State::Descending) => {
                    descending[count] = (row, slot);
                    count += 1;
                }
                Ok(State::Waiting) => {}
                outcome => ended.extend(self.end(row, outcome.map(drop))),
            }
        }
        while count > 0 {
            for at in 0..std::mem::take(&mut count) {
                let (row, slot) = descending[at];
                let state = self.slots[slot].search.step(&self.settings);
                descending[count] = (row, slot);
                count += usize::from(state == State::Descending);
                if state == State::Done {
                    ended.extend(self.end(row, Ok(())));
                }
            }
        }
    }

    /// A later search is fetched in three stages, since each tells where the next lies.
    #[inline]
    fn prefetch_after(&self, row: usize) {
        let slot = |stages: usize| self.rows.get(row + stages * ROWS_AHEAD).copied().flatten();
        if let Some(slot) = slot(3) {
            prefetch::<1>(&self.slots[slot]);
        }
        if let Some(slot) = slot(2) {
            self.slots[slot].search.prefetch();
        }
        if let Some(slot) = slot(1) {
            self.slots[slot].search.tree.prefetch_path();
        }
    }

    fn end(&mut self, row: usize, outcome: Result<(), String>) -> Option<usize> {
        let slot = self.rows[row].take()?;
        let leaf = self.slots[slot].search.tree.leaf();
        let fault = |cause| Fault::Broken(format!("the network failed on `{leaf}`: {cause}"));
        self.slots[slot].outcome = Some(outcome.map_err(fault));
        Some(slot)
    }

    /// Halves a batch that failed until one row is left, so that the error names the right game.
    fn culprit(&self, mut cause: String) -> (usize, String) {
        let mut suspects: Vec<_> = (0..self.rows.len()).filter(|&row| self.rows[row].is_some()).collect();
        let fails = |suspects: &[usize]| {
            let mut rows = vec![None; self.rows.len()];
            suspects.iter().for_each(|&row| rows[row] = self.rows[row]);
            self.evaluate(&rows).err()
        };
        while suspects.len() > 1 {
            let (first, second) = suspects.split_at(suspects.len() / 2);
            let failed = [first, second].into_iter().find_map(|half| Some((half.to_vec(), fails(half)?)));
            let Some(failed) = failed else { break };
            (suspects, cause) = failed;
        }
        (suspects[0], cause)
    }

    fn evaluate(&self, rows: &[Option<usize>]) -> Result<Answers, String> {
        let leaf = |slot: usize| *self.slots[slot].search.tree.leaf();
        let variant = rows
            .iter()
            .find_map(|&slot| slot)
            .map_or(self.settings.rules.variant, |slot| leaf(slot).variant());
        let spare = Board::start(variant);
        let leaves = Leaves(rows.iter().map(|slot| slot.map_or(spare, leaf)).collect());
        let answers = catch_unwind(AssertUnwindSafe(|| self.network.evaluate(&leaves)));
        let answers = answers.unwrap_or_else(|_| Err("it panicked".into()))?;
        answers.check_shapes(&leaves).map(|()| answers)
    }
}

impl BatchPlayer for Batched {
    fn new_game(&mut self, slot: usize) -> Result<(), Fault> {
        self.slot(slot).search.tree.forget();
        Ok(())
    }

    fn choose(&mut self, slot: usize, request: Request) -> Poll<Result<Choice, Fault>> {
        if request.game.is_over() {
            return Poll::Ready(Err(Fault::game_over()));
        }
        let settings = self.settings;
        let Slot { search, row, outcome } = self.slot(slot);
        if outcome.take().transpose()?.is_none() && search.begin(&settings, &request) {
            *row = (request.luck.index() % settings.batch as u64) as usize;
            self.queue.push(slot);
            return Poll::Pending;
        }
        Poll::Ready(Ok(search.finish(&settings, request.game, request.luck)))
    }

    fn think(&mut self, stop: &AtomicBool) -> Result<Vec<usize>, Fault> {
        self.seat();
        let mut ended = Vec::new();
        while ended.is_empty() && self.rows.iter().any(Option::is_some) {
            if stop.load(Ordering::Relaxed) {
                // The player may be asked again, about other positions.
                self.queue.clear();
                self.rows.fill(None);
                self.slots.clear();
                return Err(Fault::Stopped);
            }
            ended = self.advance();
        }
        Ok(ended)
    }
}
