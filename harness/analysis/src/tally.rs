//! Adding up verdicts by player and phase.

use std::collections::{BTreeMap, HashMap};

use flankbench_stats::{Cluster, MeanEstimate, Ratio};

use crate::{Accuracy, Phase, PlayerAccuracy, judged::Judged};

/// The empty squares in a phase.
const PHASE: u32 = 4;

/// How many of each player's costliest games are kept for the report.
const KEPT: usize = 5;

#[derive(Default)]
pub(crate) struct Tally {
    players: BTreeMap<String, Player>,
}

#[derive(Default)]
struct Player {
    games: u64,
    all: Sums,
    phases: BTreeMap<u32, Sums>,
    /// With the discs that it lost in each, most first.
    costliest: Vec<(u32, Judged)>,
}

/// One player's moves in one sample.
#[derive(Clone, Copy, Default)]
struct Counts {
    moves: u32,
    lost: u32,
    perfect: u32,
    won: u32,
    thrown: u32,
}

#[derive(Default)]
struct Sums {
    lost: Figure,
    perfect: Figure,
    thrown: Figure,
}

/// An amount for each move, and what its error rests on.
#[derive(Default)]
struct Figure {
    all: Ratio,
    /// The samples that repeat no other.
    distinct: u64,
    /// Those of them that name no opening.
    independent: Ratio,
    by_opening: HashMap<u64, Cluster>,
}

impl Tally {
    /// Adds games that are independent of all others, though perhaps not of each other: a pair, a
    /// lone game or a position of a suite. A repeat counts in the figures but does not narrow the errors.
    pub fn add(&mut self, sample: &[Judged], is_repeat: bool) {
        self.add_from(None, sample, is_repeat);
    }

    /// The same for games that may depend on others from the same `opening`.
    pub fn add_from(&mut self, opening: Option<u64>, sample: &[Judged], is_repeat: bool) {
        // By player, and by phase or for them all.
        let mut counts = BTreeMap::<(&str, Option<u32>), Counts>::new();
        for game in sample {
            let mut losses = BTreeMap::<&str, u32>::new();
            for verdict in &game.verdicts {
                let name = game.player(verdict);
                let [was_won, is_won] = game.wins(verdict);
                *losses.entry(name).or_default() += verdict.loss();
                for phase in [None, Some((verdict.board.empties().len() - 1) / PHASE)] {
                    let counts = counts.entry((name, phase)).or_default();
                    counts.moves += 1;
                    counts.lost += verdict.loss();
                    counts.perfect += u32::from(verdict.loss() == 0);
                    counts.won += u32::from(was_won);
                    counts.thrown += u32::from(was_won && !is_won);
                }
            }
            for (name, lost) in losses {
                self.players.entry(name.into()).or_default().add_game(game, if is_repeat { 0 } else { lost });
            }
        }
        for ((name, phase), counts) in counts {
            let player = self.players.entry(name.into()).or_default();
            phase
                .map_or(&mut player.all, |phase| player.phases.entry(phase).or_default())
                .add(opening, counts, is_repeat);
        }
    }

    /// The players, most accurate first, each with its costliest games. No phase reaches past `empties`.
    pub fn finish(self, empties: u32) -> Vec<(PlayerAccuracy, Vec<Judged>)> {
        let phase = |(&phase, sums): (&u32, &Sums)| Phase {
            most_empties: (PHASE * (phase + 1)).min(empties),
            fewest_empties: PHASE * phase + 1,
            accuracy: sums.accuracy(),
        };
        let mut players = Vec::from_iter(self.players.into_iter().map(
            |(player, Player { games, all, phases, costliest })| {
                let phases = phases.iter().rev().map(phase).collect();
                (
                    PlayerAccuracy { player, games, accuracy: all.accuracy(), phases },
                    costliest.into_iter().map(|(_, game)| game).collect(),
                )
            },
        ));
        players.sort_by(|(a, _), (b, _)| {
            a.accuracy.discs_lost_per_move.total_cmp(&b.accuracy.discs_lost_per_move)
        });
        players
    }
}

impl Player {
    fn add_game(&mut self, game: &Judged, lost: u32) {
        self.games += 1;
        let rank = self.costliest.partition_point(|&(other, _)| other >= lost);
        if lost > 0 && rank < KEPT {
            self.costliest.insert(rank, (lost, game.clone()));
            self.costliest.truncate(KEPT);
        }
    }
}

impl Sums {
    fn add(&mut self, opening: Option<u64>, counts: Counts, is_repeat: bool) {
        self.lost.add(opening, counts.lost, counts.moves, is_repeat);
        self.perfect.add(opening, counts.perfect, counts.moves, is_repeat);
        self.thrown.add(opening, counts.thrown, counts.won, is_repeat);
    }

    fn accuracy(&self) -> Accuracy {
        let [discs_lost, moves] = self.lost.all.totals();
        let [wins_thrown_away, won_positions] = self.thrown.all.totals();
        let [lost, perfect, thrown] = [&self.lost, &self.perfect, &self.thrown].map(Figure::estimate);
        Accuracy {
            moves,
            discs_lost,
            discs_lost_per_move: lost.mean.unwrap_or_default(),
            discs_lost_per_move_95: lost.error_95,
            perfect_share: perfect.mean.unwrap_or_default(),
            perfect_share_95: perfect.error_95,
            won_positions,
            wins_thrown_away,
            thrown_share: thrown.mean,
            thrown_share_95: thrown.error_95,
        }
    }
}

impl Figure {
    fn add(&mut self, opening: Option<u64>, amount: u32, moves: u32, is_repeat: bool) {
        if moves == 0 {
            return;
        }
        self.all.push(amount, moves);
        self.distinct += u64::from(!is_repeat);
        if let Some(opening) = opening {
            let cluster = self.by_opening.entry(opening).or_default();
            cluster.total += i64::from(amount);
            cluster.size += u64::from(moves);
        } else if !is_repeat {
            self.independent.push(amount, moves);
        }
    }

    fn estimate(&self) -> MeanEstimate {
        let mut estimate = self.all.estimate(self.distinct);
        let mut clusters = self.independent;
        clusters.extend(self.by_opening.values().copied());
        // From a single opening, the figure holds for that one alone.
        if !self.by_opening.is_empty() && clusters.samples() > 1 {
            estimate.error_95 = clusters.clustered(0.0).error_95;
        }
        estimate
    }
}
