//! What a run found, in one sentence.

use flankbench_arena::{PairingSummary, Ranking, RatedPlayer, StopReason, Summary, TestSummary};
use flankbench_stats::{Estimate, Model, Standing, Verdict};

use crate::{facts::margin, sweep};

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
        (None, _) => of_sweep(summary)
            .or_else(|| of_gauntlet(summary))
            .or_else(|| of_league(summary))
            .unwrap_or_else(|| of_tournament(summary)),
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

fn of_sweep(summary: &Summary) -> Option<String> {
    let [players] = sweep::sweeps(summary).collect::<Vec<_>>()[..] else { return None };
    sweep::finding(players, |best| rating(best.estimate, &summary.ranking))
        .filter(|_| summary.ranking.groups == 1)
}

/// The sentence for a run to which one player was added last.
fn of_league(summary: &Summary) -> Option<String> {
    let [.., before, newcomer] = &summary.league[..] else { return None };
    let ranking = &summary.ranking;
    let (rank, _) =
        (1..).zip(&ranking.ratings).find(|(_, row)| row.player == newcomer.player && row.is_ranked())?;
    (before.joined < newcomer.joined && ranking.groups == 1).then(|| {
        format!(
            "{}, the latest to join, is number {rank} of {} ({}); {}, which joined before it, has {}",
            newcomer.player,
            ranking.ratings.len(),
            rating(newcomer.estimate, ranking),
            before.player,
            elo(before.estimate)
        )
    })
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
    let (leads, beside, other) = match others.iter().find(|other| !is_behind(other)) {
        None => ("is the strongest of", "ahead of", next),
        Some(rival) => ("ranks first of", "but is not clear of", rival),
    };
    let figure = rating(leader.estimate, ranking);
    if leader.estimate.elo.is_none() {
        let cause = match leader.standing {
            Standing::Unbeaten => "it won every game",
            _ => "no rated player scored against it",
        };
        return format!(
            "{} {leads} {field}; {cause}, so its rating is only a bound ({figure})",
            leader.player
        );
    }
    format!(
        "{} {leads} {field} ({figure}), {beside} {} ({})",
        leader.player,
        other.player,
        elo(other.estimate)
    )
}

/// 1 if the whole interval is above zero, -1 if it is below, and else 0.
pub(crate) fn side(estimate: Estimate) -> i32 {
    i32::from(estimate.lower.is_some_and(|lower| lower > 0.0))
        - i32::from(estimate.upper.is_some_and(|upper| upper < 0.0))
}

/// Such as `+410 ± 30 Elo above random`.
fn rating(estimate: Estimate, ranking: &Ranking) -> String {
    if ranking.anchor.is_some() && estimate.elo_95 == Some(0.0) {
        return format!("the anchor, at {}", elo(estimate));
    }
    elo(estimate).replacen("Elo", ranking.scale(0).trim_start_matches("Logistic "), 1)
}

pub(crate) fn elo(estimate: Estimate) -> String {
    match (estimate.elo, estimate.elo_95, estimate.lower, estimate.upper) {
        (Some(elo), None, Some(lower), Some(upper)) => {
            format!("{:+} Elo, between {:+} and {:+}", elo.round() + 0.0, lower.floor(), upper.ceil())
        }
        (Some(elo), Some(0.0), ..) => format!("{:+} Elo", elo.round() + 0.0),
        (Some(elo), Some(error), ..) => format!("{:+} ± {error:.0} Elo", elo.round() + 0.0),
        (None, _, Some(lower), _) => format!("at least {:+} Elo", lower.floor() + 0.0),
        (None, _, None, Some(upper)) => format!("at most {:+} Elo", upper.ceil() + 0.0),
        (None, _, None, None) => "no Elo figure".into(),
        _ => format!("{estimate} Elo"),
    }
}
