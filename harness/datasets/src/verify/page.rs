//! The summary page.

use flankbench_board::Color;
use flankbench_charts::{Axis, Bar, Bars, Chart, Point, Series, Table};
use flankbench_report::Report;
use flankbench_text::counted;

use super::{
    Verification,
    census::{Census, Ply, VALUES},
};
use crate::Split;

const PROBLEMS_SHOWN: usize = 20;

impl Verification {
    /// What was checked and what the set holds, as names and values.
    pub fn facts(&self) -> Vec<(&'static str, String)> {
        let verdict = match self.problems.len() {
            0 => "sound".into(),
            count => counted(count as u64, "problem"),
        };
        let games_won_by = |winner| {
            let scores = self.census.scores.iter();
            scores
                .filter(|&(&score, _)| self.census.rules.winner(score.into()) == winner)
                .map(|(_, games)| games)
                .sum::<u64>()
        };
        let [black, draws, white] = [Some(Color::Black), None, Some(Color::White)].map(games_won_by);
        let mut facts = vec![("Verdict", verdict)];
        facts.extend(self.summary.facts());
        if !self.summary.is_bare {
            facts.push(("Results", format!("Black won {black}, White won {white}, {draws} drawn")));
        }
        facts.push(("Exact labels solved again", self.solved.to_string()));
        let again = if self.summary.is_bare { "Positions labelled again" } else { "Games played again" };
        facts.push((again, self.played_again.to_string()));
        facts
    }

    /// A page with charts of the phases, the results and the duplicates of the shards that could be read.
    pub fn report(&self) -> Report {
        let mut report = Report::new(&format!("Data set {}", self.summary.out));
        let census = &self.census;
        report
            .warnings(&self.problems[..self.problems.len().min(PROBLEMS_SHOWN)])
            .warnings(&self.summary.warnings);
        report.page().facts(self.facts());
        if self.summary.splits.len() > 1 {
            let mut table =
                Table::new(["Split", "Games", "Positions", "Leaks left out", "Duplicates left out"]);
            for (split, counts) in &self.summary.splits {
                let figures =
                    [counts.games, counts.positions, counts.leaks_dropped, counts.duplicates_dropped];
                table.row([split.to_string()].into_iter().chain(figures.map(|figure| figure.to_string())));
            }
            report.page().table(&table);
        }
        if self.summary.is_bare {
            return report;
        }
        report.chart("phases", census.phases(self.summary.splits.keys().copied()));
        report.chart("results", census.results()).chart("duplicates", census.duplicates());
        if let Some(chart) = census.foresight() {
            report.chart("values", chart);
        }
        report
    }
}

fn percent(part: u64, whole: u64) -> Option<f64> {
    (whole > 0).then(|| 100.0 * part as f64 / whole as f64)
}

fn by_ply(title: &str, y: Axis, series: impl IntoIterator<Item = Series>) -> Chart {
    Chart::lines(title, Axis::linear("Moves played").including(0.0), y.including(0.0), series)
}

impl Census {
    fn points(&self, height: impl Fn(&Ply) -> Option<f64>) -> Vec<Point> {
        let plies = self.plies.iter().enumerate().filter(|(_, ply)| ply.played > 0);
        plies.filter_map(|(number, ply)| Some(Point::new(number as f64, height(ply)?))).collect()
    }

    fn phases(&self, splits: impl Iterator<Item = Split>) -> Chart {
        let series = |split: Split| {
            let line =
                Series::new(split.to_string(), self.points(|ply| Some(ply.stored[split as usize] as f64)));
            // It often lies on top of the line for validation.
            if split == Split::Test { line.dashed() } else { line }
        };
        by_ply("Positions by phase", Axis::linear("Positions"), splits.map(series))
            .subtitle("Stored positions, before any augmentation")
    }

    fn results(&self) -> Chart {
        // Every board has an even number of squares, so every margin is even.
        let most = self.rules.variant.squares().len() as i8;
        let margins = (-most..=most).step_by(2);
        let bars = margins
            .clone()
            .map(|margin| Bar::new(self.scores.get(&margin).map_or(0.0, |&games| games as f64)));
        let names = margins.map(|margin| margin.to_string());
        Chart::bars(
            "Results",
            "Black's final margin in discs",
            names,
            Axis::linear("Games"),
            [Bars::new("", bars)],
        )
    }

    fn duplicates(&self) -> Chart {
        let repeats = self.points(|ply| percent(ply.played - ply.sketch.distinct(ply.played), ply.played));
        let left_out = |ply: &Ply| ply.played - ply.stored.iter().sum::<u64>();
        let mut series = vec![Series::new("repeat an earlier one", repeats)];
        if self.plies.iter().any(|ply| left_out(ply) > 0) {
            series.push(
                Series::new("left out", self.points(|ply| percent(left_out(ply), ply.played))).dashed(),
            );
        }
        by_ply("Duplicates by phase", Axis::linear("% of the positions played").including(100.0), series)
            .subtitle("Mirror images count as the same. Past 16,384 distinct positions a ply, repeats are estimated to about 1%")
    }

    fn foresight(&self) -> Option<Chart> {
        let series = VALUES.into_iter().enumerate().filter_map(|(which, name)| {
            let points = self.points(|ply| percent(ply.foresaw[which][1], ply.foresaw[which].iter().sum()));
            (!points.is_empty()).then(|| Series::new(name, points))
        });
        let series: Vec<_> = series.collect();
        (!series.is_empty()).then(|| {
            by_ply(
                "How often a value names the winner",
                Axis::linear("% of the positions").including(100.0),
                series,
            )
            .subtitle("Draws and values of 0 are not counted")
            .rule(50.0, "chance")
        })
    }
}
