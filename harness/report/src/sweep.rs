//! Elo against the values of a sweep.

use flankbench_arena::{Summary, SweptPlayer};
use flankbench_charts::{Axis, Chart, Point, Series, Table};

use crate::{
    Report,
    phases::time,
    plots::{entry, interval, point},
};

/// Values that span this factor get a log axis.
const LOG_SPAN: f64 = 16.0;
/// More lines than this cannot be told apart.
const MOST_LINES: usize = 8;
const MOST_NAMED: usize = 6;
const KEY: &str =
    "95% intervals. A filled point is the best or cannot be told from it, and a hollow one is worse";

/// The players of each template.
pub(crate) fn sweeps(summary: &Summary) -> impl Iterator<Item = &[SweptPlayer]> {
    summary.sweep.chunk_by(|a, b| a.template == b.template)
}

/// The best value, with `figure` after it, and those that cannot be told from it.
pub(crate) fn finding(players: &[SweptPlayer], figure: impl Fn(&SweptPlayer) -> String) -> Option<String> {
    let best = players.iter().find(|player| player.best && player.estimate.lower.is_some())?;
    if players.len() == 1 {
        return None;
    }
    let rivals: Vec<_> =
        players.iter().filter(|player| player.like_best && !player.best).map(label).collect();
    let others = match rivals.len() {
        0 => "and every other is worse".into(),
        1..=MOST_NAMED => format!("but cannot be told from {}", rivals.join(" or ")),
        many => format!("but cannot be told from {many} others"),
    };
    Some(format!("{} is the best of {} values ({}), {others}", label(best), players.len(), figure(best)))
}

/// Such as `depth=4` or `depth=4,exact=12`.
fn label(player: &SweptPlayer) -> String {
    player.values.iter().map(|(name, value)| format!("{name}={value}")).collect::<Vec<_>>().join(",")
}

impl Report {
    pub(crate) fn sweeps(&mut self, summary: &Summary) {
        let scale = summary.ranking.scale(0);
        let is_only = sweeps(summary).count() == 1;
        for (number, players) in (1..).zip(sweeps(summary)) {
            let suffix = if number == 1 { String::new() } else { format!("-{number}") };
            self.page().heading(&format!("Sweep of {}", players[0].template));
            if let Some(finding) =
                finding(players, |best| crate::answer::elo(best.estimate)).filter(|_| !is_only)
            {
                self.page().paragraph(&format!("{finding}."));
            }
            // Ratings compare only within a group.
            let is_charted = |player: &&SweptPlayer| {
                summary.ranking.ratings.iter().any(|row| row.player == player.player && row.group == 0)
            };
            let charted: Vec<_> = players.iter().filter(is_charted).collect();
            let grid = Grid::of(&players[0], &charted);
            self.chart(&format!("sweep{suffix}"), grid.against_value(&charted, &scale).subtitle(KEY));
            if charted.iter().any(|player| player.seconds_per_move.is_some()) {
                self.chart(&format!("sweep-cost{suffix}"), grid.against_time(&scale));
            }
            self.page().table(&table(players));
            if let Some(allowance) = SweptPlayer::allowance(players) {
                self.page().paragraph(&allowance);
            }
        }
    }
}

/// A sweep as lines, along each of which one name's value changes.
struct Grid<'a> {
    /// The place of that name among a player's values, and the name.
    along: usize,
    name: &'a str,
    /// By the other name and its value, if there is one.
    lines: Vec<(String, Vec<&'a SweptPlayer>)>,
}

