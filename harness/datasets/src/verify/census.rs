//! Counts by ply and by score, for the page.

use std::collections::BTreeMap;

use flankbench_board::Rules;

use super::shard::Findings;
use crate::{Split, layout::Layout, survey::Sketch};

/// The columns whose values should foresee the winner.
pub(super) const VALUES: [&str; 2] = ["value", "teacher"];
/// So near the end, even a poor search mostly knows who wins.
const LAST_PLIES: usize = 4;
const FEWEST_TO_JUDGE: u64 = 200;

#[derive(Clone, Debug)]
pub(super) struct Census {
    pub rules: Rules,
    pub plies: Vec<Ply>,
    /// The games with each margin for Black.
    pub scores: BTreeMap<i8, u64>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Ply {
    pub played: u64,
    pub sketch: Sketch,
    /// By split, and before augmentation.
    pub stored: [u64; 3],
    /// For each of [`VALUES`]: how often it named the loser, and how often the winner.
    pub foresaw: [[u64; 2]; 2],
}

impl Census {
    pub fn new(layout: &Layout) -> Self {
        Self {
            rules: layout.plan.rules(),
            plies: vec![Ply::default(); layout.longest_game()],
            scores: BTreeMap::new(),
        }
    }

    pub fn add(&mut self, split: Split, findings: &Findings) {
        findings.scores.iter().for_each(|&score| *self.scores.entry(score).or_default() += 1);
        for seen in &findings.positions {
            let ply = &mut self.plies[usize::from(seen.ply)];
            ply.played += 1;
            ply.sketch.add(seen.fingerprint);
            ply.stored[split as usize] += u64::from(seen.kept);
            for (counts, right) in ply.foresaw.iter_mut().zip(seen.foresaw) {
                right.into_iter().for_each(|right| counts[usize::from(right)] += 1);
            }
        }
    }

    /// How many positions are distinct, and among how many.
    pub fn distinct_positions(&self) -> (u64, u64) {
        self.plies.iter().fold((0, 0), |(distinct, all), ply| {
            (distinct + ply.sketch.distinct(ply.played), all + ply.played)
        })
    }

    /// Of values that look as if they came from the wrong side, as those of an outside engine may.
    pub fn warnings(&self) -> impl Iterator<Item = String> {
        VALUES.into_iter().enumerate().filter_map(|(which, name)| {
            let late = self.plies.iter().rev().filter(|ply| ply.played > 0).take(LAST_PLIES);
            let [wrong, right] = late.map(|ply| ply.foresaw[which]).fold([0; 2], |sum, ply| [sum[0] + ply[0], sum[1] + ply[1]]);
            let all = wrong + right;
            (all >= FEWEST_TO_JUDGE && 5 * wrong > 2 * all).then(|| {
                format!("In the last {LAST_PLIES} plies `{name}` favours the loser {wrong} times in {all}; is it from the mover's side?")
            })
        })
    }
}
