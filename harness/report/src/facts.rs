//! The figures of a run in words, the same in a terminal, on a page and in a pull request.

use flankbench_arena::{PairingSummary, Results, Summary, TestSummary};
use flankbench_games::ClockUse;
use flankbench_stats::{MeanEstimate, Model, Verdict};
use flankbench_text::{counted, shell_word};

type Facts = Vec<(&'static str, String)>;

/// What a run found, apart from its ratings, as names and values.
pub fn facts(summary: &Summary) -> Facts {
    let mut facts = Vec::new();
    facts.extend(
        summary
            .only_pairing()
            .map(|pairing| ("Players", format!("{} against {}", pairing.first, pairing.second))),
    );
    facts.extend(summary.test.iter().flat_map(of_test));
    facts.push((
        "Games",
        format!(
            "{} in {}, {} of them distinct",
            summary.games,
            counted(summary.pairs, "pair"),
            summary.distinct_pairs
        ),
    ));
    facts.extend(summary.target.map(|target| ("Error asked for", target.to_string())));
    facts.push(("Openings played", openings(summary)));
    facts.extend(summary.only_pairing().into_iter().flat_map(of_pairing));
    let black_margin = summary.black_margin.mean.map(|_| format!(", margin {} discs", summary.black_margin));
    facts.push(("Black", results(summary.black) + &black_margin.unwrap_or_default()));
    facts.extend((summary.adjudicated > 0).then(|| ("Adjudicated", counted(summary.adjudicated, "game"))));
    let forfeits =
        summary.forfeited.iter().map(|lost| format!("{} by {} ({})", lost.games, lost.player, lost.reason));
    facts.push((
        "Forfeits",
        if summary.forfeits == 0 { "none".into() } else { forfeits.collect::<Vec<_>>().join(", ") },
    ));
    facts.extend(summary.clocks.iter().map(ClockUse::fact));
    facts.extend(
        (!summary.repeatable)
            .then(|| ("Repeatable", "not for certain, with clocks or outside engines".into())),
    );
    facts.extend(way_to_find_out(summary));
    facts
}

/// The command that shows where a player who failed a test lost its discs, or else where the games are.
fn way_to_find_out(summary: &Summary) -> Option<(&'static str, String)> {
    let folder = shell_word(summary.out.as_ref().filter(|_| summary.test.is_some())?);
    if summary.verdict() != Some(Verdict::Fail) {
        return (summary.forfeits > 0).then_some(("Folder", folder));
    }
    // The learned evaluator knows only the usual board.
    let judge = if summary.variant.size() == 8 { "expert:depth=10" } else { "stability:depth=6" };
    Some(("To find out why", format!("flankbench analyze {folder} --judge {judge}")))
}

fn openings(summary: &Summary) -> String {
    let openings = summary.distinct_openings;
    match summary.only_pairing().filter(|pairing| pairing.effective_pairs < pairing.pairs) {
        Some(pairing) => {
            format!("{openings}; the pairs are worth {} independent ones", pairing.effective_pairs)
        }
        None => openings.to_string(),
    }
}

fn of_test(test: &TestSummary) -> Facts {
    let sprt = test.sprt;
    let (lower, upper) = test.llr_bounds;
    let reason = test.stop_reason.map(|reason| format!(": {reason}")).unwrap_or_default();
    let mut facts = vec![
        ("Verdict", format!("{}{reason}", test.verdict)),
        ("Test", sprt.to_string()),
        ("Log-likelihood ratio", format!("{:+.2}; fails at {lower:+.2}, passes at {upper:+.2}", test.llr)),
    ];
    if sprt.model() == Model::Margin {
        facts.push((
            "Note",
            "this tests winning by more discs, which is not the same as winning more often".into(),
        ));
    }
    facts
}

fn of_pairing(pairing: &PairingSummary) -> Facts {
    let statistics = &pairing.statistics;
    let unknown = || "unknown".to_owned();
    vec![
        ("Logistic Elo, 95%", statistics.estimate.to_string()),
        ("Normalized Elo", statistics.normalized_elo.map_or_else(unknown, |elo| format!("{elo:+.1}"))),
        (
            "Chance of being stronger",
            statistics.los.map_or_else(unknown, |los| format!("{:.1}%", 100.0 * los)),
        ),
        ("Disc margin", margin(pairing)),
        ("Results", results(pairing.as_black + pairing.as_white)),
        ("  with Black", results(pairing.as_black)),
        ("  with White", results(pairing.as_white)),
        ("Pairs with 0, ½, 1, 1½, 2", pairing.pair_counts.0.map(|count| count.to_string()).join(", ")),
    ]
}

pub(crate) fn margin(pairing: &PairingSummary) -> String {
    let mut margin = MeanEstimate::default();
    (margin.mean, margin.error_95) = (pairing.disc_margin, pairing.disc_margin_95);
    margin.to_string()
}

pub(crate) fn results(results: Results) -> String {
    results.score().map_or_else(|| results.to_string(), |score| format!("{results} ({:.1}%)", 100.0 * score))
}
