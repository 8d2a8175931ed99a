//! An analysis for people: its answer in words, its tables, its charts and its page.

mod accuracy;
mod answer;
mod files;
mod listings;
mod plots;
mod viewer;

use flankbench_charts::{Link, Table};
use flankbench_games::ClockUse;
use flankbench_report::Report;

use crate::Analysis;

/// The rest of a longer table are in a file.
const MOST_ROWS: usize = 200;

/// A table, the same in a terminal and on a page.
#[derive(Clone, Debug)]
pub struct Listing {
    /// What it shows.
    pub title: String,
    /// The names of its columns.
    pub header: Vec<String>,
    /// How many of the first columns hold words.
    pub left: usize,
    /// Its cells.
    pub rows: Vec<Vec<String>>,
    /// Where the first cell of each row leads, if anywhere.
    links: Vec<Link>,
}

impl Listing {
    fn new<'a>(
        title: impl Into<String>,
        header: impl IntoIterator<Item = &'a str>,
        left: usize,
        rows: impl IntoIterator<Item = Vec<String>>,
    ) -> Self {
        let header = header.into_iter().map(Into::into).collect();
        Self { title: title.into(), header, left, rows: rows.into_iter().collect(), links: Vec::new() }
    }

    fn titled(self, title: &str) -> Self {
        Self { title: title.into(), ..self }
    }

    fn first(mut self, rows: usize) -> Self {
        self.rows.truncate(rows);
        self
    }

    fn add_to(&self, report: &mut Report) {
        if self.rows.is_empty() {
            return;
        }
        let mut table = Table::new(&self.header);
        for (at, row) in self.rows.iter().take(MOST_ROWS).enumerate() {
            table.row(row);
            self.links.get(at).map(|link| table.link(0, link.clone()));
        }
        report.page().paragraph(&format!("{}:", self.title)).table(&table);
        if let Some(others @ 1..) = self.rows.len().checked_sub(MOST_ROWS) {
            report.page().paragraph(&format!("The other {others} rows are in the CSV files."));
        }
    }
}

fn with_error(value: String, error: Option<f64>, digits: usize) -> String {
    error.map_or(value.clone(), |error| format!("{value} ± {error:.digits$}"))
}

impl Analysis {
    /// The tables that suit a terminal.
    #[doc(hidden)]
    pub fn listings(&self, by_phase: bool) -> Vec<Listing> {
        let mut listings = vec![self.attempt_listing(), self.difference_listing()];
        if self.judge.is_some() && (by_phase || self.comparison.is_none()) {
            listings.push(self.judged_listing());
        }
        listings.push(self.accuracy_listing(by_phase));
        if self.judge.is_some() && self.comparison.is_some() || self.positions > 0 || by_phase {
            listings.push(self.evaluation_listing());
        }
        if self.judge.is_some() {
            let evidence = self.evidence_listing();
            listings.push(if evidence.rows.is_empty() { self.mistake_listing() } else { evidence }.first(5));
        }
        listings.retain(|listing| !listing.rows.is_empty());
        listings
    }

    /// The page and its charts.
    pub fn report(&self) -> Report {
        let mut report =
            Report::new(if self.positions > 0 { "Players on a suite" } else { "Where the discs went" });
        let mut answer = self.answer().into_iter();
        answer.next().map(|lead| report.page().lead(&lead));
        answer.for_each(|sentence| _ = report.page().paragraph(&sentence));
        if let Some(mistake) = self.evidence.first() {
            let link = Link::position(mistake.game, mistake.ply);
            report.page().link(&format!("Look first at {}", mistake.description()), &link);
        }
        if !self.clocks.is_empty() {
            report.page().facts(self.clocks.iter().map(ClockUse::fact));
        }
        report.warnings(&self.warnings);
        self.attempt_listing().add_to(&mut report);
        if self.judge.is_some() {
            self.add_phases(&mut report);
        }
        // What the lead sentence rests on comes first.
        let leads_with_accuracy = self.comparison.is_none() && self.positions == 0;
        if self.empties > 0 && leads_with_accuracy {
            self.add_accuracy(&mut report);
        }
        self.add_positions(&mut report);
        self.add_evaluations(&mut report);
        if self.empties > 0 && !leads_with_accuracy {
            self.add_accuracy(&mut report);
        }
        report
    }

    fn add_phases(&self, report: &mut Report) {
        report.page().heading("By phase").paragraph(&self.method());
        self.difference_chart().map(|chart| report.chart(plots::DIFFERENCE, chart));
        self.difference_listing().add_to(report);
        self.judged_listing().add_to(report);
    }

    fn add_positions(&self, report: &mut Report) {
        if self.shown.is_empty() {
            return;
        }
        let games = Vec::from_iter(self.shown.iter().map(|game| self.annotated(game)));
        report.page().heading("The positions to look at");
        self.evidence_listing().add_to(report);
        report.page().games(&games);
        self.parting_listing().add_to(report);
        self.mistake_listing().add_to(report);
        if self.positions == 0 {
            report.page().paragraph(&format!("{} holds these positions as a test:", files::SUITE));
            report.page().command(&self.suite_command(files::SUITE));
        }
    }

    fn add_evaluations(&self, report: &mut Report) {
        if self.evaluations.is_empty() && self.judge.is_none() {
            return;
        }
        report.page().heading("The players' own evaluations");
        if self.evaluations.is_empty() {
            report
                .page()
                .paragraph("These games hold none. A run keeps them if it is played with --record-moves.");
            return;
        }
        report.page().paragraph(
            "A sound evaluation follows the diagonal. One that falls has a wrong sign, and one that is too steep \
             or too flat a wrong scale. A correlation near zero, or well below the other player's, is a blind spot.",
        );
        self.evaluation_listing().add_to(report);
        for (name, chart) in self.evaluation_charts() {
            report.chart(&name, chart);
        }
    }
}
