//! The charts of what the judge found.

use flankbench_board::Phase;
use flankbench_charts::{Axis, Chart, Interval, Point, Series};

use crate::Analysis;

pub(super) const DIFFERENCE: &str = "difference";
/// More curves than this cannot be told apart.
const MOST_CURVES: usize = 8;

pub(super) fn evaluation_chart_name(phase: Phase) -> String {
    format!("evaluation-{}", phase.name().replace(' ', "-"))
}

impl Analysis {
    pub(super) fn difference_chart(&self) -> Option<Chart> {
        let [first, second] = &self.comparison.as_ref().filter(|of| of.games > 0)?.players;
        let rows = self.difference.iter().map(|of| {
            let label = format!("{}{}", of.phase, if of.exact { ", exact" } else { "" });
            let row = Interval::new(label, of.discs);
            of.discs_95.map_or(row.clone(), |error| row.error(of.discs - error, of.discs + error))
        });
        let chart =
            Chart::intervals("Where the discs went", Axis::linear("Discs a game"), rows).rule(0.0, "");
        Some(chart.subtitle(format!(
            "What {first} loses more than {second}, with 95% intervals. Judged, unless marked exact"
        )))
    }

    pub(super) fn evaluation_charts(&self) -> impl Iterator<Item = (String, Chart)> {
        Phase::ALL.into_iter().filter_map(|phase| {
            let rows = self.evaluations.iter().filter(|of| of.phase == phase.name() && of.curve.len() > 1);
            let mut rows = Vec::from_iter(rows.take(MOST_CURVES));
            // A player has the same colour as in the chart of the discs lost.
            rows.sort_by_key(|of| self.players.iter().position(|player| player.player == of.player));
            let values = || rows.iter().flat_map(|of| &of.curve).map(|&[value, _]| value);
            let ends = [values().reduce(f64::min)?, values().reduce(f64::max)?];
            let curves = rows
                .iter()
                .map(|of| Series::new(&of.player, of.curve.iter().map(|&[x, y]| Point::new(x, y))));
            let diagonal = Series::new("the true value", ends.map(|end| Point::new(end, end))).dashed();
            let truth = match rows[0].exact_positions {
                0 => "The judge's value, in discs",
                exact if exact == rows[0].positions => "The exact score, in discs",
                _ => "The judge's value or the exact score, in discs",
            };
            let chart = Chart::lines(
                format!("Own evaluations in the {phase}"),
                Axis::linear(truth),
                Axis::linear("The player's evaluation"),
                curves.chain([diagonal]),
            );
            Some((
                evaluation_chart_name(phase),
                chart.subtitle("Means over positions of about the same value"),
            ))
        })
    }
}
