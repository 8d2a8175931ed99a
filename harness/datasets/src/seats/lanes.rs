//! Random games, one in each vector lane. They are those that the `random` player would play.

use std::ops::Range;

use super::Seats;
use crate::entry::Entry;

impl Seats<'_> {
    /// Plays at most one batch of [`Playouts`](flankbench_board::Playouts).
    pub(super) fn play_in_lanes(&mut self, games: Range<u64>, entries: &mut Vec<Entry>) {
        let plan = self.schedule.plan();
        let actions = &self.schedule.layout.actions;
        let first = entries.len();
        let mut starts = Vec::with_capacity(games.clone().count());
        for (lane, number) in games.enumerate() {
            let varied =
                (plan.random_moves > 0).then(|| super::opening(self.schedule, number, &self.early_luck));
            let opening = varied.as_ref().unwrap_or_else(|| self.schedule.opening(number));
            let empties = opening.board().empties().len() as usize;
            self.play_luck.stream(number).fill(&mut self.playouts.draws(lane)[..empties]);
            starts.push(*opening.board());
            entries.push(Entry::new(number as u32, opening, opening.moves().len(), 0, actions));
        }
        self.playouts.play(&starts);
        for (lane, entry) in entries[first..].iter_mut().enumerate() {
            entry.moves.extend(self.playouts.moves(lane).map(|square| actions.of(square)));
            entry.score = self.playouts.board(lane).score() as i8;
        }
    }
}
