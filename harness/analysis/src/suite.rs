//! Players on a suite of positions, without games.

use std::collections::{HashSet, VecDeque};

use flankbench_board::{Board, Variant};
use flankbench_formats::Record;
use flankbench_job::{Error, Result};

use crate::{
    Analysis, caution,
    effort::{check_empties, nodes_to_solve},
    judged::Judged,
    judging::Mark,
    records::Records,
    tally::Tally,
};

/// The positions that offer a move. They are all read, and checked, before the first is put to a player.
pub(crate) struct Suite {
    waiting: VecDeque<Record>,
    pub total: u64,
    moveless: u64,
    seen: HashSet<Board>,
}

impl Suite {
    pub fn read(records: &mut Records, variant: Variant) -> Result<Self> {
        let mut suite = Self { waiting: VecDeque::new(), total: 0, moveless: 0, seen: HashSet::new() };
        while let Some(record) = records.next()? {
            let board = record.position();
            let found = board.variant();
            if found != variant {
                return Err(record
                    .place
                    .error(format!("this is {found}, not {variant}; add --variant {found}"))
                    .into());
            }
            if board.moves().is_empty() {
                suite.moveless += 1;
                continue;
            }
            if !is_fully_scored(&record) {
                check_empties(board.empties().len()).map_err(|error| error.within(&record.place))?;
            }
            suite.waiting.push_back(record);
            suite.total += 1;
        }
        if suite.total == 0 {
            return Err(Error::bad_input(
                "there is no position with a move to choose; to judge finished games, leave out --player",
            ));
        }
        Ok(suite)
    }

    /// A warning if the solving may take long.
    pub fn caution(&self) -> Option<String> {
        let unscored = self.waiting.iter().filter(|record| !is_fully_scored(record));
        caution(
            "solving the positions that lack scores",
            unscored.map(|record| nodes_to_solve(&record.position())).sum(),
        )
    }

    pub fn next(&mut self) -> Option<Record> {
        self.waiting.pop_front()
    }

    /// Counts the move of each of the named players in one position.
    pub fn add(
        &mut self,
        position: &Record,
        names: &[String],
        marks: &[Vec<Mark>],
        analysis: &mut Analysis,
        tally: &mut Tally,
    ) -> Result<()> {
        let board = position.position();
        let answer = |(name, mark): (&String, &Mark)| {
            let mut record = position.clone();
            record.black.clone_from(name);
            record.white.clone_from(name);
            record.game.play_transcript(mark.squares.as_ref().map_or("", |[played, _]| played))?;
            Ok(Judged { record, verdicts: vec![mark.verdict(position.game.moves().len(), board)] })
        };
        let answers = names.iter().zip(marks.iter().flatten()).map(answer).collect::<Result<Vec<_>>>()?;
        tally.add(&answers, !self.seen.insert(board.canonical()));
        analysis.positions += 1;
        analysis.empties = analysis.empties.max(board.empties().len());
        Ok(())
    }

    pub fn remark(&self, analysis: &mut Analysis) {
        analysis.remark(self.moveless, "Positions left out because the side to move has no move");
        let repeats = analysis.positions - self.seen.len() as u64;
        analysis.remark(repeats, "Positions that repeat others, and so do not narrow the errors");
    }
}

fn is_fully_scored(record: &Record) -> bool {
    record
        .position()
        .moves()
        .iter()
        .all(|square| record.move_scores.iter().any(|scored| scored.square == Some(square)))
}
