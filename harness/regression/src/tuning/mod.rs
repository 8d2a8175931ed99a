//! Tuning a player's numbers by letting it play itself.

mod parameter;
mod settings;
mod spsa;
mod steps;
mod tuned;

use std::{ops::ControlFlow, path::Path, sync::Arc};

use flankbench_charts::Chart;
use flankbench_games::{Conditioned, Ledger, Lineup};
use flankbench_job::{Error, Executor, Folder, Hashes, Job, Result, Resumable, Round, Stage, absolute, hash};
use flankbench_players::Registry;
pub use parameter::Parameter;
pub use settings::Tuning;
use spsa::{Spsa, Step};
pub use tuned::{Tuned, TunedValue};

use crate::pairs::{Pairings, Pairs, PlayedPair, warnings};

/// A [`Tuning`] under way. It goes the same way on any number of threads, and across interruptions.
pub struct Tuner {
    spsa: Spsa,
    /// Its lineup has the player with the first values. Each step brings two contenders as guests.
    work: Arc<Pairs>,
    /// The results of the step under way, and how many pairs they are from.
    step: Step,
    step_pairs: u64,
    ledger: Ledger,
    folder: Option<Folder>,
}

impl Tuner {
    /// The format in the stamp of a tuning's folder.
    pub const FORMAT: &str = "tuning";

    /// Its settings.
    pub fn tuning(&self) -> &Tuning {
        &self.spsa.tuning
    }

    /// The pairs played so far.
    pub fn pairs(&self) -> u64 {
        self.spsa.pairs()
    }

    pub(crate) fn values(&self) -> &[f64] {
        self.spsa.values()
    }

    /// The best values so far.
    pub fn tuned(&self) -> Result<Tuned> {
        let mut tuned = Tuned::new(&self.spsa)?;
        tuned.clocks = self.ledger.clocks();
        tuned.warnings.extend(warnings(&self.ledger));
        tuned.out = self.folder.as_ref().map(|folder| folder.path().display().to_string());
        Ok(tuned)
    }

    /// The values by the pairs played.
    pub fn chart(&self) -> Chart {
        tuned::chart(&self.spsa)
    }
}

/// Enters the player with its first values, and makes sure that it takes those to come.
fn enter_player(lineup: &mut Lineup, spsa: &Spsa, registry: &Registry) -> Result<()> {
    let tuning = &spsa.tuning;
    let start = &spsa.path[0];
    let advice = "a parameter is an option of the player, or a {name} in its spec";
    lineup.enter(&tuning.player_with(start)?, registry).map_err(|error| match error.to_string() {
        message if message.contains("unknown option") => Error::bad_input(format!("{message}; {advice}")),
        _ => error,
    })?;
    for (at, parameter) in tuning.parameters.iter().enumerate() {
        let between = parameter.rounded(parameter.low + (parameter.high - parameter.low).min(1.0) / 2.0, 0.5);
        for value in [parameter.low, parameter.high, between] {
            let mut values = start.clone();
            values[at] = value;
            let hint = if value.fract() == 0.0 { "" } else { " unless it is tuned as whole" };
            let place = format!("parameter `{}` may reach {value}{hint}", parameter.name);
            lineup
                .with_players(&[tuning.player_with(&values)?], registry)
                .map_err(|error| error.within(place))?;
        }
    }
    Ok(())
}

impl Job for Tuner {
    type Work = Pairs;

    fn work(&self) -> Arc<Pairs> {
        self.work.clone()
    }

    fn next_round(&mut self) -> Result<Option<Round<Pairs>>> {
        let tuning = self.tuning();
        if self.pairs() >= tuning.pairs {
            return Ok(None);
        }
        let [one, other] = self.spsa.contenders().map(|values| tuning.player_with(&values));
        let pairings = Pairings {
            guests: Some([one?, other?]),
            opponents: vec![1],
            yardstick: false,
            records_moves: false,
        };
        Ok(Round::of(self.pairs() + self.step_pairs..self.pairs() + tuning.batch, pairings))
    }

    fn commit(&mut self, batch: Vec<PlayedPair>) -> Result<ControlFlow<()>> {
        for pair in batch {
            self.ledger.add(&pair.account, self.folder.as_ref())?;
            self.step.lead +=
                pair.half_points(self.work.lineup().conditions.rules()).iter().sum::<usize>() as i64 - 2;
            self.step.forfeits += pair.account.forfeits.len() as u64;
            self.step_pairs += 1;
        }
        if self.step_pairs == self.tuning().batch {
            self.spsa.push(std::mem::take(&mut self.step));
            self.step_pairs = 0;
        }
        Ok(ControlFlow::Continue(()))
    }

    fn stage(&self) -> Stage<'static> {
        Stage::new("pairs", self.pairs() + self.step_pairs, Some(self.tuning().pairs))
    }

    fn standing(&self) -> String {
        format!("{:.3?}", self.values())
    }

    fn early_warnings(&self) -> Vec<String> {
        self.ledger.early_warnings()
    }

    fn folder(&self) -> Option<&Folder> {
        self.folder.as_ref()
    }

    fn save(&mut self) -> Result<()> {
        let Some(folder) = &self.folder else { return Ok(()) };
        self.ledger.save_if_clocked(folder)?;
        steps::write(folder, &self.spsa)
    }
}

impl Resumable for Tuner {
    const FORMAT: &'static str = Self::FORMAT;
    const VERSION: u32 = 1;

    type Settings = Tuning;

    fn size(tuning: &mut Tuning) -> Option<&mut u64> {
        Some(&mut tuning.pairs)
    }

    fn new(mut tuning: Tuning, begun: Option<&Path>, executor: &Executor) -> Result<Self> {
        tuning.check()?;
        tuning.folder = absolute(&tuning.folder)?;
        let conditions = tuning.conditions();
        let openings = conditions.load_openings(begun)?;
        let mut lineup = Lineup::new(conditions, openings, executor.workers.simd)?;
        let spsa = Spsa::new(tuning);
        enter_player(&mut lineup, &spsa, &executor.registry)?;
        let contenders = ["first contender".into(), "second contender".into()];
        Ok(Self {
            spsa,
            ledger: Ledger::new(&contenders, lineup.try_out(&executor.workers)?),
            work: Pairs::new(lineup, &executor.registry),
            step: Step::default(),
            step_pairs: 0,
            folder: None,
        })
    }

    fn settings(&self) -> &Tuning {
        self.tuning()
    }

    fn hashes(&self) -> Result<Hashes> {
        // The steps are replayed from the settings, so an edit of the manifest must not pass.
        let settings = Tuning { pairs: 0, folder: "".into(), ..self.tuning().clone() };
        let mut hashes = self.work.lineup().hashes()?;
        hashes
            .insert("the settings".into(), hash(serde_json::to_string(&settings).map_err(Error::bad_input)?));
        Ok(hashes)
    }

    fn take(&mut self, folder: Folder) -> Result<()> {
        self.work.lineup().openings.keep_in(&folder)?;
        steps::read(folder.path(), &mut self.spsa)?;
        self.ledger.restore(&folder)?;
        self.ledger.forfeits = self.spsa.steps.iter().map(|step| step.forfeits).sum();
        self.folder = Some(folder);
        Ok(())
    }
}
