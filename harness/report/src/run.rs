//! The page of a run. Its size does not depend on how many games were played.

use std::collections::HashMap;

use flankbench_arena::{Cost, Experiment, Result, Results, StoredRun, Summary};
use flankbench_charts::Table;
use flankbench_games::Conditioned;

use crate::{Report, Tested, answer, facts, phases, plots};

const MOST_PAIRINGS: usize = 200;
/// Reading more than this for every page of a run that is under way would slow the games.
const PAIRS_WHILE_PLAYING: u64 = 10_000;

impl Report {
    /// The report on a run folder whose statistics are `summary`.
    pub fn of_run(run: &StoredRun, summary: &Summary) -> Result<Self> {
        Self::with_games_among(summary.pairs, run, summary)
    }

    /// The same for a run that is being played.
    #[doc(hidden)]
    pub fn of_run_so_far(run: &StoredRun, summary: &Summary) -> Result<Self> {
        Self::with_games_among(summary.pairs.min(PAIRS_WHILE_PLAYING), run, summary)
    }

    fn with_games_among(pairs: u64, run: &StoredRun, summary: &Summary) -> Result<Self> {
        let experiment = run.experiment();
        let tested = Tested::read(run.path())?;
        let costs = run.costs()?;
        let perft = run.perft()?;
        let mut report = Self::new(&title(experiment, summary));
        report.page().lead(&answer(summary));
        let changes = tested.warnings().into_iter().filter(|warning| !summary.warnings.contains(warning));
        report.warnings(&summary.warnings).warnings(&changes.collect::<Vec<_>>());
        if let Some(test) = &summary.test {
            report.chart("sprt", plots::test_chart(test));
        }
        report.league(summary);
        report.sweeps(summary);
        if summary.only_pairing().is_some() {
            report.file("elo", plots::elo_chart(&summary.ranking, 0));
        } else {
            report.ranking(&summary.ranking);
            report.cross_table(summary);
            report.misfits(summary);
        }
        report.page().heading("Results").facts(facts::facts(summary));
        if let Some(pairing) = summary.only_pairing() {
            report.chart("pairs", plots::pairs_chart(pairing));
        }
        report.games(run, summary, pairs)?;
        report.page().heading("Players");
        if let Some(chart) = plots::cost_chart(experiment, &summary.ranking, &costs) {
            report.chart("cost", chart);
        }
        if !have_met_alike(summary) {
            report.page().paragraph(
                "These figures depend on whom each player met, so compare players by their ratings.",
            );
        }
        report.page().table(&players(experiment, summary, &costs));
        report.phases(summary);
        if !perft.is_empty() {
            report.page().heading("Move generation");
            report.chart("perft", plots::perft_chart(&perft));
        }
        if (2..=MOST_PAIRINGS).contains(&summary.pairings.iter().filter(|pairing| pairing.pairs > 0).count())
        {
            report.page().heading("Pairings").table(&pairings(summary));
        }
        let specs = experiment.players.iter().map(ToString::to_string);
        tested.add_to(report.page().heading("What was tested"), experiment.names().into_iter().zip(specs));
        report.page().facts(experiment.conditions().facts());
        Ok(report)
    }

    fn cross_table(&mut self, summary: &Summary) {
        let scores = summary.pairings.iter().flat_map(|pairing| {
            let first = &*pairing.first;
            let second = &*pairing.second;
            let score = pairing.statistics.score;
            [((first, second), score), ((second, first), score.map(|score| 1.0 - score))]
        });
        let scores: HashMap<_, _> = scores.collect();
        let games = || summary.pairings.iter().map(|pairing| 2 * pairing.pairs).filter(|&games| games > 0);
        let uneven = games().min().zip(games().max()).filter(|(fewest, most)| fewest + 2 < *most);
        let remark =
            uneven.map(|(fewest, most)| format!(", in {fewest} to {most} games")).unwrap_or_default();
        self.page().heading("Who beat whom");
        self.chart(
            "cross",
            plots::cross_table(&summary.ranking.ratings, &remark, |a, b| *scores.get(&(a, b))?),
        );
    }
}

fn title(experiment: &Experiment, summary: &Summary) -> String {
    match &experiment.names()[..] {
        [first, second] => format!("{first} against {second}"),
        [first, others @ ..] if experiment.gauntlet => format!("{first} against {} opponents", others.len()),
        names if !summary.league.is_empty() => format!("A league of {} players", names.len()),
        names if experiment.adaptive => format!("An adaptive tournament of {} players", names.len()),
        names => format!("A round robin of {} players", names.len()),
    }
}

/// Whether all have played all equally often, but for a round that is under way.
fn have_met_alike(summary: &Summary) -> bool {
    let players = summary.ranking.ratings.len();
    let pairs = || summary.pairings.iter().map(|pairing| pairing.pairs);
    2 * summary.pairings.len() == players * (players - 1)
        && pairs().max() <= pairs().min().map(|least| least + 1)
}

fn players(experiment: &Experiment, summary: &Summary, costs: &[Cost]) -> Table {
    // The results with Black and with White, and the sum of the margins of all pairs.
    let mut totals: HashMap<&str, (Results, Results, f64, u64)> = HashMap::new();
    for pairing in &summary.pairings {
        let discs = pairing.disc_margin.map(|margin| margin * pairing.pairs as f64);
        for (name, black, white, discs) in [
            (&pairing.first, pairing.as_black, pairing.as_white, discs),
            (
                &pairing.second,
                pairing.as_white.reversed(),
                pairing.as_black.reversed(),
                discs.map(|discs| -discs),
            ),
        ] {
            let total = totals.entry(name).or_default();
            *total = (
                total.0 + black,
                total.1 + white,
                total.2 + discs.unwrap_or(0.0),
                total.3 + discs.map_or(0, |_| pairing.pairs),
            );
        }
    }
    let costs: HashMap<_, _> = experiment.names().into_iter().zip(costs).collect();
    let mut table =
        Table::new(["Player", "With Black", "With White", "Disc margin", "Nodes a move", "Time a move"]);
    for row in &summary.ranking.ratings {
        let (black, white, discs, pairs) = totals.get(&*row.player).copied().unwrap_or_default();
        let cost = costs[&row.player];
        let share = |results: Results| results.score().map(|score| format!("{:.1}%", 100.0 * score));
        let cells = [
            Some(row.player.clone()),
            share(black),
            share(white),
            (pairs > 0).then(|| format!("{:+.1}", discs / pairs as f64)),
            cost.nodes.checked_div(cost.moves).filter(|_| cost.nodes > 0).map(|nodes| nodes.to_string()),
            cost.seconds_per_move().map(phases::time),
        ];
        table.row(cells.map(Option::unwrap_or_default));
    }
    table
}

fn pairings(summary: &Summary) -> Table {
    let mut table = Table::new(["Player", "Opponent", "Results", "Elo, 95%", "Disc margin"]);
    for pairing in summary.pairings.iter().filter(|pairing| pairing.pairs > 0) {
        let results = pairing.as_black + pairing.as_white;
        table.row([
            pairing.first.clone(),
            pairing.second.clone(),
            results.to_string(),
            pairing.statistics.estimate.to_string(),
            facts::margin(pairing),
        ]);
    }
    table
}
