//! Running counts, fed with pairs in index order, live or from a file.

mod openings;
mod pair;

use std::{
    collections::{BTreeMap, HashSet},
    hash::BuildHasherDefault,
};

use flankbench_board::{Color, Rules};
use flankbench_formats::End;
use flankbench_stats::{Mean, MeanEstimate, PairCounts};
use openings::OpeningTable;
pub(crate) use pair::PairResult;
use pair::{Fold, is_breakdown};

use crate::{
    Experiment, Results,
    sprt::{PairScore, SprtTally, TestedPair},
};

/// Repeats are looked for among the first so many distinct pairs, which take 19 MB at most. A pair
/// that is likely enough to come twice is nearly always among them.
const REMEMBERED_PAIRS: usize = 1_800_000;

/// The results of one pairing, from the side of its first player.
#[derive(Clone, Default)]
pub(crate) struct PairingTally {
    pub players: [usize; 2],
    pub counts: PairCounts,
    pub distinct: u64,
    /// Pairs whose two games had the same moves.
    pub mirrored: u64,
    pub as_black: Results,
    pub as_white: Results,
    /// The two margins of each pair without a forfeit, summed.
    margin: Mean,
}

pub(crate) struct Tally {
    rules: Rules,
    seen: HashSet<u64, BuildHasherDefault<Fold>>,
    pub pairs: u64,
    pub pairings: Vec<PairingTally>,
    pub openings: OpeningTable,
    /// Black's margins in each pair without a forfeit, summed.
    black_margin: Mean,
    pub adjudicated: u64,
    /// Games by the player who forfeited them, and the reason.
    pub forfeits: BTreeMap<(usize, &'static str), u64>,
    forfeits_of_first: u64,
    max_forfeits: Option<u64>,
    pub sprt: Option<SprtTally>,
}

impl Tally {
    pub fn new(experiment: &Experiment) -> Self {
        let pairings = experiment.pairings();
        Self {
            rules: experiment.rules(),
            seen: HashSet::default(),
            pairs: 0,
            openings: OpeningTable::new(pairings.len()),
            pairings: pairings
                .into_iter()
                .map(|players| PairingTally { players, ..Default::default() })
                .collect(),
            black_margin: Mean::default(),
            adjudicated: 0,
            forfeits: BTreeMap::new(),
            forfeits_of_first: 0,
            max_forfeits: experiment.max_forfeits,
            sprt: experiment.sprt.map(SprtTally::new),
        }
    }

    /// Whether the run has ended early, so that no more pairs are wanted.
    pub fn is_closed(&self) -> bool {
        self.too_many_forfeits() || self.sprt.as_ref().is_some_and(SprtTally::is_closed)
    }

    pub fn too_many_forfeits(&self) -> bool {
        self.max_forfeits.is_some_and(|most| self.forfeits_of_first > most)
    }

    pub fn push(&mut self, pair: &PairResult) {
        let at = (self.pairs % self.pairings.len() as u64) as usize;
        let distinct = self.is_new(at, pair);
        let points = half_points(self.rules, pair.scores);
        let score = pair_score(self.rules, pair.scores);
        let ends = pair.ends();
        let finished = !ends.into_iter().any(End::is_forfeit);

        let tally = &mut self.pairings[at];
        tally.as_black.push(points[0]);
        tally.as_white.push(points[1]);
        tally.counts.push(score.half_points);
        tally.distinct += u64::from(distinct);
        tally.mirrored += u64::from(pair.moves[0] == pair.moves[1]);
        if finished {
            tally.margin.push(score.margin);
            self.black_margin.push(pair.scores[0] + pair.scores[1]);
        }
        let mut breakdowns = [0; 2];
        for (end, points) in ends.into_iter().zip(points) {
            self.adjudicated += u64::from(end == End::Adjudicated);
            if end.is_forfeit() {
                let loser = usize::from(points > 0);
                *self.forfeits.entry((tally.players[loser], end.name())).or_default() += 1;
                self.forfeits_of_first += u64::from(tally.players[loser] == 0);
                breakdowns[loser] += u64::from(is_breakdown(end));
            }
        }
        let opening =
            self.openings.push(pair.opening, at, score.half_points, finished.then_some(pair.scores));
        if let Some(sprt) = &mut self.sprt {
            let on_the_board = pair.on_the_board.map(|scores| pair_score(self.rules, scores));
            sprt.push(TestedPair { opening, distinct, score, on_the_board, breakdowns });
        }
        self.pairs += 1;
    }

    fn is_new(&mut self, pairing: usize, pair: &PairResult) -> bool {
        let key = Fold::of((pairing as u64, pair.moves[0], pair.moves[1]));
        if self.seen.len() == REMEMBERED_PAIRS / 64 {
            // One step to the full size saves copying, and memory is flat from here on.
            self.seen.reserve(REMEMBERED_PAIRS - self.seen.len());
        }
        if self.seen.len() < REMEMBERED_PAIRS { self.seen.insert(key) } else { !self.seen.contains(&key) }
    }

    /// Whether some pairing has played from the same position twice.
    pub fn openings_came_again(&self) -> bool {
        self.pairs.div_ceil(self.pairings.len() as u64) > self.openings.count() as u64
    }

    /// How many independent pairs those of a pairing are worth.
    pub fn effective_pairs(&self, pairing: usize) -> u64 {
        let PairingTally { counts, distinct, .. } = self.pairings[pairing];
        if self.openings_came_again() {
            counts.effective_pairs(&self.openings.points(pairing), distinct)
        } else {
            distinct
        }
    }

    /// The mean margin of a pairing's first player, in discs a game.
    pub fn margin(&self, pairing: usize) -> MeanEstimate {
        let PairingTally { margin, distinct, .. } = self.pairings[pairing];
        let clustered = self.openings_came_again() && self.openings.count() > 1;
        if clustered { self.openings.margins(pairing).clustered() } else { margin.estimate(distinct) }
            .scaled(0.5)
    }

    /// Black's mean margin, in discs a game.
    pub fn black_margin(&self) -> MeanEstimate {
        let estimate = match self.openings.count() {
            1 => self.black_margin.estimate(self.pairings.iter().map(|pairing| pairing.distinct).sum()),
            _ => self.openings.black_margins().clustered(),
        };
        estimate.scaled(0.5)
    }
}

/// The first player's half points in each game, given Black's margins.
fn half_points(rules: Rules, scores: [i32; 2]) -> [usize; 2] {
    let of = |score, color| rules.winner(score).map_or(1, |winner| if winner == color { 2 } else { 0 });
    [of(scores[0], Color::Black), of(scores[1], Color::White)]
}

fn pair_score(rules: Rules, scores: [i32; 2]) -> PairScore {
    PairScore { half_points: half_points(rules, scores).iter().sum(), margin: scores[0] - scores[1] }
}
