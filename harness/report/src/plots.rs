//! The charts of a run.

use flankbench_arena::{Cost, Experiment, PairingSummary, PerftSpeed, Ranking, RatedPlayer, TestSummary};
use flankbench_board::Form;
use flankbench_charts::{Axis, Bar, Bars, Chart, Interval, Point, Series};
use flankbench_stats::Estimate;

/// More rows than this make a chart that nobody reads.
const MOST_ROWS: usize = 100;
/// A larger family differs in more than effort, and a line through it would only zigzag.
const MOST_JOINED: usize = 10;

/// The ratings of one group, counted from 0, with their 95% intervals.
pub fn elo_chart(ranking: &Ranking, group: usize) -> Chart {
    let rows: Vec<_> = ranking
        .ratings
        .iter()
        .filter(|row| row.group == group)
        .filter_map(|row| interval(&row.player, row.estimate))
        .collect();
    let title = if ranking.groups > 1 { format!("Ratings of group {}", group + 1) } else { "Ratings".into() };
    let cut = if rows.len() > MOST_ROWS {
        format!("; the best {MOST_ROWS} of {} players", rows.len())
    } else {
        String::new()
    };
    Chart::intervals(title, Axis::linear(ranking.scale(group)), rows.into_iter().take(MOST_ROWS))
        .subtitle(format!("Bradley-Terry maximum likelihood, with 95% intervals{cut}"))
}

pub(crate) fn interval(label: &str, estimate: Estimate) -> Option<Interval> {
    Some(match (estimate.elo, estimate.lower, estimate.upper) {
        (Some(elo), Some(lower), Some(upper)) if lower < upper => {
            Interval::new(label, elo).error(lower, upper)
        }
        (Some(elo), ..) => Interval::new(label, elo),
        (None, Some(lower), _) => Interval::at_least(label, lower),
        (None, None, upper) => Interval::at_most(label, upper?),
    })
}

/// A rating as a point. One that is only a bound stands at the bound, with an arrow to the chart's edge.
pub(crate) fn point(x: f64, Estimate { elo, lower, upper, .. }: Estimate) -> Option<Point> {
    let low = lower.or(elo).unwrap_or(f64::NEG_INFINITY);
    let high = upper.or(elo).unwrap_or(f64::INFINITY);
    Some(Point::new(x, elo.or(lower).or(upper)?).error(low, high))
}

pub(crate) fn cross_table(
    players: &[RatedPlayer],
    remark: &str,
    mut score: impl FnMut(&str, &str) -> Option<f64>,
) -> Chart {
    let names = players.iter().map(|row| &row.player);
    let mut dots = "";
    let chart = Chart::heat_map("Cross table", names, |row, column| {
        let score = score(&players[row].player, &players[column].player);
        if score.is_none() && row != column {
            dots = ". A dot means that they have not met";
        }
        score
    });
    chart.subtitle(format!(
        "The share of the points that the player of the row took from the player of the column{remark}{dots}"
    ))
}

/// A line for each kind of player, if at least three players have a rating and a cost.
pub(crate) fn cost_chart(experiment: &Experiment, ranking: &Ranking, costs: &[Cost]) -> Option<Chart> {
    let mut families: Vec<(String, Vec<(f64, Point)>)> = Vec::new();
    for ((spec, name), cost) in experiment.players.iter().zip(experiment.names()).zip(costs) {
        let estimate = ranking
            .ratings
            .iter()
            .find(|row| row.player == name && row.group == 0)
            .map(|row| row.estimate)
            .unwrap_or_default();
        let Some(seconds) = cost.seconds_per_move() else { continue };
        let label = name.strip_prefix(spec.kind()).map_or(&*name, |options| options.trim_start_matches(':'));
        let Some(point) = point(seconds, estimate).map(|point| point.label(label)) else { continue };
        let family =
            spec.get("leaf").map_or(spec.kind().into(), |leaf| format!("{} with {leaf}", spec.kind()));
        entry(&mut families, family).push((seconds, point));
    }
    if families.iter().map(|(_, points)| points.len()).sum::<usize>() < 3 {
        return None;
    }
    let series = families.into_iter().map(|(family, mut points)| {
        points.sort_by(|a, b| a.0.total_cmp(&b.0));
        let count = points.len();
        let line = Series::new(family, points.into_iter().map(|(_, point)| point));
        if count > MOST_JOINED { line.scattered() } else { line }
    });
    let axes = (Axis::log("Time for a move").unit("s"), Axis::linear(ranking.scale(0)));
    let chart = Chart::lines("Strength against cost", axes.0, axes.1, series);
    Some(
        chart.subtitle(
            "Mean time on one thread of the machine that played the games, with 95% intervals of Elo",
        ),
    )
}

pub(crate) fn perft_chart(speeds: &[PerftSpeed]) -> Chart {
    let mut kernels = Vec::new();
    for speed in speeds {
        let point = Point::new(speed.depth.into(), speed.leaves as f64 / speed.seconds);
        entry(&mut kernels, (&speed.simd, speed.form, speed.threads)).push(point);
    }
    let mut sets: Vec<_> = kernels.iter().map(|((simd, _, threads), _)| (*simd, *threads)).collect();
    sets.dedup();
    let series = kernels.into_iter().rev().map(|((simd, form, threads), points)| {
        let colour = sets.iter().position(|&set| set == (simd, threads)).unwrap_or(0);
        match (form, threads) {
            (Form::Single, _) => Series::new(format!("{simd}, one position"), points).dashed(),
            (Form::Lanes, 1) => Series::new(format!("{simd}, lanes"), points),
            (Form::Lanes, _) => Series::new(format!("{simd}, lanes, {threads} threads"), points),
        }
        .colour(colour)
    });
    Chart::lines("Perft speed", Axis::linear("Depth"), Axis::log("Leaves a second"), series)
        .subtitle("No hashing or symmetry; the last ply is counted in bulk. Lanes hold a different position each; search must use the one-position kernel. One thread unless stated")
}

/// The path of a sequential test's log-likelihood ratio.
pub(crate) fn test_chart(test: &TestSummary) -> Chart {
    let path = Series::new("", test.path.iter().map(|&(pairs, llr)| Point::new(pairs as f64, llr)));
    Chart::lines(
        format!("Sequential test: {}", test.verdict),
        Axis::linear("Pairs"),
        Axis::linear("Log-likelihood ratio"),
        [path],
    )
    .subtitle(test.sprt.to_string())
    .rule(test.llr_bounds.0, "fail")
    .rule(test.llr_bounds.1, "pass")
}

pub(crate) fn pairs_chart(pairing: &PairingSummary) -> Chart {
    let bars = Bars::new("", pairing.pair_counts.0.map(|pairs| Bar::new(pairs as f64)));
    Chart::bars(
        "Pairs by result",
        format!("Points of {}", pairing.first),
        ["0", "½", "1", "1½", "2"],
        Axis::linear("Pairs"),
        [bars],
    )
    .subtitle("Each opening is played twice, with colours swapped")
}

/// The list under `key`. Keys keep the order in which they first came.
pub(crate) fn entry<K: PartialEq, V>(lists: &mut Vec<(K, Vec<V>)>, key: K) -> &mut Vec<V> {
    let at = lists.iter().position(|(known, _)| *known == key).unwrap_or_else(|| {
        lists.push((key, Vec::new()));
        lists.len() - 1
    });
    &mut lists[at].1
}
