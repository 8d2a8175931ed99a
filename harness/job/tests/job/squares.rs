//! A whole kind of job in one file: it adds up squares, in rounds of ten, each offset by the sum so far.

use std::{
    ops::{ControlFlow, Range},
    path::Path,
    sync::{Arc, atomic::AtomicBool},
};

use flankbench_job::{Executor, Folder, Hashes, Job, Result, Resumable, Round, Stage, Work};
use serde::{Deserialize, Serialize};

pub struct Squares {
    modulus: u64,
}

impl Work for Squares {
    const NAME: &'static str = "squares";

    type Parcel = u64;
    type Decision = u64;
    type Worker<'a> = &'a Self;
    type Batch = Vec<u64>;

    fn pack(&self) -> Result<u64> {
        Ok(self.modulus)
    }

    fn unpack(modulus: u64, _: &Executor) -> Result<Self> {
        Ok(Self { modulus })
    }

    fn worker(&self) -> &Self {
        self
    }

    fn play(work: &mut &Self, offset: &u64, units: Range<u64>, _: &AtomicBool) -> Result<Vec<u64>> {
        Ok(units.map(|unit| (unit + offset).pow(2) % work.modulus).collect())
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Settings {
    pub modulus: u64,
    pub count: u64,
}

pub struct Sum {
    settings: Settings,
    pub squares: Vec<u64>,
    folder: Option<Folder>,
}

impl Job for Sum {
    type Work = Squares;

    fn work(&self) -> Arc<Squares> {
        Arc::new(Squares { modulus: self.settings.modulus })
    }

    fn next_round(&mut self) -> Result<Option<Round<Squares>>> {
        let done = self.squares.len() as u64;
        Ok(Round::of(done..self.settings.count.min(done + 10), self.squares.iter().sum()))
    }

    fn commit(&mut self, batch: Vec<u64>) -> Result<ControlFlow<()>> {
        self.squares.extend(batch);
        Ok(ControlFlow::Continue(()))
    }

    fn stage(&self) -> Stage<'static> {
        Stage::new("squares", self.squares.len() as u64, Some(self.settings.count))
    }

    fn folder(&self) -> Option<&Folder> {
        self.folder.as_ref()
    }
}

impl Resumable for Sum {
    const FORMAT: &'static str = "sum";
    const VERSION: u32 = 1;

    type Settings = Settings;

    fn size(settings: &mut Settings) -> Option<&mut u64> {
        Some(&mut settings.count)
    }

    fn new(settings: Settings, _: Option<&Path>, _: &Executor) -> Result<Self> {
        Ok(Self { settings, squares: Vec::new(), folder: None })
    }

    fn settings(&self) -> &Settings {
        &self.settings
    }

    fn hashes(&self) -> Result<Hashes> {
        Ok(Hashes::new())
    }

    fn take(&mut self, folder: Folder) -> Result<()> {
        self.folder = Some(folder);
        Ok(())
    }
}
