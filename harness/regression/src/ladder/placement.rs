//! Where a player stands on a ladder.

use flankbench_charts::{Axis, Chart, Interval, Table};
use flankbench_games::{Clock, ClockUse, Conditions, Ledger};
use flankbench_report::Report;
use flankbench_stats::{Estimate, PairCounts};
use flankbench_text::counted;
use serde::Serialize;

use super::{Ladder, PlacementRecipe, Rung, estimate::Evidence};
use crate::pairs::warnings;

/// Where a player stands on a [`Ladder`].
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Placement {
    /// The ladder's name.
    pub ladder: String,
    /// The player's name.
    pub player: String,
    /// Its rating on the ladder's scale, or a bound.
    #[serde(flatten)]
    pub estimate: Estimate,
    /// The pairs played.
    pub pairs: u64,
    /// Whether nothing is left to play.
    pub complete: bool,
    /// The source of all luck.
    pub seed: u64,
    /// The games lost off the board. They count as losses.
    pub forfeits: u64,
    /// The clock that the player was given, unless its spec has one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub clock: Option<Clock>,
    /// How the player used its clock, if it had one.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub clocks: Vec<ClockUse>,
    /// The results against every rung, weakest first.
    pub rungs: Vec<RungResult>,
    /// What the user should know before trusting the rating.
    pub warnings: Vec<String>,
    #[serde(skip)]
    conditions: Conditions,
}

/// A player's results against one [`Rung`].
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct RungResult {
    /// The opponent.
    #[serde(flatten)]
    pub rung: Rung,
    /// The pairs played against it, if any.
    pub pairs: u64,
    /// Those that gave the player 0, ½, 1, 1½ and 2 points.
    pub pair_counts: PairCounts,
    /// The player's share of the points.
    pub score: Option<f64>,
}

impl RungResult {
    /// The names of the [`cells`](Self::cells).
    #[doc(hidden)]
    pub const COLUMNS: [&str; 4] = ["Rung", "Elo", "Pairs", "Score"];

    /// Its row in a table for people, if it was played.
    #[doc(hidden)]
    pub fn cells(&self) -> Option<[String; 4]> {
        let score = format!("{:.1}%", 100.0 * self.score?);
        Some([self.rung.player.to_string(), self.rung.elo.to_string(), self.pairs.to_string(), score])
    }
}

impl Placement {
    pub(super) fn new(
        ladder: &Ladder,
        recipe: &PlacementRecipe,
        evidence: &Evidence,
        ledger: &Ledger,
    ) -> Self {
        let result = |(rung, &counts): (&Rung, &PairCounts)| RungResult {
            rung: rung.clone(),
            pairs: counts.pairs(),
            pair_counts: counts,
            score: counts.score(),
        };
        let rungs: Vec<_> = ladder.rungs.iter().zip(&evidence.counts).map(result).collect();
        let estimate = evidence.estimate();
        let remarks = [out_of_reach(ladder, &estimate), disagreement(&rungs), recipe.departure()];
        let pairs = rungs.iter().map(|result| result.pairs).sum();
        Self {
            ladder: ladder.name.into(),
            player: recipe.player.name(),
            estimate,
            pairs,
            complete: pairs >= recipe.pairs,
            seed: recipe.conditions.seed,
            forfeits: ledger.forfeits,
            conditions: recipe.conditions.clone(),
            clock: recipe.conditions.clock,
            clocks: ledger.clocks(),
            rungs,
            warnings: warnings(ledger).into_iter().chain(remarks.into_iter().flatten()).collect(),
        }
    }

    /// Its page, with its chart.
    pub fn report(&self) -> Report {
        let mut report = Report::new(&format!("{} on ladder {}", self.player, self.ladder));
        let (elo, pairs) = (&self.estimate, counted(self.pairs, "pair"));
        report.page().lead(&format!("{} is placed at {elo} Elo after {pairs}.", self.player));
        report.warnings(&self.warnings).chart("ladder", self.chart());
        let mut table = Table::new(RungResult::COLUMNS);
        self.rungs.iter().rev().filter_map(RungResult::cells).for_each(|cells| _ = table.row(cells));
        let facts = self.conditions.facts().into_iter().chain(self.clocks.iter().map(ClockUse::fact));
        report.page().table(&table).facts(facts);
        report
    }

