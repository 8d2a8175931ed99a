//! Matches, tournaments and sequential tests.

use std::path::Path;

use flankbench_arena::{Experiment, Run, StoredRun, Summary};
use flankbench_board::Board;
use flankbench_games::Conditioned;
use flankbench_job::{Folder, Job, Result};
use flankbench_report::{Report, Tested, write_run, write_run_in_use};
use serde::Serialize;

use crate::{Reports, Runner};

/// Plays a match, a tournament or a sequential test. The folder `out` must be new or empty; without one,
/// nothing is written.
///
/// ```
/// use flankbench::{Conditioned, Experiment, Runner, stats::{Model, Sprt, Verdict}};
///
/// let mut test = Experiment::new(["stability:depth=2".parse()?, "greedy".parse()?], 10_000);
/// test.sprt = Some(Sprt::stronger(Model::Logistic));
/// test.revise_conditions(|conditions| conditions.adjudicate = 8);
/// assert_eq!(flankbench::play(test, None, &Runner::default())?.verdict(), Some(Verdict::Pass));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn play(experiment: Experiment, out: Option<&Path>, runner: &Runner) -> Result<Summary> {
    finish(Run::start(experiment, &runner.registry, &runner.workers, out)?, runner)
}

pub(super) fn finish(mut run: Run, runner: &Runner) -> Result<Summary> {
    if let Some(sprt) = run.schedule().experiment().sprt {
        let expected = sprt.expected_pairs();
        runner.note(format!(
            "testing {sprt}\nexpect about {} pairs if either is true, up to {} if the truth lies between, and far fewer if it lies well outside",
            expected.at_h0.max(expected.at_h1),
            expected.at_worst
        ));
    }
    if let Some(error) = run.schedule().experiment().error.filter(|_| run.pairs_left() > 0) {
        runner.note(format!(
            "playing to ±{error} Elo\nexpect about {} {}: more if the players are far apart, and fewer if they play alike. The first games will tell the time",
            2 * run.pairs_left(),
            if run.remaining().start == 0 { "games" } else { "further games" }
        ));
    }
    let pairs_before = run.remaining().start;
    let changes = record_players(&run)?;
    let folder = run.folder().map(|folder| folder.path().to_owned());
    let runner = &runner.watching(folder.as_deref(), "A run");
    let stored = folder.as_deref().map(StoredRun::open).transpose()?;
    let page = |run: &Run| {
        stored.as_ref().and_then(|stored| runner.page(|| Report::of_run_so_far(stored, &run.summary()?)))
    };
    let played = run.play_showing(&runner.executor(), &mut runner.listener(), page);
    let mut summary = runner.unless_interrupted(played)?.map_or_else(|| run.summary(), Ok)?;
    summary.warnings.extend(changes);
    runner.note(format!("played {} games in {:.2} s", 2 * (summary.pairs - pairs_before), summary.seconds));
    if let Some(out) = summary.out.as_deref().map(Path::new) {
        runner.write_with(out, |png| write_run(out, out, &summary, png))?;
    }
    Ok(summary)
}

/// Notes in the run's folder who is about to play, and gives a warning for each player that has changed.
fn record_players(run: &Run) -> Result<Vec<String>> {
    let Some(folder) = run.folder() else { return Ok(Vec::new()) };
    let lineup = run.schedule().lineup();
    let present = lineup.names().iter().zip(lineup.entrants()).filter(|(_, entrant)| !entrant.is_absent());
    let players = present.map(|(name, entrant)| {
        let program = flankbench_protocols::engine_files(entrant.spec(), &lineup.conditions.folder);
        (name.clone(), entrant.spec().to_string(), [&program, entrant.files()].concat())
    });
    if !run.remaining().is_empty() {
        Tested::record(folder, 2 * run.remaining().start, players)?;
    }
    Ok(Tested::read(folder.path())?.warnings())
}

