//! Results that are appended as they come, so that they survive a kill.

use std::{
    fs::File,
    io::{BufRead, BufReader, Seek, SeekFrom, Write},
    ops::ControlFlow,
    path::{Path, PathBuf},
    sync::Arc,
};

use serde::{Serialize, de::DeserializeOwned};

use crate::{
    Error, Executor, Folder, Hashes, Job, Result, Resumable, Round, Stage, Work, folder::unwritable, hash,
};

/// A file in which each line is a seal and an entry in JSON. The seal ties the entry to its origin: to what
/// it was made from. Reading ends at a line that was cut off or has another origin, and writing replaces
/// all that was not read.
pub struct Journal {
    path: PathBuf,
    reader: Option<BufReader<File>>,
    writer: Option<File>,
    /// The length of the lines that were read.
    sound: u64,
}

impl Journal {
    /// The name of the journal of a [`Journaled`] job.
    pub const RESULTS: &str = "results.journal";

    /// The journal of this name in a folder. The file need not exist.
    pub fn open(folder: &Folder, name: &str) -> Self {
        let path = folder.path().join(name);
        Self { reader: File::open(&path).ok().map(BufReader::new), path, writer: None, sound: 0 }
    }

    /// The next entry, if it is whole and has this origin.
    pub fn read<T: DeserializeOwned>(&mut self, origin: &str) -> Option<T> {
        let mut reader = self.reader.take()?;
        let mut line = String::new();
        reader.read_line(&mut line).ok()?;
        let (found, json) = line.strip_suffix('\n')?.split_once(' ')?;
        let entry = serde_json::from_str(json).ok().filter(|_| found == seal(origin, json))?;
        self.reader = Some(reader);
        self.sound += line.len() as u64;
        Some(entry)
    }

    /// Adds entries, each with its origin.
    pub fn append<T: Serialize>(&mut self, entries: impl IntoIterator<Item = (String, T)>) -> Result<()> {
        let mut lines = String::new();
        for (origin, entry) in entries {
            let json = serde_json::to_string(&entry).map_err(Error::failed)?;
            lines += &format!("{} {json}\n", seal(&origin, &json));
        }
        self.write(&lines).map_err(|error| unwritable(&self.path, &error))
    }

    fn write(&mut self, lines: &str) -> std::io::Result<()> {
        let file = match &mut self.writer {
            Some(file) => file,
            none => {
                self.reader = None;
                let mut file = File::options().create(true).write(true).truncate(false).open(&self.path)?;
                file.set_len(self.sound)?;
                file.seek(SeekFrom::End(0))?;
                none.insert(file)
            }
        };
        file.write_all(lines.as_bytes())
    }

    /// Removes the file.
    pub fn clear(&mut self) -> Result<()> {
        self.reader = None;
        self.writer = None;
        self.sound = 0;
        match std::fs::remove_file(&self.path) {
            Err(error) if error.kind() != std::io::ErrorKind::NotFound => Err(unwritable(&self.path, &error)),
            _ => Ok(()),
        }
    }
}

fn seal(origin: &str, json: &str) -> String {
    hash(format!("{origin} {}", hash(json)))
}

/// A job that keeps no results in its folder, and a journal that keeps them for it. Its batches must have
/// one result for each unit. When it is resumed, it commits those of the journal before any are played.
pub struct Journaled<J> {
    /// The job itself.
    pub job: J,
    journal: Option<Journal>,
    next_unit: u64,
}

/// It has no journal until it takes a folder.
impl<J> From<J> for Journaled<J> {
    fn from(job: J) -> Self {
        Self { job, journal: None, next_unit: 0 }
    }
}

impl<J, T> Journaled<J>
where
    J: Job<Work: Work<Batch = Vec<T>>>,
    T: DeserializeOwned,
{
    /// Commits what the journal has of a round, and gives the rest of it.
    fn replay(&mut self, Round { mut units, decision }: Round<J::Work>) -> Result<Option<Round<J::Work>>> {
        while !units.is_empty()
            && let Some(journal) = &mut self.journal
            && let Some(result) = journal.read(&self.job.origin(units.start))
        {
            units.start += 1;
            if self.job.commit(vec![result])?.is_break() {
                return Ok(None);
            }
        }
        self.next_unit = units.start;
        Ok(Round::of(units, decision))
    }
}

impl<J, T> Job for Journaled<J>
where
    J: Job<Work: Work<Batch = Vec<T>>>,
    T: Serialize + DeserializeOwned,
{
    type Work = J::Work;

    fn work(&self) -> Arc<J::Work> {
        self.job.work()
    }

    fn next_round(&mut self) -> Result<Option<Round<J::Work>>> {
        while let Some(round) = self.job.next_round()? {
            if let Some(rest) = self.replay(round)? {
                return Ok(Some(rest));
            }
        }
        Ok(None)
    }

    fn commit(&mut self, batch: Vec<T>) -> Result<ControlFlow<()>> {
        if let Some(journal) = &mut self.journal {
            let entries = batch.iter().zip(self.next_unit..);
            journal.append(entries.map(|(result, unit)| (self.job.origin(unit), result)))?;
        }
        self.next_unit += batch.len() as u64;
        self.job.commit(batch)
    }

    fn stage(&self) -> Stage<'static> {
        self.job.stage()
    }

    fn standing(&self) -> String {
        self.job.standing()
    }

    fn expected(&self) -> Option<u64> {
        self.job.expected()
    }

    fn forecast(&self) -> Option<String> {
        self.job.forecast()
    }

    fn early_warnings(&self) -> Vec<String> {
        self.job.early_warnings()
    }

    fn folder(&self) -> Option<&Folder> {
        self.job.folder()
    }

    fn save(&mut self) -> Result<()> {
        self.job.save()
    }
}

impl<J, T> Resumable for Journaled<J>
where
    J: Resumable<Work: Work<Batch = Vec<T>>>,
    T: Serialize + DeserializeOwned,
{
    const FORMAT: &'static str = J::FORMAT;
    const VERSION: u32 = J::VERSION;

    type Settings = J::Settings;

    fn size(settings: &mut J::Settings) -> Option<&mut u64> {
        J::size(settings)
    }

    fn new(settings: J::Settings, begun: Option<&Path>, executor: &Executor) -> Result<Self> {
        J::new(settings, begun, executor).map(Self::from)
    }

    fn settings(&self) -> &J::Settings {
        self.job.settings()
    }

    fn hashes(&self) -> Result<Hashes> {
        self.job.hashes()
    }

    fn take(&mut self, folder: Folder) -> Result<()> {
        self.job.take(folder)?;
        self.journal = self.job.folder().map(|folder| Journal::open(folder, Journal::RESULTS));
        Ok(())
    }

    fn check_repeats(&self, executor: &Executor) -> Result<()> {
        self.job.check_repeats(executor)
    }
}
