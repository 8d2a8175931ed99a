//! Runs, and the folders that hold them.

mod games;
mod manifest;
mod measurements;
mod stored;

use std::{
    fs,
    ops::{ControlFlow, Range},
    path::Path,
    sync::Arc,
    time::Instant,
};

use flankbench_players::Registry;
use games::GamesFile;
use manifest::Manifest;
pub use stored::{Replay, StoredRun};

use crate::{
    Batch, Cost, Error, Experiment, Folder, Result, Schedule, Summary, Workers, perft::perft_sweep,
    tally::Tally,
};

/// The pairs for each thread that may wait to be committed: a few megabytes.
const PAIRS_AHEAD: u64 = 8192;
/// An engine that fails every game must not fill the disk with logs.
const MOST_LOGS: u64 = 1000;

/// An experiment under way, with the pairs that are committed so far.
pub struct Run {
    schedule: Arc<Schedule>,
    tally: Tally,
    costs: Vec<Cost>,
    files: Option<(Folder, GamesFile)>,
    first_forfeit: Option<String>,
    began: Instant,
    seconds: Option<f64>,
}

impl Run {
    /// Checks everything that can be checked before the first game, and then takes the folder `out`,
    /// which must be new or empty. Without one, nothing is written.
    pub fn start(
        experiment: Experiment,
        registry: &Registry,
        workers: &Workers,
        out: Option<&Path>,
    ) -> Result<Self> {
        out.map(|path| manifest::check_unused(path, &experiment)).transpose()?;
        let schedule = Schedule::new(experiment, registry, workers.simd)?;
        schedule.try_engines()?;
        let mut run = Self::of(schedule);
        if let Some(path) = out {
            let manifest = Manifest::new(&run.schedule)?;
            let folder = Folder::create(path)?;
            manifest.write(&folder, &run.schedule.openings)?;
            let games = GamesFile::open(&folder, &run.schedule, &mut run.tally)?;
            run.files = Some((folder, games));
        }
        Ok(run)
    }

    /// Goes on with the run in a folder, however it ended. `revise` may raise the number of pairs;
    /// any other change to the experiment, its players' files or its openings is refused.
    pub fn resume(
        path: &Path,
        revise: impl FnOnce(&mut Experiment),
        registry: &Registry,
        workers: &Workers,
    ) -> Result<Self> {
        Manifest::read(path)?;
        let folder = Folder::open(path)?;
        let manifest = Manifest::read(path)?.revised(path, revise)?;
        let mut run = Self::of(manifest.schedule(path, registry, workers.simd)?);
        run.schedule.try_engines()?;
        let games = GamesFile::open(&folder, &run.schedule, &mut run.tally)?;
        if let Some(last) = (2 * run.tally.pairs)
            .checked_sub(1)
            .filter(|_| run.schedule.is_repeatable() && !run.is_complete())
        {
            let again = run.schedule.seats().play_pairs(last / 2..last / 2 + 1, &workers.stop)?;
            games.check_ends_with(&again.rows, &manifest.stamp.program_version)?;
        }
        manifest.write(&folder, &run.schedule.openings)?;
        run.costs = measurements::read_costs(path, &run.schedule.names)?;
        run.files = Some((folder, games));
        Ok(run)
    }

    fn of(schedule: Schedule) -> Self {
        Self {
            tally: Tally::new(&schedule.experiment),
            costs: vec![Cost::default(); schedule.names.len()],
            schedule: Arc::new(schedule),
            files: None,
            first_forfeit: None,
            began: Instant::now(),
            seconds: None,
        }
    }

    /// What is to be played.
    pub fn schedule(&self) -> &Schedule {
        &self.schedule
    }

    /// The pairs that are still to be played, at most.
    pub fn remaining(&self) -> Range<u64> {
        self.tally.pairs..if self.tally.is_closed() {
            self.tally.pairs
        } else {
            self.schedule.experiment.total_pairs()
        }
    }

    fn is_complete(&self) -> bool {
        self.remaining().is_empty()
    }

    /// What each player's moves have taken, in the order of the experiment.
    pub fn costs(&self) -> &[Cost] {
        &self.costs
    }

