use std::{ops::RangeInclusive, time::Duration};

use super::TableSize;
use crate::{
    Context, Exit, Question, Result, Solutions, SolveOptions, Solved,
    commands::files::range,
    context::note,
    grid::{grid, list},
};

#[derive(clap::Args)]
#[command(
    after_help = "Scores are from the side to move. With --out, the answers are also written to DIR/solved.obf.\n\
    Exit code 1 means that an answer in the file is wrong, and 3 that a limit was reached."
)]
pub struct Solve {
    /// start, a transcript, a board string with the side to move, or a file of positions; - for standard input
    #[arg(value_name = "POSITION|FILE", allow_hyphen_values = true)]
    position: String,
    /// Find only win, draw or loss, which is quicker
    #[arg(long, conflicts_with = "all")]
    wld: bool,
    /// Find the score of every move
    #[arg(long)]
    all: bool,
    /// Solve only these lines of the file, such as 3 or 1-5
    #[arg(long, value_name = "RANGE", value_parser = range::<u64>)]
    lines: Option<RangeInclusive<u64>>,
    /// Give a position up after this time
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    max_seconds: Option<Duration>,
    /// Give a position up after about this many nodes
    #[arg(long, value_name = "N")]
    max_nodes: Option<u64>,
    #[command(flatten)]
    table: TableSize,
}

fn seconds(text: &str) -> std::result::Result<Duration, &'static str> {
    let seconds = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    seconds.ok_or("write a number of seconds, such as 30 or 0.5")
}

impl Solve {
    pub fn run(self, context: &Context) -> Result<Exit> {
        let mut options = SolveOptions::default();
        options.question = match (self.wld, self.all) {
            (true, _) => Question::Outcome,
            (_, true) => Question::EveryMove,
            _ => Question::Score,
        };
        options.max_time = self.max_seconds;
        options.max_nodes = self.max_nodes;
        options.table_bytes = self.table.bytes();
        let records = crate::read_positions(&self.position, context.rules(), self.lines, context)?;
        let solutions = crate::solve(&records, &options, context.out(), context)?;

        context.answer(&solutions, || match &solutions.positions[..] {
            [solved] if records.len() == 1 => describe(solved),
            _ => tabulate(&solutions),
        })?;
        for (record, solved) in records.iter().zip(&solutions.positions) {
            solved.disagreement.iter().for_each(|fault| note(record.place.error(fault)));
        }
        Ok(match solutions {
            Solutions { interrupted: true, .. } => Exit::Interrupted,
            Solutions { wrong: 1.., .. } => Exit::Failed,
            Solutions { unsolved: 1.., .. } => Exit::Undecided,
            _ => Exit::Done,
        })
    }
}

fn describe(solved: &Solved) -> String {
    let mover = if solved.board.ends_with('X') { "Black" } else { "White" };
    let outcome = solved.outcome.map(|outcome| format!(", a {outcome}")).unwrap_or_default();
    let facts = [
        ("Score", Some(format!("{} for {mover}{outcome}", solved.score_text()))),
        ("Move", solved.best_move.clone()),
        ("Line", solved.line.clone().filter(|line| !line.is_empty())),
        ("Moves", every_move(solved)),
        ("Nodes", Some(format!("{} in {:.3} s", solved.nodes, solved.seconds))),
        ("Status", status(solved)),
    ];
    list(facts.into_iter().filter_map(|(name, value)| Some((name, value?))))
}

fn tabulate(solutions: &Solutions) -> String {
    let rows = (1..).zip(&solutions.positions).map(|(number, solved)| {
        let score = match (solved.score, solved.outcome, &solved.stopped) {
            (None, Some(outcome), None) => outcome.into(),
            _ => solved.score_text(),
        };
        [
            solved.file_line.unwrap_or(number).to_string(),
            solved.best_move.clone().unwrap_or_default(),
            every_move(solved).or(solved.line.clone()).unwrap_or_default(),
            score,
            solved.empties.to_string(),
            solved.nodes.to_string(),
            format!("{:.3}", solved.seconds),
            status(solved).unwrap_or_default(),
        ]
    });
    let detail =
        if solutions.positions.iter().any(|solved| solved.moves.is_some()) { "Every move" } else { "Line" };
    let Solutions { nodes, seconds, checked, wrong, unsolved, .. } = solutions;
    let facts = [
        (
            "Solved",
            format!("{} of {}", solutions.positions.len() as u64 - unsolved, solutions.positions.len()),
        ),
        ("Checked", format!("{checked}, of which {wrong} wrong")),
        ("Nodes", format!("{nodes} in {seconds:.3} s")),
    ];
    grid(["#", "Move", detail, "Score", "Empty", "Nodes", "Seconds", "Status"], 3, rows) + "\n" + &list(facts)
}

fn every_move(solved: &Solved) -> Option<String> {
    let moves = solved.moves.as_ref().filter(|moves| !moves.is_empty())?;
    Some(
        moves
            .iter()
            .map(|scored| format!("{} {:+}", scored.square, scored.score))
            .collect::<Vec<_>>()
            .join(", "),
    )
}

fn status(solved: &Solved) -> Option<String> {
    let checked = solved.correct.map(|correct| if correct { "agrees" } else { "DIFFERS" }.into());
    solved.stopped.as_ref().map(|reason| format!("stopped {reason}")).or(checked)
}
