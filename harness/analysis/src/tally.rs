//! Adding up exact verdicts by player and phase.

use std::collections::BTreeMap;

use crate::{
    Accuracy, Phase, PlayerAccuracy,
    figure::{Figure, Origin},
    judged::{Judged, Verdict},
};

/// The empty squares in a phase.
const PHASE: u32 = 4;

#[derive(Default)]
pub(crate) struct Tally {
    players: BTreeMap<String, Player>,
}

#[derive(Default)]
struct Player {
    games: u64,
    all: Sums,
    phases: BTreeMap<u32, Sums>,
}

/// One player's moves in one sample.
#[derive(Clone, Copy, Default)]
struct Counts {
    moves: u32,
    perfect: u32,
    /// The moves that have a score, and are not only a hit or a miss.
    scored: u32,
    lost: u32,
    won: u32,
    thrown: u32,
}

#[derive(Default)]
struct Sums {
    lost: Figure,
    perfect: Figure,
    thrown: Figure,
}

impl Tally {
    pub fn add(&mut self, sample: &[Judged], origin: Origin) {
        // By player, and by phase or for them all.
        let mut counts = BTreeMap::<(&str, Option<u32>), Counts>::new();
        for game in sample {
            let mut names = Vec::new();
            for verdict in &game.verdicts {
                let name = game.player(verdict);
                if !names.contains(&name) {
                    names.push(name);
                    self.player(name).games += 1;
                }
                for phase in phases(verdict.empties()).into_iter().filter(|_| verdict.is_exact) {
                    counts.entry((name, phase)).or_default().add(game, verdict);
                }
            }
        }
        for ((name, phase), counts) in counts {
            self.player(name).sums(phase).add(origin, counts);
        }
    }

    /// Adds a position in which a move is only a hit or a miss.
    pub fn add_unscored(&mut self, name: &str, empties: u32, is_hit: bool, origin: Origin) {
        let player = self.player(name);
        player.games += 1;
        for phase in phases(empties) {
            player.sums(phase).add(origin, Counts { moves: 1, perfect: is_hit.into(), ..Counts::default() });
        }
    }

    fn player(&mut self, name: &str) -> &mut Player {
        self.players.entry(name.into()).or_default()
    }

    /// The players, most accurate first. No phase reaches past `empties`.
    pub fn finish(&self, empties: u32) -> Vec<PlayerAccuracy> {
        let phase = |(&phase, sums): (&u32, &Sums)| Phase {
            most_empties: (PHASE * (phase + 1)).min(empties),
            fewest_empties: PHASE * phase + 1,
            accuracy: sums.accuracy(),
        };
        let mut players = Vec::from_iter(self.players.iter().map(|(name, player)| PlayerAccuracy {
            player: name.clone(),
            games: player.games,
            accuracy: player.all.accuracy(),
            phases: player.phases.iter().rev().map(phase).collect(),
        }));
        players.sort_by(|PlayerAccuracy { accuracy: a, .. }, PlayerAccuracy { accuracy: b, .. }| {
            let by_share = b.perfect_share.total_cmp(&a.perfect_share);
            a.discs_lost_per_move.total_cmp(&b.discs_lost_per_move).then(by_share)
        });
        players
    }
}

fn phases(empties: u32) -> [Option<u32>; 2] {
    [None, Some((empties - 1) / PHASE)]
}

impl Player {
    fn sums(&mut self, phase: Option<u32>) -> &mut Sums {
        phase.map_or(&mut self.all, |phase| self.phases.entry(phase).or_default())
    }
}

impl Counts {
    fn add(&mut self, game: &Judged, verdict: &Verdict) {
        let [was_won, is_won] = game.wins(verdict);
        self.moves += 1;
        self.perfect += u32::from(verdict.loss() == 0.0);
        self.scored += 1;
        self.lost += verdict.loss() as u32;
        self.won += u32::from(was_won);
        self.thrown += u32::from(was_won && !is_won);
    }
}

impl Sums {
    fn add(&mut self, origin: Origin, counts: Counts) {
        self.lost.add(origin, counts.lost, counts.scored);
        self.perfect.add(origin, counts.perfect, counts.moves);
        self.thrown.add(origin, counts.thrown, counts.won);
    }

    fn accuracy(&self) -> Accuracy {
        let [wins_thrown_away, won_positions] = self.thrown.totals();
        let [lost, perfect, thrown] = [&self.lost, &self.perfect, &self.thrown].map(Figure::estimate);
        Accuracy {
            moves: self.perfect.totals()[1],
            discs_lost: self.lost.totals()[0],
            discs_lost_per_move: lost.mean.unwrap_or(f64::NAN),
            discs_lost_per_move_95: lost.error_95,
            perfect_share: perfect.mean.unwrap_or(f64::NAN),
            perfect_share_95: perfect.error_95,
            won_positions,
            wins_thrown_away,
            thrown_share: thrown.mean,
            thrown_share_95: thrown.error_95,
        }
    }
}
