use flankbench_arena::{Experiment, Ranking, RatedPlayer, Summary};
use flankbench_games::Conditioned;
use flankbench_text::printable;

use crate::{answer, facts, phases};

/// A summary of a run that is fit for a pull request.
pub fn markdown(experiment: &Experiment, summary: &Summary) -> String {
    let (title, ratings) = match (&summary.test, summary.only_pairing()) {
        (Some(test), _) => (format!("Sequential test: {}", test.verdict), String::new()),
        (None, Some(_)) => ("Match".into(), String::new()),
        (None, None) => ("Tournament".into(), ratings(&summary.ranking)),
    };
    let facts = facts(summary).into_iter().chain(experiment.conditions().facts());
    let rows: String =
        facts.map(|(name, value)| format!("| {} | {} |\n", name.trim(), escape(&value))).collect();
    let warnings: String =
        summary.warnings.iter().map(|warning| format!("\n> {}\n", escape(warning))).collect();
    let answer = escape(&answer(summary));
    format!("### {title}\n\n**{answer}**\n\n{ratings}| | |\n|---|---|\n{rows}{}{warnings}", by_phase(summary))
}

fn ratings(ranking: &Ranking) -> String {
    let table = |group: &[RatedPlayer]| {
        let row = |row: &RatedPlayer| {
            format!("| {} | {} | {} |\n", escape(&row.player), escape(&row.estimate.to_string()), row.games)
        };
        let scale = escape(&ranking.scale(group[0].group));
        format!(
            "| Player | {scale}, 95% | Games |\n|---|--:|--:|\n{}\n",
            group.iter().map(row).collect::<String>()
        )
    };
    ranking.by_group().map(table).collect()
}

/// A run that can be repeated leaves its times out, so that this is the same every time.
fn by_phase(summary: &Summary) -> String {
    if summary.phases.is_empty() {
        return String::new();
    }
    let columns = if summary.repeatable { phases::TIMELESS } else { phases::COLUMNS.len() };
    let row =
        |cells: [String; 8]| format!("| {} |\n", cells.map(|cell| escape(&cell))[..columns].join(" | "));
    let rows: String = summary.phases.iter().map(phases::cells).map(row).collect();
    format!("\n{}|---|---|{}\n{rows}", row(phases::COLUMNS.map(Into::into)), "--:|".repeat(columns - 2))
}

fn escape(text: &str) -> String {
    let escaped = |c: char| "\\`*_[]<>|&~#!@$".contains(c).then_some('\\').into_iter().chain([c]);
    printable(text).chars().flat_map(escaped).collect()
}