    /// How many rungs are rated below the player, or below its bound.
    pub fn rungs_below(&self) -> usize {
        let Estimate { elo, lower, upper, .. } = self.estimate;
        self.rungs.partition_point(|result| Some(result.rung.elo) < elo.or(lower).or(upper))
    }

    /// The player among the rungs.
    pub fn chart(&self) -> Chart {
        let label = format!("▶ {}", self.player);
        let own = match self.estimate {
            Estimate { elo: Some(elo), lower: Some(lower), upper: Some(upper), .. } => {
                Interval::new(label, elo).error(lower, upper)
            }
            Estimate { lower: Some(lower), .. } => Interval::at_least(label, lower),
            Estimate { upper, .. } => Interval::at_most(label, upper.unwrap_or(f64::NAN)),
        };
        let mut rows: Vec<_> =
            self.rungs.iter().map(|row| Interval::new(row.rung.player.name(), row.rung.elo)).collect();
        rows.insert(self.rungs_below(), own);
        let title = format!("{} on ladder {}", self.player, self.ladder);
        Chart::intervals(title, Axis::linear("Logistic Elo above random"), rows.into_iter().rev()).subtitle(
            format!(
                "{} from {} pairs, with its 95% interval. The rungs' ratings are frozen.",
                self.estimate, self.pairs
            ),
        )
    }
}

/// A warning if the player is above the top rung, or may be and would be better placed on a taller ladder.
fn out_of_reach(ladder: &Ladder, estimate: &Estimate) -> Option<String> {
    let top = ladder.top();
    let above = "The player is above the top rung, so its rating rests on weaker opponents alone.";
    let above = (estimate.lower > Some(top)).then(|| above.to_string());
    let taller = estimate.elo.or(estimate.lower).filter(|&elo| elo > top).and_then(|_| ladder.taller());
    let advice = taller.map(|taller| {
        format!("The ladder `{}` has stronger rungs, up to {} Elo.", taller.name, taller.top())
    });
    above.into_iter().chain(advice).reduce(|above, advice| format!("{above} {advice}"))
}

/// A warning if two rungs, each on its own, give intervals that do not meet.
fn disagreement(rungs: &[RungResult]) -> Option<String> {
    /// A pair or two from the first rounds, if they happen to be split, give an interval that is far too narrow.
    const FEWEST_PAIRS: u64 = 10;
    let alone = |result: &RungResult| {
        let Estimate { elo, lower, upper, .. } = result.pair_counts.statistics(result.pairs).estimate;
        Some((
            [elo?, lower?, upper?].map(|difference| result.rung.elo + difference),
            result.rung.player.name(),
        ))
    };
    let alone: Vec<_> =
        rungs.iter().filter(|result| result.pairs >= FEWEST_PAIRS).filter_map(alone).collect();
    let ([high, lower, _], kind) = alone.iter().max_by(|a, b| a.0[1].total_cmp(&b.0[1]))?;
    let ([low, _, upper], harsh) = alone.iter().min_by(|a, b| a.0[2].total_cmp(&b.0[2]))?;
    (lower > upper).then(|| {
        format!(
            "The rungs disagree: `{kind}` alone gives {high:.0}, and `{harsh}` {low:.0}. The player's style suits some \
             opponents better than others, which the interval does not allow for."
        )
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_player_above_the_top_hears_of_a_taller_ladder_if_there_is_one() {
        let warning = |name, above: f64| {
            let ladder = Ladder::named(name).unwrap();
            let mut estimate = Estimate::default();
            estimate.elo = Some(ladder.top() + above);
            estimate.lower = Some(ladder.top() + above - 40.0);
            let warning = out_of_reach(&ladder, &estimate)?;
            Some([warning.contains("above the top rung"), warning.contains("`othello-2`")])
        };
        assert_eq!(warning("othello-1", -10.0), None);
        assert_eq!(warning("othello-1", 10.0), Some([false, true]));
        assert_eq!(warning("othello-1", 100.0), Some([true, true]));
        assert_eq!(warning("othello-2", 100.0), Some([true, false]));
        assert_eq!(warning("6x6-1", 100.0), Some([true, false]));
    }
}
