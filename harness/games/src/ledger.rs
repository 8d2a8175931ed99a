//! What a job's games cost off the board: `timings.csv`, and the logs of forfeits.

use std::{
    collections::HashMap,
    fs,
    path::{Path, PathBuf},
    time::Duration,
};

use flankbench_job::{Folder, Result};
use flankbench_text::{Cell, Column, Row, Table, Text, csv_table};

use crate::{Account, ClockUse, Cost, PhaseTally, cost::Clocked};

const TIMINGS: &str = "timings.csv";
const OF_MOVES: [&str; 5] = ["player", "moves", "nodes", "timed_moves", "seconds"];
/// A folder from before these columns has none of them.
const OF_CLOCK: [&str; 3] = ["seconds_allowed", "closest_call", "overruns"];
/// An engine that fails every game must not fill the disk with logs.
const MOST_LOGS: u64 = 1000;
/// Nor must a tuning, whose every contender has a name of its own, fill the screen.
const MOST_WARNINGS: usize = 20;

/// The accounts of all committed games, added up.
#[derive(Clone, Debug, Default)]
pub struct Ledger {
    names: Vec<String>,
    costs: Vec<Cost>,
    /// The games lost off the board. A job that is resumed sets it from its results.
    pub forfeits: u64,
    /// The recorded moves. A job that is resumed counts them again.
    pub phases: PhaseTally,
    first_forfeit: Option<String>,
    warnings: Vec<String>,
}

impl Ledger {
    /// An empty ledger for these players, with the warnings of [`Lineup::try_out`](crate::Lineup::try_out).
    pub fn new(names: &[String], warnings: Vec<String>) -> Self {
        Self { names: names.to_vec(), costs: vec![Cost::default(); names.len()], warnings, ..Self::default() }
    }

    /// Adds an account, and puts its logs in the folder.
    pub fn add(&mut self, account: &Account, folder: Option<&Folder>) -> Result<()> {
        for (&player, &cost) in &account.costs {
            self.costs[player] += cost;
        }
        for warning in &account.warnings {
            if !self.warnings.contains(warning) && self.warnings.len() < MOST_WARNINGS {
                self.warnings.push(warning.clone());
            }
        }
        for (game, log) in &account.forfeits {
            let folder = folder.filter(|_| self.forfeits < MOST_LOGS);
            folder.map(|folder| folder.write(&format!("logs/game-{game}.log"), log)).transpose()?;
            self.forfeits += 1;
            self.first_forfeit.get_or_insert_with(|| first_forfeit(log, folder.is_some()));
        }
        Ok(())
    }

    /// What each player's moves have taken.
    pub fn costs(&self) -> &[Cost] {
        &self.costs
    }

    /// How each player that has a clock used it.
    pub fn clocks(&self) -> Vec<ClockUse> {
        ClockUse::of(&self.names, &self.costs)
    }

    /// What the user should hear at once: the warnings about the players, and the first forfeit.
    pub fn early_warnings(&self) -> Vec<String> {
        self.warnings.iter().chain(&self.first_forfeit).cloned().collect()
    }

    /// Those, and the players whom the clock did not limit.
    pub fn warnings(&self) -> Vec<String> {
        let mut warnings = self.early_warnings();
        warnings.extend(self.clocks().iter().filter_map(ClockUse::warning));
        warnings
    }

    /// Writes `timings.csv`.
    pub fn save(&self, folder: &Folder) -> Result<()> {
        let seconds = |seconds: f64| format!("{seconds:.9}");
        let row = |(name, cost): (&String, &Cost)| {
            [
                Cell::text(name),
                Cell::number(cost.moves),
                Cell::number(cost.nodes),
                Cell::number(cost.timed_moves),
                Cell::number(seconds(cost.time.as_secs_f64())),
                Cell::optional(cost.seconds_per_move().map(seconds)),
                Cell::optional(cost.clock.map(|clock| seconds(clock.allowed.as_secs_f64()))),
                Cell::optional(cost.clock.map(|clock| format!("{:.6}", clock.least_left as f64 / 1e6))),
                Cell::optional(cost.clock.map(|clock| clock.overruns)),
            ]
        };
        let header = OF_MOVES.into_iter().chain(["seconds_per_move"]).chain(OF_CLOCK);
        folder.write(TIMINGS, csv_table(header, self.names.iter().zip(&self.costs).map(row)))
    }

    /// The same if any player has a clock, for jobs whose folders are otherwise the same on every machine.
    pub fn save_if_clocked(&self, folder: &Folder) -> Result<()> {
        if self.costs.iter().any(|cost| cost.clock.is_some()) { self.save(folder) } else { Ok(()) }
    }

    /// Takes over the costs that a folder has recorded, and its first forfeit.
    pub fn restore(&mut self, folder: &Folder) -> Result<()> {
        self.costs = read_costs(folder.path(), &self.names)?;
        let logs =
            folder.path().join("logs").read_dir().into_iter().flatten().flatten().map(|log| log.path());
        let number = |log: &PathBuf| log.file_stem()?.to_str()?.strip_prefix("game-")?.parse::<u64>().ok();
        let first = logs.filter(|log| number(log).is_some()).min_by_key(number);
        self.first_forfeit =
            first.and_then(|log| fs::read_to_string(log).ok()).map(|log| first_forfeit(&log, true));
        Ok(())
    }
}

fn first_forfeit(log: &str, is_kept: bool) -> String {
    let what = log.lines().next().unwrap_or_default().trim_end_matches('.');
    let kept = if is_kept { " The exchanges are in the folder `logs`." } else { "" };
    format!("The first forfeit was in {what}.{kept}")
}

/// The cost of each player in a folder, which is nothing where it has no record.
pub fn read_costs(folder: &Path, names: &[String]) -> Result<Vec<Cost>> {
    let mut costs = vec![Cost::default(); names.len()];
    let path = folder.join(TIMINGS);
    if !path.exists() {
        return Ok(costs);
    }
    let mut table = Table::new(Text::open(path)?, &OF_MOVES)?;
    let [player, moves, nodes, timed_moves, seconds] = table.require_all(OF_MOVES)?;
    let of_clock = table.require_all(OF_CLOCK).ok();
    let indices: HashMap<_, _> = names.iter().map(String::as_str).zip(0..).collect();
    while let Some(row) = table.next_row()? {
        let clock = match of_clock {
            Some([allowed, closest_call, overruns]) if !row.text(allowed).is_empty() => Some(Clocked {
                allowed: time(&row, allowed)?,
                least_left: (row.number(closest_call)? * 1e6).round() as i64,
                overruns: row.count(overruns)?,
            }),
            _ => None,
        };
        let cost = Cost {
            moves: row.count(moves)?,
            nodes: row.count(nodes)?,
            timed_moves: row.count(timed_moves)?,
            time: time(&row, seconds)?,
            clock,
        };
        if let Some(&index) = indices.get(row.text(player)) {
            costs[index] = cost;
        }
    }
    Ok(costs)
}

fn time(row: &Row, column: Column) -> Result<Duration> {
    Ok(Duration::try_from_secs_f64(row.number(column)?).map_err(|_| row.not_a(column, "a time"))?)
}
