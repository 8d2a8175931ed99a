//! The page of a run. Its size does not depend on how many games were played.

use std::{collections::HashMap, fs, path::Path};

use flankbench_arena::{Cost, Experiment, Result, Results, StoredRun, Summary};
use flankbench_charts::{Game, Table};
use flankbench_formats::{End, Record};
use flankbench_games::Conditioned;
use flankbench_text::write_atomically;

use crate::{Report, facts, markdown, plots, viewer_game};

const SHOWN_PAIRS: u64 = 20;
/// Games to show are chosen among the first pairs, so that a long run is not read again.
const MOST_PAIRS_READ: u64 = 5000;
const MOST_PAIRINGS: usize = 200;

/// Writes what people read of the run in `folder` to `out`: its report and `summary.md`.
pub fn write_run(folder: &Path, out: &Path, summary: &Summary, png: bool) -> Result<()> {
    let run = StoredRun::open(folder)?;
    write_atomically(out.join("summary.md"), markdown(run.experiment(), summary))?;
    let report = Report::of_run(&run, summary)?;
    remove_stale_charts(out, &report);
    report.write(out, png)
}

/// An earlier state of the run may have had charts that this has not, as for groups that have met since.
fn remove_stale_charts(folder: &Path, report: &Report) {
    for path in fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()) {
        let name = path.file_stem().and_then(|stem| stem.to_str()).unwrap_or_default();
        let is_of_a_group = name.strip_prefix("elo-").is_some_and(|group| group.parse::<u32>().is_ok());
        if path.extension().is_some_and(|kind| kind == "svg" || kind == "png")
            && (is_of_a_group || ["elo", "sprt", "pairs", "cross", "cost", "perft"].contains(&name))
            && report.charts().iter().all(|(current, _)| current != name)
        {
            _ = fs::remove_file(&path);
        }
    }
}

impl Report {
    /// The report on a run folder whose statistics are `summary`.
    pub fn of_run(run: &StoredRun, summary: &Summary) -> Result<Self> {
        let experiment = run.experiment();
        let costs = run.costs()?;
        let perft = run.perft()?;
        let mut report = Self::new(&title(experiment));
        report.page().facts(facts::facts(summary).into_iter().chain(experiment.conditions().facts()));
        report.warnings(&summary.warnings);
        if let Some(test) = &summary.test {
            report.chart("sprt", plots::test_chart(test));
        }
        report.ranking(&summary.ranking);
        match summary.only_pairing() {
            Some(pairing) => _ = report.chart("pairs", plots::pairs_chart(pairing)),
            None => report.cross_table(summary),
        }
        report.page().heading("Players");
        if let Some(chart) = plots::cost_chart(experiment, &summary.ranking, &costs) {
            report.chart("cost", chart);
        }
        report.page().table(&players(experiment, summary, &costs));
        if !perft.is_empty() {
            report.page().heading("Move generation");
            report.chart("perft", plots::perft_chart(&perft));
        }
        report
            .page()
            .heading("Games")
            .paragraph("A sample. games.csv holds them all, and flankbench replay shows any one.");
        report.page().games(&sample(run, summary)?);
        if (2..=MOST_PAIRINGS).contains(&summary.pairings.len()) {
            report.page().heading("Pairings").table(&pairings(summary));
        }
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
        self.page().heading("Who beat whom");
        self.chart("cross", plots::cross_table(&summary.ranking.ratings, |a, b| *scores.get(&(a, b))?));
    }
}

fn title(experiment: &Experiment) -> String {
    match &experiment.names()[..] {
        [first, second] => format!("{first} against {second}"),
        [first, others @ ..] if experiment.gauntlet => format!("{first} against {} opponents", others.len()),
        names => format!("A round robin of {} players", names.len()),
    }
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
        Table::new(["Player", "With Black", "With White", "Disc margin", "Nodes a move", "µs a move"]);
    for row in &summary.ranking.ratings {
        let (black, white, discs, pairs) = totals[&*row.player];
        let cost = costs[&row.player];
        let share = |results: Results| results.score().map(|score| format!("{:.1}%", 100.0 * score));
        let cells = [
            Some(row.player.clone()),
            share(black),
            share(white),
            (pairs > 0).then(|| format!("{:+.1}", discs / pairs as f64)),
            cost.nodes.checked_div(cost.moves).map(|nodes| nodes.to_string()),
            cost.seconds_per_move().map(|seconds| format!("{:.2}", 1e6 * seconds)),
        ];
        table.row(cells.map(Option::unwrap_or_default));
    }
    table
}

fn pairings(summary: &Summary) -> Table {
    let mut table = Table::new(["Player", "Opponent", "Results", "Elo, 95%", "Disc margin"]);
    for pairing in &summary.pairings {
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

/// Pairs at even steps through the first round, or the first few rounds of a small field.
fn sample(run: &StoredRun, summary: &Summary) -> Result<Vec<Game>> {
    let read = (summary.pairings.len() as u64).clamp(SHOWN_PAIRS, MOST_PAIRS_READ).min(summary.pairs);
    let step = read.div_ceil(SHOWN_PAIRS).max(1);
    let games =
        (0..2 * read).zip(run.games()?).filter(|(number, _)| (read - 1 - number / 2).is_multiple_of(step));
    games.map(|(number, record)| Ok(shown(number, &record?))).collect()
}

fn shown(number: u64, record: &Record) -> Game {
    let score = record.outcome().and_then(|outcome| outcome.margin).unwrap_or(0);
    let end = if record.end == End::Normal { String::new() } else { format!(" ({})", record.end.name()) };
    let title = format!("Game {number}: {} against {}, {score:+}{end}", record.black, record.white);
    viewer_game(&title, &record.game, |_, shown| shown).opening(record.opening)
}
