//! Choosing the pairs that teach most, in one pass and in memory that does not grow with the run.

use std::collections::HashMap;

use flankbench_arena::{Result, StoredRun, Summary};
use flankbench_formats::{FigureFinder, Record};
use flankbench_text::csv_cell;

use crate::{
    rows::{Row, records, scan},
    swings::swings,
};

/// How many pairs are shown for each reason.
pub(crate) const SHOWN: usize = 8;
/// Swings are looked for in about so many pairs, since reading moves may take longer than playing them.
pub(crate) const SEARCHED_FOR_SWINGS: u64 = 2000;
/// Those pairs come in blocks of this many, which are spread through the run.
const BLOCK: u64 = 50;

/// Why a pair is shown, in the order of the viewer's filter.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Reason {
    LostTwice,
    Forfeit,
    Swing,
    WonTwice,
    Sample,
}

impl Reason {
    const ALL: [Self; 5] = [Self::LostTwice, Self::Forfeit, Self::Swing, Self::WonTwice, Self::Sample];

    pub fn name(self) -> &'static str {
        match self {
            Self::LostTwice => "Pairs lost twice",
            Self::Forfeit => "Forfeits",
            Self::Swing => "Largest swings",
            Self::WonTwice => "Pairs won twice",
            Self::Sample => "An even sample",
        }
    }
}

pub(crate) struct Chosen {
    pub pair: u64,
    /// With the figures of their moves.
    pub records: Vec<Record>,
    pub reasons: Vec<Reason>,
}

/// The number of a pair, and its rows.
type Pair = (u64, [Row; 2]);

/// The heaviest few pairs that it is offered, the heaviest first. The earlier of equals stays.
#[derive(Default)]
struct Heaviest {
    pairs: Vec<(f64, Pair)>,
    /// Otherwise it has one pair for each pairing and opening, so that repeats do not fill it.
    one_a_pairing: bool,
}

impl Heaviest {
    fn offer(&mut self, weight: f64, number: u64, rows: &[Row; 2]) {
        let place = self.pairs.partition_point(|&(other, _)| other >= weight);
        let key = usize::from(!self.one_a_pairing);
        let is_alike = |(_, (_, other)): &(f64, Pair)| {
            other[0].names_and_opening()[key] == rows[0].names_and_opening()[key]
        };
        if place < SHOWN && !self.pairs[..place].iter().any(is_alike) {
            self.pairs.retain(|other| !is_alike(other));
            self.pairs.insert(place, (weight, (number, rows.clone())));
            self.pairs.truncate(SHOWN);
        }
    }
}

struct Chooser<'a> {
    run: &'a StoredRun,
    summary: &'a Summary,
    pairs: u64,
    leads: HashMap<Vec<u8>, f64>,
    /// One for each reason.
    lists: [Heaviest; 5],
    finder: FigureFinder,
    /// The pairs that wait to be searched for swings.
    block: Vec<Pair>,
}

/// Which of the first `pairs` pairs to show, by their reasons and then by their weights.
pub(crate) fn choose(run: &StoredRun, summary: &Summary, pairs: u64) -> Result<Vec<Chosen>> {
    let mut chooser = Chooser {
        run,
        summary,
        pairs,
        leads: leads(summary),
        lists: Default::default(),
        finder: FigureFinder::new(run.path()),
        block: Vec::new(),
    };
    chooser.lists[Reason::LostTwice as usize].one_a_pairing = summary.only_pairing().is_none();
    scan(run, pairs, |number, rows| chooser.consider(number, rows))?;
    chooser.search_block()?;
    chooser.finish()
}

impl Chooser<'_> {
    fn consider(&mut self, number: u64, rows: &[Row; 2]) -> Result<()> {
        if let Some((reason, weight)) = self.by_result(rows) {
            self.lists[reason as usize].offer(weight, number, rows);
        }
        // The offset keeps the sample from falling on the same pairing of every round.
        let step = self.pairs.div_ceil(SHOWN as u64);
        if number % step == number / step % step {
            self.lists[Reason::Sample as usize].offer(0.0, number, rows);
        }
        let blocks = self.pairs.div_ceil(SEARCHED_FOR_SWINGS);
        if !self.summary.phases.is_empty() && (number / BLOCK).is_multiple_of(blocks) {
            self.block.push((number, rows.clone()));
        }
        if self.block.len() as u64 == BLOCK { self.search_block() } else { Ok(()) }
    }

    /// In a tournament, a pair lost twice weighs the more, the higher its loser ranks above its winner.
    fn by_result(&self, rows: &[Row; 2]) -> Option<(Reason, f64)> {
        let (first, one_forfeit) = rows[0].result()?;
        let (second, other_forfeit) = rows[1].result()?;
        let discs = f64::from(first) - f64::from(second);
        if one_forfeit || other_forfeit {
            Some((Reason::Forfeit, 0.0))
        } else if first.signum() * second.signum() >= 0 {
            None
        } else if self.summary.only_pairing().is_some() {
            Some((if first < 0 { Reason::LostTwice } else { Reason::WonTwice }, discs.abs()))
        } else {
            let lead = self.leads.get(rows[0].names_and_opening()[0])?;
            Some((Reason::LostTwice, -discs.signum() * lead + discs.abs() / 1000.0))
        }
    }

    fn search_block(&mut self) -> Result<()> {
        let block = std::mem::take(&mut self.block);
        let records = self.with_figures(&block)?;
        for ((number, rows), games) in block.iter().zip(records.chunks(2)) {
            if let Some(fall) = games.iter().flat_map(swings).map(|swing| swing.fall()).reduce(f64::max) {
                self.lists[Reason::Swing as usize].offer(fall, *number, rows);
            }
        }
        Ok(())
    }

    fn with_figures(&mut self, pairs: &[Pair]) -> Result<Vec<Record>> {
        let mut records = records(self.run, pairs.iter().flat_map(|(_, rows)| rows))?;
        let mut in_order: Vec<_> = records.iter_mut().collect();
        in_order.sort_by_key(|record| record.number);
        in_order.into_iter().try_for_each(|record| self.finder.fill(record))?;
        Ok(records)
    }

    fn finish(mut self) -> Result<Vec<Chosen>> {
        let mut pairs = Vec::new();
        let mut reasons: HashMap<u64, Vec<Reason>> = HashMap::new();
        for (reason, list) in Reason::ALL.into_iter().zip(std::mem::take(&mut self.lists)) {
            for (_, (number, rows)) in list.pairs {
                pairs.extend((!reasons.contains_key(&number)).then_some((number, rows)));
                reasons.entry(number).or_default().push(reason);
            }
        }
        let records = self.with_figures(&pairs)?;
        let chosen = pairs.iter().zip(records.chunks(2)).map(|(&(pair, _), records)| Chosen {
            pair,
            records: records.to_vec(),
            reasons: reasons[&pair].clone(),
        });
        Ok(chosen.collect())
    }
}

/// How many places the first player of each pairing stands above the second, by their cells in a row.
fn leads(summary: &Summary) -> HashMap<Vec<u8>, f64> {
    let places: HashMap<_, _> = summary.ranking.ratings.iter().map(|row| &row.player).zip(0_u32..).collect();
    let place = |player| places.get(player).map_or(0.0, |&place| f64::from(place));
    let leads = summary.pairings.iter().filter(|pairing| pairing.pairs > 0).map(|pairing| {
        let names = format!("{},{}", csv_cell(&pairing.first), csv_cell(&pairing.second));
        (names.into_bytes(), place(&pairing.second) - place(&pairing.first))
    });
    leads.collect()
}
