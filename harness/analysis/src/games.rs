//! The analysis of games that have been played.
//!
//! Each pair or lone game takes up to 20 bytes, to find repeats, and each opening up to a kilobyte for each player.

use std::{
    collections::HashSet,
    hash::{DefaultHasher, Hash, Hasher},
};

use flankbench_formats::{Record, canonical_name};
use flankbench_job::{Error, Result};

use crate::{
    Analysis, caution,
    comparison::Duel,
    effort::nodes_to_solve,
    figure::Origin,
    findings::Findings,
    judged::{Judged, Sample},
    judging::Mark,
    records::Records,
};

/// Games in samples: the two of a pair, or a lone one.
#[derive(Default)]
pub(crate) struct Games {
    /// A game that was read in looking for the second of a pair.
    held: Option<Record>,
    seen: HashSet<u64>,
    starts: HashSet<Start>,
    repeats: u64,
    /// The games that had no move to judge.
    pub short: u64,
    /// The moves for which the judge gave no value.
    unvalued: u64,
}

impl Games {
    pub fn next_sample(&mut self, records: &mut Records) -> Result<Option<Vec<Record>>> {
        let Some(first) = self.held.take().map_or_else(|| next_named(records), |held| Ok(Some(held)))? else {
            return Ok(None);
        };
        let file = records.opened;
        self.held = if first.pair.is_some() { next_named(records)? } else { None };
        let second = self.held.take_if(|next| next.pair == first.pair && records.opened == file);
        Ok(Some([first].into_iter().chain(second).collect()))
    }

    /// A warning if these first games may take long.
    pub fn caution<'a>(games: impl Iterator<Item = &'a Record>, empties: u32) -> Option<String> {
        let steps = games.flat_map(|record| record.game.steps().skip(record.opening));
        let nodes = steps
            .filter(|step| step.board.empties().len() <= empties)
            .map(|step| nodes_to_solve(&step.board));
        let warning = caution(&format!("solving these games from {empties} empty squares"), nodes.sum())?;
        Some(format!("{warning}, and each square less in --empties halves the time"))
    }

    pub fn none_to_judge(empties: u32) -> Error {
        Error::bad_input(format!(
            "no game has a move with {empties} or fewer empty squares; raise --empties, name a --judge, or name \
             players with --player to score them on these positions"
        ))
    }

    /// Counts a sample, with the marks of each game's last moves.
    pub fn add(
        &mut self,
        sample: Vec<Record>,
        marks: &[Vec<Option<Mark>>],
        analysis: &mut Analysis,
        findings: &mut Findings,
    ) {
        let judged = |((record, marks), id): ((Record, &Vec<Option<Mark>>), u64)| {
            let steps = record.game.steps().enumerate().skip(record.game.moves().len() - marks.len());
            let verdicts = steps
                .zip(marks.iter().rev())
                .filter_map(|((at, step), mark)| Some(mark.as_ref()?.verdict(at, step.board)))
                .collect();
            Judged { id, record, verdicts }
        };
        let first = analysis.games + self.short;
        let sample = Sample::from_iter(sample.into_iter().zip(marks).zip(first..).map(judged));
        if first == 0 {
            findings.duel = Some(Duel::begun_by(&sample[0]));
        }
        self.unvalued += marks.iter().flatten().filter(|mark| mark.is_none()).count() as u64;
        let mut hash = DefaultHasher::new();
        for Judged { record, verdicts, .. } in &*sample {
            (&record.black, &record.white, record.game.start(), record.game.moves()).hash(&mut hash);
            *(if verdicts.is_empty() { &mut self.short } else { &mut analysis.games }) += 1;
            let solved = verdicts.iter().find(|verdict| verdict.is_exact);
            analysis.empties = analysis.empties.max(solved.map_or(0, |verdict| verdict.empties()));
        }
        let is_repeat = !self.seen.insert(hash.finish());
        self.repeats += u64::from(is_repeat) * sample.len() as u64;
        let start = Start::of(&sample[0].record);
        self.starts.insert(start);
        let opening = if let Start::Opening(opening) = start { Some(opening) } else { None };
        findings.add(&sample, Origin { opening, is_repeat });
    }

    pub fn remark(&self, analysis: &mut Analysis) {
        analysis
            .remark(self.repeats, "Games that repeat others move for move, and so do not narrow the errors");
        if self.starts.len() == 1 && !self.starts.contains(&Start::Free) {
            analysis.warnings.push(flankbench_ratings::ONE_POSITION.into());
        }
        analysis.remark(self.short, "Games that stop too early to have a move judged");
        analysis.remark(self.unvalued, "Moves left out because the judge gave no value");
    }
}

/// The next game, with a name for each side.
fn next_named(records: &mut Records) -> Result<Option<Record>> {
    let name = |name: &str, unknown: &str| {
        if name.trim().is_empty() { unknown.into() } else { canonical_name(name) }
    };
    Ok(records.next()?.map(|mut record| {
        record.black = name(&record.black, "Black");
        record.white = name(&record.white, "White");
        record
    }))
}

/// Where the games of a sample were made to start.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Start {
    /// From the opening with this hash of its position, in any orientation.
    Opening(u64),
    /// From the usual position, as a pair of a run.
    Usual,
    /// Nowhere: the players chose their own opening.
    Free,
}

impl Start {
    fn of(record: &Record) -> Self {
        let unnamed = if record.pair.is_some() { Self::Usual } else { Self::Free };
        record.opening_hash().map_or(unnamed, Self::Opening)
    }
}
