use flankbench_arena::{Experiment, Summary};
use flankbench_text::printable;

use crate::facts::{facts, of_experiment};

/// A summary of a match or a sequential test that is fit for a pull request.
pub fn markdown(experiment: &Experiment, summary: &Summary) -> String {
    let title =
        summary.test.as_ref().map_or("Match".into(), |test| format!("Sequential test: {}", test.verdict));
    let facts = facts(summary).into_iter().chain(of_experiment(experiment));
    let rows: String =
        facts.map(|(name, value)| format!("| {} | {} |\n", name.trim(), escape(&value))).collect();
    let warnings: String =
        summary.warnings.iter().map(|warning| format!("\n> {}\n", escape(warning))).collect();
    format!("### {title}\n\n| | |\n|---|---|\n{rows}{warnings}")
}

fn escape(text: &str) -> String {
    let escaped = |c: char| "\\`*_[]<>|&~#!@$".contains(c).then_some('\\').into_iter().chain([c]);
    printable(text).chars().flat_map(escaped).collect()
}
