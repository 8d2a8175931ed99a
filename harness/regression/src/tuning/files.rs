//! The folder of a tuning. The values follow from the settings and from each step's lead, so those
//! are all that is read back.

use std::{collections::BTreeMap, fmt::Write, path::Path};

use flankbench_arena::{Error, Folder, Result, Stamp};
use flankbench_text::{Table, Text};
use serde::{Deserialize, Serialize};

use super::{
    Tuner, Tuning,
    spsa::{Spsa, Step},
};

pub(super) const OPENINGS: &str = "openings.txt";
const STEPS: &str = "steps.csv";
const COLUMNS: [&str; 3] = ["pairs_played", "games_ahead", "games_forfeited"];

#[derive(Serialize, Deserialize)]
pub(super) struct Manifest {
    #[serde(flatten)]
    stamp: Stamp,
    pub tuning: Tuning,
    /// Of the openings, of the settings but for the pairs, and of each file on which the player depends.
    pub hashes: BTreeMap<String, String>,
}

fn stamp() -> Stamp {
    Stamp::new(Tuner::FORMAT, 1)
}

impl Manifest {
    pub fn new(tuning: Tuning, hashes: BTreeMap<String, String>) -> Self {
        Self { stamp: stamp(), tuning, hashes }
    }

    pub fn read(folder: &Path) -> Result<Self> {
        stamp().read_manifest(folder)
    }
}

pub(super) fn write_steps(folder: &Folder, spsa: &Spsa) -> Result<()> {
    let Tuning { parameters, batch, .. } = &spsa.tuning;
    let mut text = COLUMNS
        .into_iter()
        .chain(parameters.iter().map(|parameter| &*parameter.name))
        .collect::<Vec<_>>()
        .join(",");
    for ((number, step), values) in (1..).zip(&spsa.steps).zip(&spsa.path[1..]) {
        _ = write!(text, "\n{},{},{}", number * batch, step.lead, step.forfeits);
        values.iter().for_each(|&value| _ = write!(text, ",{}", value as f32));
    }
    folder.write(STEPS, text + "\n")
}

pub(super) fn read_steps(folder: &Path, spsa: &mut Spsa) -> Result<()> {
    let path = folder.join(STEPS);
    if !path.exists() {
        return Ok(());
    }
    let mut table = Table::new(Text::open(path)?, &COLUMNS)?;
    let [pairs, lead, forfeits] =
        [table.require(COLUMNS[0])?, table.require(COLUMNS[1])?, table.require(COLUMNS[2])?];
    while let Some(row) = table.next_row()? {
        let (batch, games) = (spsa.tuning.batch, row.number(lead)?);
        if row.count(pairs)? != spsa.pairs() + batch || spsa.pairs() >= spsa.tuning.pairs {
            return Err(Error::from(row.error(
                "this step is out of place; if the rows were sorted, sort them by pairs_played again",
            )));
        } else if games.fract() != 0.0 || games.abs() > 2.0 * batch as f64 {
            return Err(row.not_a(lead, &format!("a lead in {} games", 2 * batch)).into());
        }
        spsa.push(Step { lead: games as i64, forfeits: row.count(forfeits)?.min(2 * batch) });
    }
    Ok(())
}