/// Adds to an experiment the engine in each entry of a contest's folder. They run as you, with no sandbox.
/// Those that cannot play are named in its notes.
///
/// ```
/// use flankbench::{Experiment, Runner};
///
/// let contest = tempfile::tempdir()?;
/// std::fs::create_dir(contest.path().join("no-program"))?;
/// let mut experiment = Experiment::default();
/// flankbench::add_entries(&mut experiment, contest.path(), &Runner::default())?;
/// assert!(experiment.players.is_empty() && experiment.notes[0].contains("no-program"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn add_entries(experiment: &mut Experiment, folder: &Path, runner: &Runner) -> Result<()> {
    let setup = experiment.conditions().setup(runner.workers.simd)?;
    let entries = flankbench_protocols::entries(folder)?.try_out(&runner.registry, &setup)?;
    experiment.notes.extend(entries.unusable.iter().map(ToString::to_string));
    experiment.players.extend(entries.players);
    if experiment.players.len() < 2 {
        // No summary will repeat them.
        experiment.notes.iter().for_each(|note| runner.warn(note));
    }
    Ok(())
}

/// A game of a run, played again. It serializes as the command's JSON.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Replayed {
    /// Its number, from 0.
    pub game: u64,
    /// Black's name.
    pub black: String,
    /// White's name.
    pub white: String,
    /// The moves this time, as a transcript.
    pub moves: String,
    /// Black's margin this time.
    pub score: i32,
    /// How it ended this time, as in `games.csv`.
    pub end: &'static str,
    /// The moves that the run has recorded.
    pub recorded_moves: String,
    /// Whether the moves, the score and the end are the same.
    pub identical: bool,
    /// Why they need not be.
    pub warnings: Vec<String>,
    /// The last board this time.
    #[serde(skip)]
    pub board: Board,
}

/// Plays one game of a run folder again, and says whether it is the same.
///
/// ```
/// use flankbench::{Experiment, Runner};
///
/// let folder = tempfile::tempdir()?;
/// let experiment = Experiment::new(["mcts:playouts=20".parse()?, "random".parse()?], 3);
/// flankbench::play(experiment, Some(folder.path()), &Runner::default())?;
/// assert!(flankbench::replay(folder.path(), 5, &Runner::default())?.identical);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn replay(folder: &Path, game: u64, runner: &Runner) -> Result<Replayed> {
    let run = StoredRun::open(folder)?;
    let flankbench_arena::Replay { recorded, played, identical, .. } =
        run.replay(game, &runner.registry, &runner.workers)?;
    let excuse = (!identical && !run.is_repeatable())
        .then_some("games with clocks or outside engines need not repeat");
    Ok(Replayed {
        game,
        black: recorded.black,
        white: recorded.white,
        moves: played.game.to_string(),
        score: played.score,
        end: played.end.name(),
        recorded_moves: recorded.game.to_string(),
        identical,
        warnings: excuse.into_iter().map(Into::into).collect(),
        board: *played.game.board(),
    })
}

/// Works out the statistics of a run folder anew, and writes its ratings, charts and page: there, or in the
/// new folder `out`. The summary's own `out` is where they went. The run may be under way.
///
/// ```
/// use flankbench::{Experiment, Runner};
///
/// let folder = tempfile::tempdir()?;
/// let experiment = Experiment::new(["greedy".parse()?, "random".parse()?], 20);
/// let played = flankbench::play(experiment, Some(folder.path()), &Runner::default())?;
/// std::fs::remove_file(folder.path().join("elo.svg"))?;
/// assert_eq!(flankbench::report(folder.path(), None, &Runner::default())?.ranking, played.ranking);
/// assert!(folder.path().join("elo.svg").exists());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn report(folder: &Path, out: Option<&Path>, runner: &Runner) -> Result<Summary> {
    let run = StoredRun::open(folder)?;
    let (mut summary, out) = match out.filter(|&out| out != folder) {
        Some(out) => (run.summary()?, Folder::create(out)?),
        None => match Folder::open_unless_in_use(folder)? {
            Some(own) => (run.summary()?, own),
            None if runner.reports == Reports::None => return run.summary(),
            None => return write_run_in_use(&run, runner.reports == Reports::Png),
        },
    };
    out.write("ratings.csv", summary.ranking.to_csv())?;
    runner.write_with(out.path(), |png| write_run(folder, out.path(), &summary, png))?;
    summary.out = Some(out.path().display().to_string());
    Ok(summary)
}
