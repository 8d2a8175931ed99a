//! Choosing the pairs that teach most, in one pass and in memory that does not grow with the run.

use std::collections::HashMap;

use flankbench_arena::{Result, StoredRun, Summary};
use flankbench_formats::{FigureFinder, Record};
use flankbench_text::csv_cell;

use crate::{
    rows::{records, scan},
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

/// The heaviest few of what it is offered, with at most one for each key. The earlier of equals stays.
struct Heaviest<K, T>(Vec<(f64, K, T)>);

impl<K, T> Default for Heaviest<K, T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<K: PartialEq, T> Heaviest<K, T> {
    /// `item` is called only if the weight has a chance.
    fn offer(&mut self, weight: f64, item: impl FnOnce() -> (K, T)) {
        let place = self.0.partition_point(|&(other, ..)| other >= weight);
        if place < SHOWN {
            let (key, item) = item();
            if self.0[..place].iter().all(|(_, other, _)| *other != key) {
                self.0.retain(|(_, other, _)| *other != key);
                self.0.insert(place, (weight, key, item));
                self.0.truncate(SHOWN);
            }
        }
    }

    /// The heaviest comes first.
    fn items(self) -> impl Iterator<Item = T> {
        self.0.into_iter().map(|(.., item)| item)
    }
}

/// The pairs to show.
pub(crate) fn choose(run: &StoredRun, summary: &Summary) -> Result<Vec<Chosen>> {
    let is_match = summary.only_pairing().is_some();
    let has_evaluations = !summary.phases.is_empty();
    let leads = leads(summary);
    let step = summary.pairs.div_ceil(SHOWN as u64).max(1);
    let reasons = [Reason::LostTwice, Reason::Forfeit, Reason::Swing, Reason::WonTwice, Reason::Sample];
    let mut lists = reasons.map(|_| Heaviest::default());
    let mut finder = FigureFinder::new(run.path());
    let blocks = summary.pairs.div_ceil(SEARCHED_FOR_SWINGS);
    scan(run, summary.pairs, |pair, rows| {
        let Some(((first, one_forfeit), (second, other_forfeit))) = rows[0].result().zip(rows[1].result())
        else {
            return Ok(());
        };
        // One pairing or one opening is not to fill a list.
        let mut offer = |reason: Reason, weight: f64, one_a_pairing: bool| {
            lists[reason as usize].offer(weight, || {
                (rows[0].names_and_opening()[usize::from(!one_a_pairing)].to_vec(), (pair, rows.clone()))
            });
        };
        let discs = f64::from(first - second);
        if one_forfeit || other_forfeit {
            offer(Reason::Forfeit, 0.0, false);
        } else if first.signum() * second.signum() < 0 {
            if is_match {
                offer(if first < 0 { Reason::LostTwice } else { Reason::WonTwice }, discs.abs(), false);
            } else {
                let lead = leads.get(rows[0].names_and_opening()[0]).copied().unwrap_or_default();
                offer(Reason::LostTwice, -discs.signum() * lead + discs.abs() / 1000.0, true);
            }
        }
        if has_evaluations && (pair / BLOCK).is_multiple_of(blocks) {
            for mut record in records(run, rows)? {
                finder.fill(&mut record)?;
                swings(&record).first().inspect(|largest| offer(Reason::Swing, largest.fall(), false));
            }
        }
        // The offset keeps the sample from falling on the same pairing of every round.
        if pair % step == pair / step % step {
            offer(Reason::Sample, 0.0, false);
        }
        Ok(())
    })?;
    let mut chosen: Vec<Chosen> = Vec::new();
    for (reason, list) in reasons.into_iter().zip(lists) {
        for (pair, rows) in list.items() {
            if let Some(known) = chosen.iter_mut().find(|known| known.pair == pair) {
                known.reasons.push(reason);
            } else {
                chosen.push(Chosen { pair, records: records(run, &rows)?, reasons: vec![reason] });
            }
        }
    }
    let mut in_order: Vec<_> = chosen.iter_mut().flat_map(|chosen| &mut chosen.records).collect();
    in_order.sort_by_key(|record| record.number);
    in_order.into_iter().try_for_each(|record| finder.fill(record))?;
    Ok(chosen)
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
