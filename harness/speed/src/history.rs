use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
    time::SystemTime,
};

use flankbench_charts::{Axis, Chart, Point, Series};
use flankbench_job::Result;
use flankbench_text::{Table, Text, csv_cell, write_atomically};

use crate::Figure;

const VERSION: u64 = 1;
const COLUMNS: [&str; 8] = ["version", "run", "time", "label", "name", "value", "unit", "threads"];

/// Figures of earlier runs, in a CSV file.
#[derive(Clone, Debug)]
pub struct History {
    path: PathBuf,
    entries: Vec<Entry>,
}

#[derive(Clone, Debug)]
struct Entry {
    run: u64,
    time: String,
    label: String,
    name: String,
    value: f64,
    unit: String,
    threads: u64,
}

impl History {
    /// Reads a history. A file that does not exist yet is an empty one.
    pub fn open(path: &Path) -> Result<Self> {
        let mut history = Self { path: path.to_owned(), entries: Vec::new() };
        if path.metadata().is_ok_and(|file| file.len() > 0) {
            let mut table = Table::new(Text::open(path)?, &COLUMNS)?;
            let columns = COLUMNS
                .iter()
                .map(|name| table.require(name))
                .collect::<flankbench_text::Result<Vec<_>>>()?;
            let [version, run, time, label, name, value, unit, threads] =
                std::array::from_fn(|at| columns[at]);
            while let Some(row) = table.next_row()? {
                if row.count(version)? != VERSION {
                    return Err(row
                        .error(format!("this flankbench reads version {VERSION} of a history"))
                        .into());
                }
                let [time, label, name, unit] =
                    [time, label, name, unit].map(|column| row.text(column).to_owned());
                let run = row.count(run)?;
                let value = row.count(value)? as f64;
                let threads = row.count(threads)?;
                history.entries.push(Entry { run, time, label, name, value, unit, threads });
            }
        }
        Ok(history)
    }

    /// Adds a run, and writes the file.
    pub fn append(&mut self, label: &str, figures: &[Figure]) -> Result<()> {
        let run = self.entries.iter().map(|entry| entry.run).max().unwrap_or(0).saturating_add(1);
        let time = humantime::format_rfc3339_seconds(SystemTime::now()).to_string();
        self.entries.extend(figures.iter().map(|figure| Entry {
            run,
            time: time.clone(),
            label: label.into(),
            name: figure.name.into(),
            value: figure.value,
            unit: figure.unit.into(),
            threads: figure.threads as u64,
        }));
        let row = |Entry { run, time, label, name, value, unit, threads }: &Entry| {
            let [time, label, name, unit] = [time, label, name, unit].map(|text| csv_cell(text));
            format!("{VERSION},{run},{time},{label},{name},{value:.0},{unit},{threads}\n")
        };
        Ok(write_atomically(
            &self.path,
            COLUMNS.join(",") + "\n" + &self.entries.iter().map(row).collect::<String>(),
        )?)
    }

    /// Each figure by run, as a multiple of its first value.
    pub fn chart(&self) -> Chart {
        let mut figures: BTreeMap<_, Vec<_>> = BTreeMap::new();
        self.entries.iter().for_each(|entry| figures.entry(&entry.name).or_default().push(entry));
        let series = figures.into_iter().map(|(name, mut entries)| {
            entries.sort_by_key(|entry| entry.run);
            Series::new(
                name,
                entries.iter().map(|entry| Point::new(entry.run as f64, entry.value / entries[0].value)),
            )
        });
        Chart::lines(
            "Speed by run",
            Axis::linear("Run"),
            Axis::linear("Speed, as a multiple of the first run's"),
            series,
        )
    }
}
