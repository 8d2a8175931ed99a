//! Results from files, summed by who met and from which opening.

use std::collections::HashMap;

use flankbench_stats::{OpeningResult, PairCounts, Pairing};

/// The opening of games that name none.
const UNNAMED: u32 = u32::MAX;

/// Results as they come. A sorted list that is merged as it fills takes a third of a map's memory.
#[derive(Default)]
pub(super) struct Meetings {
    entries: Vec<Entry>,
    /// How many there were after they were last merged.
    merged: usize,
    /// The number of each opening, by its hash.
    openings: HashMap<u64, u32>,
}

/// What was played as a whole.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Unit {
    Game = 1,
    Pair = 2,
}

/// Pairs or games that ended alike.
#[derive(Clone, Copy)]
struct Entry {
    players: [u32; 2],
    unit: Unit,
    opening: u32,
    /// The first player's, in each of them.
    half_points: u8,
    count: u64,
    repeats: u64,
}

/// The results, ready to rate.
#[derive(Default)]
pub(super) struct Table {
    pub pairings: Vec<Pairing>,
    /// The results by opening, each with the index of its pairing, in that order.
    results: Vec<(usize, OpeningResult)>,
    pub scores: Scores,
    pub is_from_one_position: bool,
}

/// The share of the points of the lower of two players' numbers, sorted by those.
#[derive(Clone, Debug, Default)]
pub(super) struct Scores(Vec<([u32; 2], f64)>);

impl Meetings {
    /// Adds `count` pairs or games, in each of which the first player made `half_points`.
    pub fn add(
        &mut self,
        players: [usize; 2],
        opening: Option<u64>,
        unit: Unit,
        half_points: usize,
        count: u64,
        is_repeat: bool,
    ) {
        let next = self.openings.len() as u32;
        let entry = Entry {
            players: players.map(|player| player as u32),
            unit,
            opening: opening.map_or(UNNAMED, |hash| *self.openings.entry(hash).or_insert(next)),
            half_points: half_points as u8,
            count,
            repeats: is_repeat.into(),
        };
        self.entries.push(entry.in_order());
        if self.entries.len() > 4 * self.merged.max(16_384) {
            self.merge();
        }
    }

    fn merge(&mut self) {
        let key = |entry: &Entry| (entry.players, entry.unit, entry.opening, entry.half_points);
        self.entries.sort_unstable_by_key(key);
        self.entries.dedup_by(|next, kept| {
            let same = key(next) == key(kept);
            if same {
                kept.count += next.count;
                kept.repeats += next.repeats;
            }
            same
        });
        self.merged = self.entries.len();
    }

    /// `players` holds the players' present numbers, in the order in which they are to be numbered.
    pub fn into_table(mut self, players: &[usize]) -> Table {
        self.renumber(players);
        let mut uses = vec![0; self.openings.len()];
        for entry in self.entries.iter().filter(|entry| entry.opening != UNNAMED) {
            uses[entry.opening as usize] += entry.count;
        }
        // Pairs without an opening are a run's from the usual start. Games without one are people's own.
        let start =
            |entry: &Entry| (entry.opening != UNNAMED || entry.unit == Unit::Pair).then_some(entry.opening);
        let first = self.entries.first().and_then(start);
        let is_from_one_position = first.is_some() && self.entries.iter().all(|entry| start(entry) == first);

        let mut table = Table { is_from_one_position, ..Table::default() };
        for meeting in self.entries.chunk_by(|a, b| a.players == b.players) {
            let (games, half_points) = totals(meeting);
            table.scores.0.push((meeting[0].players, half_points as f64 / 2.0 / games as f64));
            for entries in
                meeting.chunk_by(|a, b| a.unit == b.unit && (a.opening == UNNAMED) == (b.opening == UNNAMED))
            {
                let is_shared =
                    |entry: &Entry| uses.get(entry.opening as usize).is_some_and(|&uses| uses > 1);
                table.push(entries, !is_from_one_position && entries.iter().any(is_shared));
            }
        }
        table
    }

    /// Numbers the openings by their hashes, so that the order of the games changes nothing.
    fn renumber(&mut self, players: &[usize]) {
        let mut openings: Vec<_> = self.openings.iter().collect();
        openings.sort_unstable();
        let openings = places(openings.into_iter().map(|(_, &number)| number as usize));
        let players = places(players.iter().copied());
        for entry in &mut self.entries {
            entry.players = entry.players.map(|player| players[player as usize]);
            entry.opening = openings.get(entry.opening as usize).copied().unwrap_or(UNNAMED);
            *entry = entry.in_order();
        }
        self.merge();
    }
}

impl Entry {
    /// The same from the side of the lower number.
    fn in_order(mut self) -> Self {
        if self.players[0] > self.players[1] {
            self.players.reverse();
            self.half_points = 2 * self.unit as u8 - self.half_points;
        }
        self
    }
}

impl Table {
    /// Adds a pairing of these entries, which have the same players and unit.
    fn push(&mut self, entries: &[Entry], by_opening: bool) {
        for entries in entries.chunk_by(|a, b| a.opening == b.opening).filter(|_| by_opening) {
            let (games, half_points) = totals(entries);
            let result = OpeningResult { opening: entries[0].opening as usize, games, half_points };
            self.results.push((self.pairings.len(), result));
        }
        let mut counts = [0; 5];
        entries.iter().for_each(|entry| counts[usize::from(entry.half_points)] += entry.count);
        let repeats = entries.iter().map(|entry| entry.repeats).sum();
        let [first, second] = entries[0].players.map(|player| player as usize);
        self.pairings.push(match entries[0].unit {
            Unit::Pair => {
                Pairing::pairs(first, second, PairCounts(counts), PairCounts(counts).pairs() - repeats)
            }
            Unit::Game => {
                Pairing::games(first, second, counts[2], counts[1], counts[0]).with_repeats(repeats)
            }
        });
    }

    /// A pairing's results by opening, unless it shares no opening.
    pub fn by_opening(&self, pairing: usize) -> Vec<OpeningResult> {
        let from = self.results.partition_point(|&(at, _)| at < pairing);
        self.results[from..].iter().take_while(|&&(at, _)| at == pairing).map(|&(_, result)| result).collect()
    }
}

impl Scores {
    /// The share of the points that `player` took from `opponent`, if they met.
    pub fn of(&self, player: usize, opponent: usize) -> Option<f64> {
        let players = [player.min(opponent) as u32, player.max(opponent) as u32];
        let (_, score) = self.0[self.0.binary_search_by_key(&players, |&(players, _)| players).ok()?];
        Some(if player < opponent { score } else { 1.0 - score })
    }
}

/// The games, and the first player's half points.
fn totals(entries: &[Entry]) -> (u64, u64) {
    let sum = |each: fn(&Entry) -> u8| entries.iter().map(|entry| entry.count * u64::from(each(entry))).sum();
    (sum(|entry| entry.unit as u8), sum(|entry| entry.half_points))
}

/// The place of each number in `order`.
fn places(order: impl ExactSizeIterator<Item = usize>) -> Vec<u32> {
    let mut places = vec![0; order.len()];
    order.enumerate().for_each(|(place, number)| places[number] = place as u32);
    places
}
