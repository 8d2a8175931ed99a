//! `steps.csv`. The values follow from the settings and from each step's lead, so the leads are all that is
//! read back.

use std::path::Path;

use flankbench_job::{Error, Folder, Result};
use flankbench_text::{Cell, Table, Text, csv_table};

use super::{
    Tuning,
    spsa::{Spsa, Step},
};

const FILE: &str = "steps.csv";
const COLUMNS: [&str; 3] = ["pairs_played", "games_ahead", "games_forfeited"];

pub(super) fn write(folder: &Folder, spsa: &Spsa) -> Result<()> {
    let Tuning { parameters, batch, .. } = &spsa.tuning;
    let header = COLUMNS.into_iter().chain(parameters.iter().map(|parameter| &*parameter.name));
    let rows = (1..).zip(&spsa.steps).zip(&spsa.path[1..]).map(|((number, step), values)| {
        let counts = [Cell::number(number * batch), Cell::number(step.lead), Cell::number(step.forfeits)];
        counts.into_iter().chain(values.iter().map(|&value| Cell::number(value as f32)))
    });
    folder.write(FILE, csv_table(header, rows))
}

pub(super) fn read(folder: &Path, spsa: &mut Spsa) -> Result<()> {
    let path = folder.join(FILE);
    if !path.exists() {
        return Ok(());
    }
    let mut table = Table::new(Text::open(path)?, &COLUMNS)?;
    let [pairs, lead, forfeits] = table.require_all(COLUMNS)?;
    let batch = spsa.tuning.batch;
    while let Some(row) = table.next_row()? {
        let games = row.number(lead)?;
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
