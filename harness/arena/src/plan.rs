//! Who meets whom in each pair of a run.
//!
//! A pair is the nth *round* of a pairing, and nothing else decides its games. A run is a series of *legs*. Each
//! brings some pairings up to a number of pairs, round by round. A round robin or a gauntlet is one leg, a newcomer
//! adds another, and a run that decides as it goes has many.

use std::{
    collections::{BTreeMap, BTreeSet},
    fmt,
    str::FromStr,
};

use serde::{Deserialize, Serialize};

use crate::{Experiment, experiment::MOST_PAIRS, league::League};

/// Some pairings by their players, each with the pairs that it has at the end. It is stored as `0-1:80 0-2:40`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub(crate) struct Leg(pub Vec<([usize; 2], u64)>);

/// A pair of games: the index of its pairing in the experiment, and how many that pairing has played before.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Meeting {
    pub pairing: usize,
    pub round: u64,
}

/// Rounds in which the same pairings play.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct Block {
    first_pair: u64,
    first_round: u64,
    pairings: Vec<usize>,
}

/// Consecutive pairs, by their numbers.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Order(Vec<Block>);

impl Order {
    /// The rounds of the last block go on without end.
    pub(crate) fn meeting(&self, pair: u64) -> Option<Meeting> {
        let block = &self.0[self.place_of(pair)?];
        let at = pair - block.first_pair;
        let width = block.pairings.len() as u64;
        Some(Meeting {
            pairing: block.pairings[(at % width) as usize],
            round: block.first_round + at / width,
        })
    }

    fn place_of(&self, pair: u64) -> Option<usize> {
        self.0.partition_point(|block| block.first_pair <= pair).checked_sub(1)
    }
}

/// The pairs that have been decided on.
#[derive(Clone, Debug)]
pub(crate) struct Plan {
    /// Its legs are those from which the plan began.
    pub league: League,
    /// The length of the list of openings.
    pub openings: u64,
    /// The players of each pairing of the experiment.
    pub pairings: Vec<[usize; 2]>,
    /// The indices of those that may play more.
    pub open: Vec<usize>,
    /// The pairs of all legs.
    pub total: u64,
    /// The number of pairs at which the run stops, also in the middle of a leg.
    pub limit: u64,
    /// The pairs of each pairing.
    counts: Vec<u64>,
    order: Order,
}

impl Plan {
    pub fn new(experiment: &Experiment, league: League, openings: usize) -> Self {
        let pairings = experiment.pairings();
        let active = league.active(experiment.players.len());
        let is_open =
            |[first, second]: [usize; 2]| active[first] && active[second] && second >= league.first_newcomer;
        let mut plan = Self {
            open: (0..pairings.len()).filter(|&pairing| is_open(pairings[pairing])).collect(),
            league: league.clone(),
            openings: openings as u64,
            counts: vec![0; pairings.len()],
            pairings,
            total: 0,
            limit: MOST_PAIRS,
            order: Order::default(),
        };
        league.legs.iter().for_each(|leg| plan.push(leg));
        if experiment.has_fixed_size() {
            plan.push(&Leg(plan
                .open
                .iter()
                .map(|&pairing| (plan.pairings[pairing], experiment.pairs))
                .collect()));
            plan.limit = plan.total;
        } else if experiment.pairs > 0 {
            let closed = plan.total - plan.open.iter().map(|&pairing| plan.counts[pairing]).sum::<u64>();
            plan.limit = closed + experiment.pairs * plan.open.len() as u64;
        }
        plan
    }

    /// The number of pairs after which the run ends, or decides anew.
    pub fn end(&self) -> u64 {
        self.total.min(self.limit)
    }

    /// Adds a leg. Whatever a pairing has already is not played again.
    pub fn push(&mut self, leg: &Leg) {
        // Each pairing comes in at one round, and goes out at another.
        let mut changes = Vec::new();
        for (players, pairs) in &leg.0 {
            if let Ok(pairing) = self.pairings.binary_search(players)
                && *pairs > self.counts[pairing]
            {
                changes.extend([(self.counts[pairing], pairing), (*pairs, pairing)]);
                self.counts[pairing] = *pairs;
            }
        }
        changes.sort_unstable();
        let mut playing = BTreeSet::new();
        for (&(round, pairing), &(next_round, _)) in changes.iter().zip(changes.iter().skip(1)) {
            if !playing.remove(&pairing) {
                playing.insert(pairing);
            }
            if next_round > round && !playing.is_empty() {
                let pairings = playing.iter().copied().collect();
                self.order.0.push(Block { first_pair: self.total, first_round: round, pairings });
                self.total =
                    self.total.saturating_add((next_round - round).saturating_mul(playing.len() as u64));
            }
        }
    }

