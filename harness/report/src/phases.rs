//! Depth, nodes and time by phase.

use std::collections::HashMap;

use flankbench_arena::Summary;
use flankbench_board::Phase;
use flankbench_charts::{Axis, Bar, Bars, Chart, Table};
use flankbench_games::PhaseCost;

use crate::Report;

/// More bars side by side than this cannot be told apart.
const MOST_CHARTED: usize = 8;
const MOST_ROWS: usize = 300;

/// The header of the table.
pub const COLUMNS: [&str; 8] =
    ["Player", "Phase", "Empty", "Moves", "Depth", "Nodes", "Time", "Nodes a second"];
/// The columns after these depend on the clock.
pub(crate) const TIMELESS: usize = 6;

/// The means for a move. What is unknown is empty.
pub fn cells(cost: &PhaseCost) -> [String; 8] {
    [
        Some(cost.player.clone()),
        Some(cost.phase.name().into()),
        Some(format!("{} to {}", cost.most_empties, cost.fewest_empties)),
        Some(cost.moves.to_string()),
        cost.depth.map(|depth| format!("{depth:.1}")),
        cost.nodes.map(|nodes| format!("{nodes:.0}")),
        cost.seconds.map(time),
        cost.nodes_per_second.map(|rate| format!("{rate:.0}")),
    ]
    .map(Option::unwrap_or_default)
}

/// Such as `12.3 µs` or `1.50 s`.
pub(crate) fn time(seconds: f64) -> String {
    let (amount, unit) = match seconds {
        ..1e-3 => (1e6 * seconds, "µs"),
        ..1.0 => (1e3 * seconds, "ms"),
        _ => (seconds, "s"),
    };
    format!("{amount:.*} {unit}", if amount < 10.0 { 2 } else { 1 })
}

impl Report {
    pub(crate) fn phases(&mut self, summary: &Summary) {
        if summary.phases.is_empty() {
            return;
        }
        self.page()
            .heading("By phase")
            .paragraph("Means for a move, with depths and nodes as each player counts them.");
        let mut table = Table::new(COLUMNS);
        summary.phases.iter().take(MOST_ROWS).for_each(|cost| _ = table.row(cells(cost)));
        self.page().table(&table);
        if let Some(chart) = chart(summary, "Depth by phase", Axis::linear("Mean depth"), |cost| cost.depth) {
            self.chart("depth", chart);
        }
        let axis = Axis::linear("Mean time for a move").unit("s");
        if let Some(chart) = chart(summary, "Time by phase", axis, |cost| cost.seconds) {
            self.chart("time", chart);
        }
    }
}

/// A bar for each player in each phase, if there are a few players that have the figure.
fn chart(summary: &Summary, title: &str, axis: Axis, figure: fn(&PhaseCost) -> Option<f64>) -> Option<Chart> {
    let groups = summary.phases.chunk_by(|a, b| a.player == b.player).filter_map(|costs| {
        let known: HashMap<_, _> =
            costs.iter().filter_map(|cost| Some((cost.phase as usize, figure(cost)?))).collect();
        let bars =
            Phase::ALL.map(|phase| Bar::new(known.get(&(phase as usize)).copied().unwrap_or(f64::NAN)));
        (!known.is_empty()).then(|| Bars::new(&costs[0].player, bars))
    });
    let groups: Vec<_> = groups.collect();
    (1..=MOST_CHARTED)
        .contains(&groups.len())
        .then(|| Chart::bars(title, "", Phase::ALL.map(Phase::name), axis, groups))
}
