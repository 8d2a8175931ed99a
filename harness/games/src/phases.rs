//! The depth, nodes and time of each player's recorded moves, by phase.

use std::collections::BTreeMap;

use flankbench_board::{Game, Phase, Variant};
use flankbench_formats::MoveFigures;
use serde::{Deserialize, Serialize, Serializer};

/// What one player's recorded moves took in one phase. Each mean is over the moves that have that figure.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct PhaseCost {
    /// The player's name.
    pub player: String,
    /// The phase.
    #[serde(serialize_with = "by_name")]
    pub phase: Phase,
    /// The empty squares at which the phase begins.
    pub most_empties: u32,
    /// Those at which it ends.
    pub fewest_empties: u32,
    /// The moves recorded.
    pub moves: u64,
    /// The mean depth.
    pub depth: Option<f64>,
    /// The mean nodes of a move.
    pub nodes: Option<f64>,
    /// The mean time of a move.
    pub seconds: Option<f64>,
    /// The nodes of the moves that have both figures, over their time.
    pub nodes_per_second: Option<f64>,
}

fn by_name<S: Serializer>(phase: &Phase, to: S) -> Result<S::Ok, S::Error> {
    to.serialize_str(phase.name())
}

/// The sums behind [`PhaseCost`], by the index of the player.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct PhaseTally(BTreeMap<usize, [Sums; 3]>);

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
struct Sums {
    moves: u64,
    depth: Ratio,
    nodes: Ratio,
    nanoseconds: Ratio,
    nodes_per_nanosecond: Ratio,
}

/// One sum over another. They are whole numbers, so that the order of adding does not matter.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
struct Ratio(u64, u64);

impl Ratio {
    fn of(over: Option<u64>, under: Option<u64>) -> Self {
        over.zip(under).map_or(Self(0, 0), |(over, under)| Self(over, under))
    }

    fn add(&mut self, other: Self) {
        *self = Self(self.0.saturating_add(other.0), self.1.saturating_add(other.1));
    }

    fn value(self) -> Option<f64> {
        (self.1 > 0).then(|| self.0 as f64 / self.1 as f64)
    }
}

impl Sums {
    fn of(figures: &MoveFigures) -> Self {
        let nanoseconds = figures.seconds.map(|seconds| (1e9 * seconds).round() as u64);
        Self {
            moves: 1,
            depth: Ratio::of(figures.depth.map(u64::from), Some(1)),
            nodes: Ratio::of(figures.nodes, Some(1)),
            nanoseconds: Ratio::of(nanoseconds, Some(1)),
            nodes_per_nanosecond: Ratio::of(figures.nodes, nanoseconds),
        }
    }

    fn add(&mut self, other: &Self) {
        self.moves += other.moves;
        self.depth.add(other.depth);
        self.nodes.add(other.nodes);
        self.nanoseconds.add(other.nanoseconds);
        self.nodes_per_nanosecond.add(other.nodes_per_nanosecond);
    }
}

impl PhaseTally {
    /// Counts the moves of a pair. The first player is Black in its first game.
    pub fn add_pair(&mut self, [first, second]: [usize; 2], games: [(&Game, &[MoveFigures]); 2]) {
        for (sides, (game, figures)) in [[first, second], [second, first]].into_iter().zip(games) {
            for (figures, step) in figures.iter().zip(game.steps()).filter(|(figures, _)| !figures.is_empty())
            {
                let phases = self.0.entry(sides[step.board.to_move() as usize]).or_default();
                phases[Phase::of(&step.board) as usize].add(&Sums::of(figures));
            }
        }
    }

    /// Adds another tally of the same players.
    pub fn add(&mut self, other: &Self) {
        for (&player, more) in &other.0 {
            self.0.entry(player).or_default().iter_mut().zip(more).for_each(|(sums, more)| sums.add(more));
        }
    }

    /// Every phase of every player that has a recorded move.
    pub fn costs(&self, names: &[String], variant: Variant) -> Vec<PhaseCost> {
        let cost = |player: usize, phase: Phase, sums: &Sums| PhaseCost {
            player: names[player].clone(),
            phase,
            most_empties: *phase.empties(variant).end(),
            fewest_empties: *phase.empties(variant).start(),
            moves: sums.moves,
            depth: sums.depth.value(),
            nodes: sums.nodes.value(),
            seconds: sums.nanoseconds.value().map(|nanoseconds| nanoseconds / 1e9),
            nodes_per_second: sums.nodes_per_nanosecond.value().map(|rate| rate * 1e9),
        };
        let of_player = |(&player, sums): (&usize, &[Sums; 3])| {
            Phase::ALL.map(|phase| cost(player, phase, &sums[phase as usize]))
        };
        self.0.iter().flat_map(of_player).collect()
    }
}