    /// Who plays a pair. Where nothing is decided, all pairings take turns.
    pub fn meeting(&self, pair: u64) -> Meeting {
        let width = self.pairings.len() as u64;
        self.order.meeting(pair).unwrap_or(Meeting { pairing: (pair % width) as usize, round: pair / width })
    }

    /// The order from this pair on.
    pub fn order_from(&self, pair: u64) -> Order {
        Order(self.order.0[self.order.place_of(pair).unwrap_or(0)..].to_vec())
    }

    /// The fewest legs that give the first `pairs` pairs in the same order.
    pub fn legs_until(&self, pairs: u64) -> Vec<Leg> {
        let mut legs: Vec<BTreeMap<[usize; 2], u64>> = Vec::new();
        let mut last = None;
        let ends = self.order.0.iter().skip(1).map(|block| block.first_pair).chain([self.total]);
        for (block, end) in self.order.0.iter().zip(ends).filter(|(block, _)| block.first_pair < pairs) {
            let length = end.min(pairs) - block.first_pair;
            let width = block.pairings.len() as u64;
            if last.is_none_or(|last| (block.first_round, block.pairings[0]) <= last) {
                legs.push(Default::default());
            }
            for (&pairing, turn) in block.pairings.iter().zip(0..length) {
                let rounds = block.first_round + (length - turn).div_ceil(width);
                legs.last_mut().map(|leg| leg.insert(self.pairings[pairing], rounds));
            }
            let Meeting { pairing, round } = self.meeting(block.first_pair + length - 1);
            last = Some((round, pairing));
        }
        legs.into_iter().map(|leg| Leg(leg.into_iter().collect())).collect()
    }
}

impl fmt::Display for Leg {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let words = self.0.iter().map(|([first, second], pairs)| format!("{first}-{second}:{pairs}"));
        f.write_str(&words.collect::<Vec<_>>().join(" "))
    }
}

impl FromStr for Leg {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let read = |word: &str| {
            let (players, pairs) = word.split_once(':')?;
            let (first, second) = players.split_once('-')?;
            Some(([first.parse().ok()?, second.parse().ok()?], pairs.parse::<u32>().ok()?.into()))
        };
        let wrong = |word| format!("`{}` in a leg is not FIRST-SECOND:PAIRS", flankbench_text::excerpt(word));
        text.split_whitespace()
            .map(|word| read(word).ok_or_else(|| wrong(word)))
            .collect::<Result<_, _>>()
            .map(Self)
    }
}

impl TryFrom<String> for Leg {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl From<Leg> for String {
    fn from(leg: Leg) -> Self {
        leg.to_string()
    }
}

#[cfg(test)]
mod tests {
    use flankbench_players::Luck;

    use super::*;

    fn plan(legs: &[Leg]) -> Plan {
        let mut experiment = Experiment::new(vec!["random".parse().unwrap(); 4], 1);
        experiment.adaptive = true;
        Plan::new(&experiment, League { legs: legs.to_vec(), ..League::default() }, 1)
    }

    fn meetings(plan: &Plan) -> Vec<Meeting> {
        (0..plan.total).map(|pair| plan.meeting(pair)).collect()
    }

    #[test]
    fn legs_are_played_round_by_round_and_can_be_cut_off_anywhere() {
        let mut luck = Luck::new(1, "legs");
        let pairings = plan(&[]).pairings;
        for _ in 0..100 {
            let mut leg =
                |most| Leg(pairings.iter().map(|&players| (players, luck.below(most).into())).collect());
            let legs = [leg(3), leg(6), leg(2), leg(9)];
            let mut expected: Vec<Meeting> = Vec::new();
            for (leg, round) in legs.iter().flat_map(|leg| (0..9).map(move |round| (leg, round))) {
                for (pairing, &(_, pairs)) in leg.0.iter().enumerate() {
                    let meeting = Meeting { pairing, round };
                    expected.extend((round < pairs && !expected.contains(&meeting)).then_some(meeting));
                }
            }
            let whole = plan(&legs);
            assert_eq!(meetings(&whole), expected);
            for cut in 0..=expected.len() {
                let stored =
                    whole.legs_until(cut as u64).into_iter().map(|leg| leg.to_string().parse().unwrap());
                assert_eq!(meetings(&plan(&stored.collect::<Vec<_>>())), expected[..cut]);
            }
        }
    }
}