impl<'a> Grid<'a> {
    /// The lines go along numbers rather than words, and then along the name with more values.
    fn of(first: &'a SweptPlayer, players: &[&'a SweptPlayer]) -> Self {
        let grids = first.values.iter().enumerate().rev().map(|(along, (name, _))| {
            let mut lines = Vec::new();
            for &player in players {
                let other = player.values.get(1 - along).map(|(name, value)| format!("{name}={value}"));
                entry(&mut lines, other.unwrap_or_default()).push(player);
            }
            let mut grid = Self { along, name, lines };
            if grid.numbers().is_some() {
                let number = |player: &SweptPlayer| number(player, along).unwrap_or_default();
                grid.lines
                    .iter_mut()
                    .for_each(|(_, line)| line.sort_by(|a, b| number(a).total_cmp(&number(b))));
            }
            grid
        });
        grids
            .max_by_key(|grid| (grid.numbers().is_some(), usize::MAX - grid.lines.len()))
            .expect("a sweep has a name")
    }

    fn numbers(&self) -> Option<Vec<f64>> {
        self.lines.iter().flat_map(|(_, line)| line).map(|player| number(player, self.along)).collect()
    }

    fn series(&self, point: impl Fn(&SweptPlayer) -> Option<Point>) -> impl Iterator<Item = Series> {
        self.lines.iter().map(move |(name, line)| {
            let marked = |player: &&SweptPlayer| {
                point(player).map(|point| if player.like_best { point } else { point.hollow() })
            };
            Series::new(name, line.iter().filter_map(marked))
        })
    }

    fn against_value(&self, players: &[&SweptPlayer], scale: &str) -> Chart {
        let Some(numbers) = self.numbers().filter(|_| self.lines.len() <= MOST_LINES) else {
            let rows = players.iter().filter_map(|player| {
                interval(&label(player), player.estimate)
                    .map(|row| if player.like_best { row } else { row.hollow() })
            });
            return Chart::intervals("Elo by value", Axis::linear(scale), rows);
        };
        let least = numbers.iter().copied().fold(f64::INFINITY, f64::min);
        let mean = numbers.iter().sum::<f64>() / numbers.len() as f64;
        let most = numbers.iter().copied().fold(0.0, f64::max);
        // Even steps, as in 1..20, look best on an even axis however far they reach.
        let is_log = least > 0.0 && most >= LOG_SPAN * least && mean < 0.45 * (least + most);
        let axis = if is_log { Axis::log(self.name) } else { Axis::linear(self.name) };
        let series = self.series(|player| {
            Some(
                point(number(player, self.along)?, player.estimate)?
                    .label(if player.best && players.len() > 1 { "best" } else { "" }),
            )
        });
        Chart::lines(format!("Elo against {}", self.name), axis, Axis::linear(scale), series)
    }

    fn against_time(&self, scale: &str) -> Chart {
        let series = self.series(|player| {
            Some(point(player.seconds_per_move?, player.estimate)?.label(&player.values[self.along].1))
        });
        let has_order = self.numbers().is_some();
        let series = series.map(|line| if has_order { line } else { line.scattered() });
        Chart::lines("Elo against time", Axis::log("Time for a move").unit("s"), Axis::linear(scale), series)
            .subtitle(format!("{KEY}. The labels give {}", self.name))
    }
}

fn number(player: &SweptPlayer, along: usize) -> Option<f64> {
    player.values[along].1.parse().ok().filter(|number: &f64| number.is_finite())
}

fn table(players: &[SweptPlayer]) -> Table {
    let names = players[0].values.iter().map(|(name, _)| name.as_str());
    let mut table = Table::new(names.chain(["Verdict", "Elo, 95%", "Against the best", "Time a move"]));
    for player in players {
        let verdict = match player {
            _ if players.len() == 1 => "only value",
            SweptPlayer { best: true, .. } => "best",
            SweptPlayer { like_best: true, .. } => "cannot tell",
            _ => "worse",
        };
        table.row(player.values.iter().map(|(_, value)| value.clone()).chain([
            verdict.into(),
            player.estimate.to_string(),
            if player.best { String::new() } else { player.against_best.to_string() },
            player.seconds_per_move.map(time).unwrap_or_default(),
        ]));
    }
    table
}
