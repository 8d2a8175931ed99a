//! Where one of two players loses more discs than the other.

use std::collections::BTreeSet;

use flankbench_board::Phase;
use flankbench_stats::MeanEstimate;
use serde::Serialize;

use crate::{
    figure::{Figure, Origin},
    judged::Judged,
};

/// A phase is blamed if its difference is this many times its 95% error. With three phases to choose from,
/// that happens to equal players about once in a hundred analyses.
const CLEARLY: f64 = 1.5;

/// The discs a game that the first of two players loses more than the second, in one part of the game.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Difference {
    /// `opening`, `middle game` or `endgame`. A phase has two parts if only its end is solved.
    pub phase: &'static str,
    /// The most empty squares of a move in it.
    pub most_empties: u32,
    /// The fewest.
    pub fewest_empties: u32,
    /// Whether the moves were solved, and not judged.
    pub exact: bool,
    /// The difference.
    pub discs: f64,
    /// Half the width of its 95% interval over openings, or `None` until two of them differ.
    pub discs_95: Option<f64>,
    /// The discs a game that each of the two loses there.
    pub discs_lost: [f64; 2],
}

/// How far the [`Difference`]s account for the games between two players. Figures are discs a game, and those
/// that end in `_95` are as there.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct HeadToHead {
    /// The first and the second. The first has Black in the first game.
    pub players: [String; 2],
    /// The games that count: those of the pairs that have a margin and no forfeit.
    pub games: u64,
    /// The games that each of the two forfeited.
    pub forfeits: [u64; 2],
    /// By how much the first really lost. It is negative if the first won.
    pub margin: f64,
    /// Its error.
    pub margin_95: Option<f64>,
    /// The sum of the differences.
    pub explained: f64,
    /// Its error.
    pub explained_95: Option<f64>,
    /// That sum as a share of the margin, if the margin is clear of zero.
    pub explained_share: Option<f64>,
    /// The phase with the largest difference, if any is clearly not chance and goes the way of the margin.
    pub weakness: Option<Weakness>,
}

/// A phase in which one player clearly loses more than the other.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Weakness {
    /// The player who loses more.
    pub player: String,
    /// `opening`, `middle game` or `endgame`.
    pub phase: &'static str,
    /// How many discs a game more.
    pub discs: f64,
    /// Half the width of the 95% interval.
    pub discs_95: f64,
}

/// The sums behind a [`HeadToHead`], for as long as all games are between the same two players.
pub(crate) struct Duel {
    pub players: [String; 2],
    forfeits: [u64; 2],
    margin: Figure,
    explained: Figure,
    /// By the index of the phase.
    phases: [Figure; 3],
    /// The judged part of each phase, and its exact part.
    parts: [[Part; 2]; 3],
}

#[derive(Default)]
struct Part {
    /// The numbers of empty squares before its moves.
    empties: BTreeSet<u32>,
    lost: [f64; 2],
    difference: Figure,
}

impl Duel {
    pub fn begun_by(game: &Judged) -> Self {
        Self {
            players: [game.record.black.clone(), game.record.white.clone()],
            forfeits: [0; 2],
            margin: Figure::default(),
            explained: Figure::default(),
            phases: Default::default(),
            parts: Default::default(),
        }
    }

    /// Whether a game is between its two players.
    pub fn has(&self, game: &Judged) -> bool {
        let [first, second] = &self.players;
        let sides = [&game.record.black, &game.record.white];
        first != second && (sides == [first, second] || sides == [second, first])
    }

    pub fn add(&mut self, sample: &[Judged], origin: Origin) {
        let index = |name: &str| usize::from(name != self.players[0]);
        let mut margin = Some(0);
        for Judged { record, .. } in sample {
            let outcome = record.outcome();
            if record.end.is_forfeit() {
                let loser = outcome.and_then(|outcome| outcome.winner).map(|winner| !winner);
                loser.inspect(|&loser| {
                    self.forfeits[index([&record.black, &record.white][loser as usize])] += 1
                });
            }
            let for_black = outcome.and_then(|outcome| outcome.margin).filter(|_| !record.end.is_forfeit());
            let against_first = for_black.map(|margin| [-margin, margin][index(&record.black)]);
            margin = margin.zip(against_first).map(|(sum, margin)| sum + margin);
        }
        let Some(margin) = margin else { return };

        let mut differences = [[0.0; 2]; 3];
        for (game, verdict) in sample.iter().flat_map(|game| game.verdicts.iter().map(move |of| (game, of))) {
            let player = index(game.player(verdict));
            let phase = verdict.phase() as usize;
            let part = &mut self.parts[phase][usize::from(verdict.is_exact)];
            part.empties.insert(verdict.empties());
            part.lost[player] += verdict.loss();
            differences[phase][usize::from(verdict.is_exact)] += [1.0, -1.0][player] * verdict.loss();
        }
        let games = sample.len() as u32;
        self.margin.add_discs(origin, margin.into(), games);
        self.explained.add_discs(origin, differences.as_flattened().iter().sum(), games);
        for (phase, differences) in self.phases.iter_mut().zip(differences) {
            phase.add_discs(origin, differences.iter().sum(), games);
        }
        for (part, &difference) in self.parts.as_flattened_mut().iter_mut().zip(differences.as_flattened()) {
            part.difference.add_discs(origin, difference, games);
        }
    }

    pub fn comparison(&self) -> HeadToHead {
        let margin = self.margin.discs();
        let explained = self.explained.discs();
        let is_clear = |mean: &f64| mean.abs() > margin.error_95.unwrap_or(f64::INFINITY);
        HeadToHead {
            players: self.players.clone(),
            games: self.margin.totals()[1],
            forfeits: self.forfeits,
            margin: margin.mean.unwrap_or(f64::NAN),
            margin_95: margin.error_95,
            explained: explained.mean.unwrap_or(f64::NAN),
            explained_95: explained.error_95,
            explained_share: explained.mean.zip(margin.mean.filter(is_clear)).map(|(part, all)| part / all),
            weakness: self.weakness(margin.mean.filter(is_clear)),
        }
    }

    /// With a clear `margin`, only the player who is behind can have one.
    fn weakness(&self, margin: Option<f64>) -> Option<Weakness> {
        let weakness = |(phase, figure): (Phase, &Figure)| {
            let MeanEstimate { mean, error_95, .. } = figure.discs();
            let (discs, discs_95) =
                mean.zip(error_95).filter(|(mean, error)| mean.abs() > CLEARLY * error)?;
            let player = self.players[usize::from(discs < 0.0)].clone();
            let weakness = Weakness { player, phase: phase.name(), discs: discs.abs(), discs_95 };
            margin.is_none_or(|margin| margin * discs > 0.0).then_some(weakness)
        };
        let clear = Phase::ALL.into_iter().zip(&self.phases).filter_map(weakness);
        clear.max_by(|a, b| a.discs.total_cmp(&b.discs))
    }

    /// In the order of play.
    pub fn differences(&self) -> Vec<Difference> {
        let games = self.margin.totals()[1] as f64;
        let row = |phase: Phase, exact: bool| {
            let part = &self.parts[phase as usize][usize::from(exact)];
            let difference = part.difference.discs();
            Some(Difference {
                phase: phase.name(),
                most_empties: *part.empties.last()?,
                fewest_empties: *part.empties.first()?,
                exact,
                discs: difference.mean?,
                discs_95: difference.error_95,
                discs_lost: part.lost.map(|lost| lost / games),
            })
        };
        Phase::ALL.into_iter().flat_map(|phase| [row(phase, false), row(phase, true)]).flatten().collect()
    }
}
