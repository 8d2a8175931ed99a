//! Playing a run to its end, and saying what it found.

use std::path::Path;

use flankbench_arena::{Error, ErrorKind, Experiment, Result, Run, Summary, Workers};
use flankbench_report::{facts, markdown, write_run};
use flankbench_stats::Verdict;
use flankbench_text::printable;

use super::conditions::warn_of_crowding;
use crate::{
    Context, Exit,
    context::{note, warn},
    grid::{list, ranking},
    progress::Progress,
};

/// How a result is printed when it is not JSON.
#[derive(Clone, Copy, PartialEq)]
pub enum Style {
    Plain,
    Markdown,
}

pub fn start(experiment: Experiment, out: Option<&Path>, style: Style, context: &Context) -> Result<Exit> {
    play(Run::start(experiment, &context.registry, &context.workers, out)?, style, context)
}

pub fn play(mut run: Run, style: Style, context: &Context) -> Result<Exit> {
    let experiment = run.schedule().experiment().clone();
    announce(&experiment, &context.workers);
    let pairs = run.remaining();
    let mut progress =
        Progress::new("games", 2 * pairs.start, experiment.sprt.is_none().then_some(2 * pairs.end));
    let mut show = |run: &Run| {
        progress.set(2 * run.remaining().start, || {
            run.summary().map(|summary| standing(&summary)).unwrap_or_default()
        });
    };
    let played = match &context.cluster {
        Some(cluster) => cluster.play(&mut run, &context.workers, &mut show),
        None => run.play(&context.workers, show),
    };
    drop(progress);
    let (summary, exit) = match played {
        Ok(summary) => {
            let exit = match summary.verdict() {
                None | Some(Verdict::Pass) => Exit::Done,
                Some(Verdict::Fail) => Exit::Failed,
                Some(Verdict::Undecided) => Exit::Undecided,
            };
            (summary, exit)
        }
        Err(error) if error.kind() == ErrorKind::Interrupted => (run.summary()?, Exit::Interrupted),
        Err(error) => return Err(with_way_on(error, &run)),
    };

    context.answer(&summary.json(), || match style {
        Style::Markdown => markdown(&experiment, &summary),
        Style::Plain if summary.only_pairing().is_some() => list(facts(&summary)),
        Style::Plain => ranking(&summary.ranking) + "\n" + &list(facts(&summary)),
    })?;
    warn(&summary.warnings);
    note(format!("played {} games in {:.2} s", 2 * (summary.pairs - pairs.start), summary.seconds));
    if let Some(out) = &summary.out {
        write_run(Path::new(out), Path::new(out), &summary, context.globals.png)?;
        note(match exit {
            Exit::Interrupted => format!("interrupted; `flankbench resume {out}` goes on from here"),
            _ => format!("the report is {}", Path::new(out).join("report.html").display()),
        });
    }
    Ok(exit)
}

fn announce(experiment: &Experiment, workers: &Workers) {
    warn_of_crowding(experiment.clock, workers);
    if let Some(sprt) = experiment.sprt {
        let expected = sprt.expected_pairs();
        note(format!(
            "testing {sprt}\nexpect about {} pairs if either is true, up to {} if the truth lies between, and far fewer if it lies well outside",
            expected.at_h0.max(expected.at_h1),
            expected.at_worst
        ));
    }
}

/// The state of a run in a few words.
fn standing(summary: &Summary) -> String {
    let test = summary
        .test
        .as_ref()
        .map(|test| format!("LLR {:+.2} ({:+.2}, {:+.2}), ", test.llr, test.llr_bounds.0, test.llr_bounds.1));
    match (summary.only_pairing(), summary.ranking.ratings.first()) {
        (Some(pairing), _) => {
            format!("{}logistic Elo {}", test.unwrap_or_default(), pairing.statistics.estimate)
        }
        (None, Some(leader)) => format!("Elo {} {}", leader.estimate, printable(&leader.player)),
        (None, None) => String::new(),
    }
}

fn with_way_on(error: Error, run: &Run) -> Error {
    match run.summary().ok().and_then(|summary| summary.out) {
        Some(out) if error.kind() == ErrorKind::Failed => Error::failed(format!(
            "{error}\nthe finished pairs are saved; `flankbench resume {out}` goes on from them"
        )),
        _ => error,
    }
}
