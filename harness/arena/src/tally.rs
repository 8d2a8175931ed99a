//! Running counts, fed with pairs in index order, live or from a file.

use std::{
    collections::{BTreeMap, HashSet},
    hash::{BuildHasherDefault, Hash, Hasher},
};

use flankbench_board::{Color, Game, Rules};
use flankbench_formats::End;
use flankbench_stats::{Mean, PairCounts};
use serde::{Deserialize, Serialize};

use crate::{Experiment, Results, gate::Gate};

/// Repeats are looked for among the first so many distinct pairs, which take 19 MB at most. A pair
/// that is likely enough to come twice is nearly always among them.
const REMEMBERED_PAIRS: usize = 1_800_000;

/// What the statistics need to know of a pair.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct PairResult {
    /// Black's margin in each game.
    scores: [i32; 2],
    /// The place of each end in [`End::ALL`].
    ends: [u8; 2],
    /// A hash of the moves of each game.
    moves: [u64; 2],
}

impl PairResult {
    pub fn new(games: [(&Game, i32, End); 2]) -> Self {
        let hash = |game: &Game| {
            let mut hasher = Fold::default();
            (game.start(), game.moves()).hash(&mut hasher);
            hasher.finish()
        };
        Self {
            scores: games.map(|(_, score, _)| score),
            ends: games.map(|(_, _, end)| End::ALL.iter().position(|&known| known == end).unwrap_or(0) as u8),
            moves: games.map(|(game, _, _)| hash(game)),
        }
    }
}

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
    pub margin: Mean,
}

pub(crate) struct Tally {
    rules: Rules,
    seen: HashSet<u64, BuildHasherDefault<Fold>>,
    pub pairs: u64,
    pub pairings: Vec<PairingTally>,
    /// Black's margins in each pair without a forfeit, summed.
    pub black_margin: Mean,
    pub adjudicated: u64,
    /// Games by the player who forfeited them, and the reason.
    pub forfeits: BTreeMap<(usize, &'static str), u64>,
    pub gate: Option<Gate>,
}

impl Tally {
    pub fn new(experiment: &Experiment) -> Self {
        Self {
            rules: experiment.rules(),
            seen: HashSet::default(),
            pairs: 0,
            pairings: experiment
                .pairings()
                .into_iter()
                .map(|players| PairingTally { players, ..Default::default() })
                .collect(),
            black_margin: Mean::default(),
            adjudicated: 0,
            forfeits: BTreeMap::new(),
            gate: experiment.sprt.map(Gate::new),
        }
    }

    /// Whether a sequential test has ended, so that no more pairs count.
    pub fn is_closed(&self) -> bool {
        self.gate.as_ref().is_some_and(Gate::is_closed)
    }

    pub fn push(&mut self, pair: &PairResult) {
        let at = (self.pairs % self.pairings.len() as u64) as usize;
        let distinct = self.is_new(at, pair);
        let tally = &mut self.pairings[at];
        let (mut half_points, mut forfeited, mut second_broke) = (0, false, false);
        for (game, color) in [Color::Black, Color::White].into_iter().enumerate() {
            let points =
                self.rules.winner(pair.scores[game]).map_or(1, |winner| if winner == color { 2 } else { 0 });
            [&mut tally.as_black, &mut tally.as_white][game].push(points);
            half_points += points;
            let end = End::ALL.get(usize::from(pair.ends[game])).copied().unwrap_or(End::Normal);
            self.adjudicated += u64::from(end == End::Adjudicated);
            if end.is_forfeit() {
                *self.forfeits.entry((tally.players[usize::from(points > 0)], end.name())).or_default() += 1;
                forfeited = true;
                second_broke |= points > 0 && end != End::Resign;
            }
        }
        let margin = pair.scores[0] - pair.scores[1];
        if !forfeited {
            tally.margin.push(margin);
            self.black_margin.push(pair.scores[0] + pair.scores[1]);
        }
        tally.counts.push(half_points);
        tally.distinct += u64::from(distinct);
        tally.mirrored += u64::from(pair.moves[0] == pair.moves[1]);
        self.pairs += 1;
        match &mut self.gate {
            Some(gate) if second_broke => gate.skip_forfeit(),
            Some(gate) if distinct => gate.push(half_points, margin),
            Some(gate) => gate.skip_repeat(),
            None => {}
        }
    }

    fn is_new(&mut self, pairing: usize, pair: &PairResult) -> bool {
        let mut hasher = Fold::default();
        [pairing as u64, pair.moves[0], pair.moves[1]].into_iter().for_each(|word| hasher.write_u64(word));
        let key = hasher.finish();
        if self.seen.len() == REMEMBERED_PAIRS / 64 {
            // One step to the full size saves copying, and memory is flat from here on.
            self.seen.reserve(REMEMBERED_PAIRS - self.seen.len());
        }
        if self.seen.len() < REMEMBERED_PAIRS { self.seen.insert(key) } else { !self.seen.contains(&key) }
    }
}

/// A quick hash that is the same in every process.
#[derive(Default)]
struct Fold(u64);

impl Hasher for Fold {
    fn finish(&self) -> u64 {
        self.0
    }

    fn write(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|&byte| self.write_u64(byte.into()));
    }

    fn write_u64(&mut self, word: u64) {
        let product = u128::from(self.0 ^ word ^ 0x243f_6a88_85a3_08d3) * 0x9e37_79b9_7f4a_7c15;
        self.0 = product as u64 ^ (product >> 64) as u64;
    }
}
