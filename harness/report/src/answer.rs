//! What a run found, in one sentence.

use flankbench_arena::{PairingSummary, RatedPlayer, StopReason, Summary, TestSummary};
use flankbench_stats::{Estimate, Model, Verdict};

use crate::facts::margin;

/// What a run found, as one plain sentence with the figure.
pub fn answer(summary: &Summary) -> String {
    let sentence = match (summary.only_pairing(), &summary.test) {
        _ if summary.games == 0 => return "No game has been played yet.".into(),
        _ if summary.too_many_forfeits => {
            let first = &summary.pairings[0].first;
            let forfeits = summary.forfeited.iter().filter(|lost| lost.player == *first);
            let games: u64 = forfeits.map(|lost| lost.games).sum();
            return format!("Failed: {first} forfeited {games} of its games, which is more than is allowed.");
        }
        (Some(pairing), Some(test)) => return of_test(test, pairing),
        (Some(pairing), None) => of_match(pairing),
        (None, _) => of_gauntlet(summary).unwrap_or_else(|| of_tournament(summary)),
    };
    format!("{}{sentence}.", if summary.complete { "" } else { "So far, " })
}

/// A pass rules out the lower hypothesis and a fail the upper one, so each says that much and no more.
fn of_test(test: &TestSummary, pairing: &PairingSummary) -> String {
    let PairingSummary { first, second, .. } = pairing;
    let model = test.sprt.model();
    let (better, worse, unit, figure) = match model {
        Model::Margin => ("better", "worse", "discs a game", format!("{} discs a game", margin(pairing))),
        Model::Normalized => ("stronger", "weaker", "normalized Elo", elo(pairing.statistics.estimate)),
        _ => ("stronger", "weaker", "Elo", elo(pairing.statistics.estimate)),
    };
    let in_discs = if model == Model::Margin { " in discs" } else { "" };
    let passed = match test.sprt.h0() {
        0.0 => format!("{better} than {second}{in_discs}"),
        h0 if h0 > 0.0 => format!("more than {h0} {unit} {better} than {second}"),
        h0 => format!("no {worse} than {second}, to within {} {unit}", -h0),
    };
    let failed = match test.sprt.h1() {
        0.0 => format!("{worse} than {second}{in_discs}"),
        h1 if h1 > 0.0 => format!("not as much as {h1} {unit} {better} than {second}"),
        h1 => format!("more than {} {unit} {worse} than {second}", -h1),
    };
    let finding = match (test.verdict, test.stop_reason) {
        (Verdict::Pass, _) => format!("Passed: {first} is {passed}"),
        (Verdict::Fail, _) => format!("Failed: {first} is {failed}"),
        (_, Some(StopReason::BaselineForfeits)) => {
            format!("Undecided: a pass for {first} would rest on the forfeits of {second}")
        }
        (_, Some(_)) => format!("Undecided: it takes more openings to tell whether {first} is {passed}"),
        (_, None) => format!("Undecided: it takes more games to tell whether {first} is {passed}"),
    };
    format!("{finding} ({figure} after {} games).", 2 * pairing.pairs)
}

fn of_match(pairing: &PairingSummary) -> String {
    let PairingSummary { first, second, .. } = pairing;
    let estimate = pairing.statistics.estimate;
    let finding = match side(estimate) {
        1 => "is stronger than",
        -1 => "is weaker than",
        _ => "cannot be told from",
    };
    format!("{first} {finding} {second} ({} after {} games)", elo(estimate), 2 * pairing.pairs)
}

/// The sentence for a run in which one player is in every pairing.
fn of_gauntlet(summary: &Summary) -> Option<String> {
    let pairings = &summary.pairings;
    let first = &pairings.first()?.first;
    if pairings.iter().any(|pairing| pairing.first != *first) {
        return None;
    }
    let count =
        |wanted| pairings.iter().filter(|pairing| side(pairing.statistics.estimate) == wanted).count();
    let half_points: u64 = pairings.iter().map(|pairing| 2 * pairing.wins + pairing.draws).sum();
    Some(format!(
        "{first} is stronger than {} of its {} opponents and weaker than {} ({:.1}% of the points in {} games)",
        count(1),
        pairings.len(),
        count(-1),
        50.0 * half_points as f64 / summary.games as f64,
        summary.games
    ))
}

/// Intervals that do not overlap prove a difference, however the two ratings are correlated.
fn of_tournament(summary: &Summary) -> String {
    let ranking = &summary.ranking;
    let group = ranking.by_group().next().unwrap_or_default();
    let Some((leader, others @ [next, ..])) = group.split_first().filter(|(leader, _)| leader.is_ranked())
    else {
        return format!("{} games are too few to rank the players", summary.games);
    };
    let is_behind = |other: &RatedPlayer| {
        other.estimate.upper.zip(leader.estimate.lower).is_some_and(|(upper, lower)| upper < lower)
    };
    let field = format!("{} players{}", group.len(), if ranking.groups > 1 { " in group 1" } else { "" });
    let [first, second] = [leader, next].map(|row| (&row.player, elo(row.estimate)));
    match others.iter().find(|other| !is_behind(other)) {
        None => format!(
            "{} is the strongest of {field} ({}), ahead of {} ({})",
            first.0, first.1, second.0, second.1
        ),
        Some(rival) => format!(
            "{} leads {field} ({}), but is not clear of {} ({})",
            first.0,
            first.1,
            rival.player,
            elo(rival.estimate)
        ),
    }
}

/// 1 if the whole interval is above zero, -1 if it is below, and else 0.
fn side(estimate: Estimate) -> i32 {
    i32::from(estimate.lower.is_some_and(|lower| lower > 0.0))
        - i32::from(estimate.upper.is_some_and(|upper| upper < 0.0))
}

pub(crate) fn elo(estimate: Estimate) -> String {
    match (estimate.elo, estimate.elo_95, estimate.lower, estimate.upper) {
        (Some(elo), None, Some(lower), Some(upper)) => {
            format!("{:+} Elo, between {:+} and {:+}", elo.round() + 0.0, lower.floor(), upper.ceil())
        }
        (Some(elo), Some(error), ..) => format!("{:+} ± {error:.0} Elo", elo.round() + 0.0),
        (None, _, None, None) => "no Elo figure".into(),
        _ => format!("{estimate} Elo"),
    }
}
