//! Reading a run folder without changing it.

use std::path::{Path, PathBuf};

use flankbench_formats::Record;
use flankbench_games::{ClockUse, Cost, PhaseTally, Played, read_costs, recorded_games, recorded_pairs};
use flankbench_job::{Error, Folder, Result, Workers};
use flankbench_perft::{PerftSpeed, read_speeds};
use flankbench_players::Registry;

use super::{manifest::Manifest, result_of};
use crate::{Experiment, Summary, tally::Tally};

/// A run folder, finished or not.
pub struct StoredRun {
    pub(super) path: PathBuf,
    pub(super) manifest: Manifest,
}

/// A recorded game beside the same game played again.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Replay {
    /// The game in `games.csv`.
    pub recorded: Record,
    /// The game as it went this time.
    pub played: Played,
    /// Whether the moves, the score and the end are the same.
    pub identical: bool,
}

impl StoredRun {
    /// Reads the manifest.
    pub fn open(path: &Path) -> Result<Self> {
        Ok(Self { path: path.to_owned(), manifest: Manifest::read(path)? })
    }

    /// Where it is.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Its experiment.
    pub fn experiment(&self) -> &Experiment {
        &self.manifest.experiment
    }

    /// Whether its games are sure to be the same when they are played again.
    pub fn is_repeatable(&self) -> bool {
        self.manifest.repeatable
    }

    /// The statistics, worked out anew from `games.csv`.
    pub fn summary(&self) -> Result<Summary> {
        let experiment = self.experiment();
        let mut tally = Tally::new(experiment);
        let mut phases = PhaseTally::default();
        let names = experiment.names();
        let plan = self.manifest.plan();
        for pair in recorded_pairs(&self.path, experiment.rules())? {
            let pair = pair?;
            // A run that is under way may have gone beyond the plan that was read.
            if pair.number >= plan.total && Manifest::read(&self.path)?.plan().total > plan.total {
                break;
            }
            let pairing = plan.meeting(pair.number).pairing;
            pair.check_place(plan.pairings[pairing].map(|player| &*names[player]), plan.total)?;
            tally.push(pairing, &result_of(&pair, experiment));
            phases.add_pair(plan.pairings[pairing], pair.figures());
        }
        let mut summary = Summary::new(&tally, experiment, &plan)?;
        summary.out = Some(self.path.display().to_string());
        summary.repeatable = self.is_repeatable();
        summary.phases = phases.costs(&names, experiment.variant);
        summary.add_costs(&names, &self.costs()?);
        summary.warnings.extend(summary.clocks.iter().filter_map(ClockUse::warning));
        Ok(summary)
    }

    /// Its games in order, with the figures of their moves if it recorded those.
    pub fn games(&self) -> Result<impl Iterator<Item = Result<Record>> + use<>> {
        recorded_games(&self.path, self.experiment().rules())
    }

    /// What each player's moves took, in the order of the experiment.
    pub fn costs(&self) -> Result<Vec<Cost>> {
        read_costs(&self.path, &self.experiment().names())
    }

    /// The sweep of perft, or nothing.
    pub fn perft(&self) -> Result<Vec<PerftSpeed>> {
        read_speeds(&self.path)
    }

    /// Plays one game again from the manifest.
    pub fn replay(&self, game: u64, registry: &Registry, workers: &Workers) -> Result<Replay> {
        let recorded = self.game(game)?;
        let plan = self.manifest.plan();
        let players = plan.pairings[plan.meeting(game / 2).pairing];
        let refuse = |_, change| Folder::other_work(&self.path, change);
        let schedule = self.manifest.schedule(
            &self.path,
            |player| players.contains(&player),
            refuse,
            registry,
            workers.simd,
        )?;
        let played = schedule.seats().play_game(game, &workers.stop)?;
        let score = recorded.outcome().and_then(|outcome| outcome.margin);
        let identical =
            (&recorded.game, score, recorded.end) == (&played.game, Some(played.score), played.end);
        Ok(Replay { recorded, played, identical })
    }

    fn game(&self, number: u64) -> Result<Record> {
        let mut count = 0;
        for record in self.games()? {
            let record = record?;
            if record.number.unwrap_or(count) == number {
                return Ok(record);
            }
            count += 1;
        }
        Err(Error::bad_input(format!(
            "{}: there is no game {number}; it has {count} games, counted from 0",
            self.path.display()
        )))
    }
}
