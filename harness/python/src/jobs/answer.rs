use flankbench::{Analysis, DatasetSummary, Error, Placement, Report, Result, Summary, Trained, Tuned};
use pyo3::prelude::*;
use serde::Serialize;

use crate::chart::{Chart, Charts, charts_of};

/// What a job found. Python gets it as a dictionary.
#[derive(IntoPyObject)]
pub struct Answer {
    /// The name of the Python class that holds it.
    kind: &'static str,
    /// The command's JSON.
    pub summary: String,
    /// Its main figures in words, where the library has words for them.
    facts: Vec<(&'static str, String)>,
    charts: Charts,
}

impl Answer {
    pub fn of(summary: &impl Serialize) -> Result<Self> {
        let summary = serde_json::to_string_pretty(summary).map_err(Error::failed)?;
        Ok(Self { kind: "Result", summary, facts: Vec::new(), charts: Vec::new() })
    }

    pub fn kind(self, kind: &'static str) -> Self {
        Self { kind, ..self }
    }

    pub fn facts(self, facts: Vec<(&'static str, String)>) -> Self {
        Self { facts, ..self }
    }

    pub fn report(self, report: &Report) -> Self {
        Self { charts: charts_of(report), ..self }
    }

    pub fn chart(mut self, name: &str, chart: Option<flankbench::Chart>) -> Self {
        self.charts.extend(chart.map(|chart| (name.into(), Chart(chart))));
        self
    }

    pub fn run(summary: &Summary) -> Result<Self> {
        let facts = [vec![("Answer", flankbench::answer(summary))], flankbench_report::facts(summary)];
        Ok(Self::of(&summary.json())?.kind("Run").facts(facts.concat()))
    }

    pub fn dataset(summary: &DatasetSummary) -> Result<Self> {
        Ok(Self::of(summary)?.kind("Dataset"))
    }

    pub fn training(trained: &Trained) -> Result<Self> {
        Ok(Self::of(trained)?.report(&trained.report))
    }

    pub fn tuning(tuned: &Tuned) -> Result<Self> {
        Ok(Self::of(tuned)?.report(&tuned.report()))
    }

    pub fn placement(placement: &Placement) -> Result<Self> {
        let facts = vec![
            ("Player", placement.player.clone()),
            ("Logistic Elo", format!("{} on {}", placement.estimate, placement.ladder)),
            ("Pairs", placement.pairs.to_string()),
        ];
        Ok(Self::of(placement)?.kind("Placement").facts(facts).chart("ladder", Some(placement.chart())))
    }

    pub fn analysis(analysis: &Analysis) -> Result<Self> {
        let facts = analysis.answer().into_iter().map(|sentence| ("Found", sentence)).collect();
        Ok(Self::of(analysis)?.facts(facts).report(&analysis.report()))
    }
}
