//! What the user should know about a file that could be read.

use std::collections::HashMap;

use flankbench_board::Color;
use flankbench_text::{Place, Result};

use crate::{Outcome, Record};

/// The warnings of one file.
#[derive(Default)]
pub(crate) struct Notes {
    pub(crate) warnings: Vec<String>,
    /// For each remark on records: its index among the warnings, its first place, and its count.
    counted: HashMap<&'static str, (usize, Place, u64)>,
    /// Whether the caller uses results. Only such a caller has the options that settle them.
    pub(crate) needs_results: bool,
}

impl Notes {
    /// Remarks on a record. However many records get the remark, it makes one warning.
    pub(crate) fn count(&mut self, remark: &'static str, place: &Place) {
        let (index, first, count) = self.counted.entry(remark).or_insert_with(|| {
            self.warnings.push(String::new());
            (self.warnings.len() - 1, place.clone(), 0)
        });
        self.warnings[*index] = match *count {
            0 => format!("{first}: {remark}"),
            more => format!("{first} and {more} more: {remark}"),
        };
        *count += 1;
    }

    /// A stated result as it was read. One that has no certain meaning is an error only if it is needed.
    pub(crate) fn excuse(&mut self, stated: Result<Option<Outcome>>) -> Result<Option<Outcome>> {
        match stated {
            Err(error) if !self.needs_results => {
                self.count(
                    "the stated result has no certain meaning, so only the moves were read",
                    error.place(),
                );
                Ok(None)
            }
            stated => stated,
        }
    }

    /// Gives a record the result that another program states, unless the finished board contradicts it.
    /// The record's end must be known by now, since a forfeit stands whatever the board shows.
    pub(crate) fn settle(&mut self, record: &mut Record, stated: Option<Outcome>) {
        record.set_outcome(stated);
        let (Some(stated), Some(on_board)) = (record.recorded, record.outcome_on_board()) else { return };
        if record.end.is_forfeit() {
            return;
        }
        if on_board.winner.is_none() && stated.margin.is_none() {
            return self
                .count("the board is level, so the stated winner was taken for a tie-break", &record.place);
        }
        record.recorded = None;
        // Many programs do not give the empty squares to the winner, which is no contradiction.
        let discs = |color| record.game.board().discs(color).len() as i32;
        if stated.margin != Some(discs(Color::Black) - discs(Color::White)) {
            self.count(
                "the stated result contradicts the finished board, so the board counts",
                &record.place,
            );
        }
    }
}