    /// Plays the remaining pairs, calling `progress` after every commit, and then finishes.
    /// After an error, and after an interruption, what was committed stays.
    pub fn play(&mut self, workers: &Workers, mut progress: impl FnMut(&Self)) -> Result<Summary> {
        let schedule = self.schedule.clone();
        (self.began, self.seconds) = (Instant::now(), None);
        let played = schedule.seating(workers).in_order(
            self.remaining(),
            PAIRS_AHEAD,
            || schedule.seats(),
            |seats, pairs, stop| seats.play_pairs(pairs, stop),
            |batch| {
                self.commit(&batch)?;
                progress(self);
                Ok(if self.is_complete() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
            },
        );
        let finished = self.finish(workers);
        played.and(finished)
    }

    /// Adds the pairs that come next, as far as the run needs them.
    pub fn commit(&mut self, batch: &Batch) -> Result<()> {
        if batch.first != self.tally.pairs && !self.is_complete() {
            return Err(Error::bad_input(format!(
                "pair {} comes next, not pair {}",
                self.tally.pairs, batch.first
            )));
        }
        let (forfeits, mut end) = (self.tally.forfeits.values().sum::<u64>(), 0);
        let total = self.remaining().end;
        for (pair, rows_end) in &batch.pairs {
            if self.tally.pairs < total && !self.tally.is_closed() {
                self.tally.push(pair);
                end = *rows_end;
            }
        }
        for (&player, &cost) in &batch.costs {
            self.costs[player] += cost;
        }
        for (count, (game, log)) in
            (forfeits..).zip(&batch.logs).filter(|(_, (game, _))| game / 2 < self.tally.pairs)
        {
            let [black, white] = self.schedule.players(*game).map(|player| &self.schedule.names[player]);
            let log = format!("game {game}, `{black}` against `{white}`: {log}");
            if let Some((folder, _)) = self.files.as_ref().filter(|_| count < MOST_LOGS) {
                let logs = folder.path().join("logs");
                fs::create_dir_all(&logs).map_err(|error| crate::folder::unwritable(&logs, &error))?;
                folder.write(&format!("logs/game-{game}.log"), &log)?;
            }
            self.first_forfeit.get_or_insert(log);
        }
        self.files.as_mut().map_or(Ok(()), |(_, games)| games.append(&batch.rows[..end]))
    }

    /// Writes the ratings and timings, and sweeps perft if the games are done and the experiment asks.
    pub fn finish(&mut self, workers: &Workers) -> Result<Summary> {
        self.seconds.get_or_insert(self.began.elapsed().as_secs_f64());
        let (summary, experiment) = (self.summary()?, &self.schedule.experiment);
        if let Some((folder, games)) = &self.files {
            games.sync()?;
            folder.write("ratings.csv", summary.ranking.to_csv())?;
            measurements::write_costs(folder, &self.schedule.names, &self.costs)?;
            if summary.complete
                && experiment.perft_depth > 0
                && measurements::read_perft(folder.path())?.is_empty()
            {
                measurements::write_perft(
                    folder,
                    &perft_sweep(experiment.variant, experiment.perft_depth, workers)?,
                )?;
            }
        }
        Ok(summary)
    }

    /// The statistics so far.
    pub fn summary(&self) -> Result<Summary> {
        let schedule = &self.schedule;
        let mut summary = Summary::new(&self.tally, &schedule.experiment)?;
        summary.seconds = self.seconds.unwrap_or_else(|| self.began.elapsed().as_secs_f64());
        summary.out = self.files.as_ref().map(|(folder, _)| folder.path().display().to_string());
        summary.warnings.extend(manifest::remarks(
            &schedule.experiment,
            schedule.openings.games().len(),
            schedule.is_repeatable(),
            summary.pairs,
        ));
        if let Some(first) = self.first_forfeit.as_ref().and_then(|log| log.lines().next()) {
            let logs = summary
                .out
                .as_ref()
                .map(|out| format!(" The exchanges are in {out}/logs."))
                .unwrap_or_default();
            summary.warnings.push(format!("The first forfeit was in {}.{logs}", first.trim_end_matches('.')));
        }
        Ok(summary)
    }
}
