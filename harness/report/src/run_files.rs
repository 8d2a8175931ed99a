//! Writing what people read of a run.

use std::{
    fs::{self, File},
    path::Path,
};

use flankbench_arena::{Result, StoredRun, Summary};
use flankbench_charts::Link;
use flankbench_text::write_atomically;

use crate::{Report, live::under_way, markdown, report::PAGE};

/// Whoever reports on a folder that is in use holds this, so that its job's final report is written after.
const TURN: &str = ".report.lock";
const ANALYSIS: &str = "analysis/report.html";
const CHARTS: [&str; 11] =
    ["elo", "sprt", "pairs", "cross", "cost", "perft", "depth", "time", "league", "sweep", "sweep-cost"];

/// Writes what people read of the run in `folder` to `out`: its report and `summary.md`.
pub fn write_run(folder: &Path, out: &Path, summary: &Summary, png: bool) -> Result<()> {
    let turn = wait_for_turn(out, false);
    if turn.is_some() {
        write_ratings(out, summary)?;
    }
    let report = write_all_but_the_page(&StoredRun::open(folder)?, out, summary, png)?;
    Ok(write_atomically(out.join(PAGE), report.html())?)
}

/// The same in a folder that another process is writing, with the ratings of the games so far.
pub fn write_run_in_use(run: &StoredRun, png: bool) -> Result<Summary> {
    let out = run.path();
    let _turn = wait_for_turn(out, true);
    let summary = run.summary()?;
    write_ratings(out, &summary)?;
    let mut html = write_all_but_the_page(run, out, &summary, png)?.html();
    if !summary.complete {
        html = under_way(&html, &format!("Running: {} games", summary.games));
    }
    write_atomically(out.join(PAGE), html)?;
    Ok(summary)
}

fn wait_for_turn(folder: &Path, create: bool) -> Option<File> {
    let file = File::options().create(create).read(true).write(true).truncate(false).open(folder.join(TURN));
    file.ok().inspect(|file| _ = file.lock())
}

fn write_ratings(out: &Path, summary: &Summary) -> Result<()> {
    Ok(write_atomically(out.join("ratings.csv"), summary.ranking.to_csv())?)
}

fn write_all_but_the_page(run: &StoredRun, out: &Path, summary: &Summary, png: bool) -> Result<Report> {
    write_atomically(out.join("summary.md"), markdown(run.experiment(), summary))?;
    let mut report = Report::of_run(run, summary)?;
    if out.join(ANALYSIS).is_file() {
        report.page().lead_link("The analysis says where the discs were lost.", &Link::file(ANALYSIS));
    }
    remove_stale_charts(out, &report);
    report.write_charts(out, png)?;
    Ok(report)
}

/// An earlier state of the run may have had charts that this has not, as for groups that have met since.
fn remove_stale_charts(folder: &Path, report: &Report) {
    for path in fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()) {
        let name = path.file_stem().and_then(|stem| stem.to_str()).unwrap_or_default();
        let kind = name.rsplit_once('-').filter(|(_, number)| number.parse::<u32>().is_ok());
        let is_numbered = kind.is_some_and(|(kind, _)| ["elo", "sweep", "sweep-cost"].contains(&kind));
        if path.extension().is_some_and(|kind| kind == "svg" || kind == "png")
            && (is_numbered || CHARTS.contains(&name))
            && report.charts().iter().all(|(current, _)| current != name)
        {
            _ = fs::remove_file(&path);
        }
    }
}
