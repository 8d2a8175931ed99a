//! The records of an analysis, file after file.

use std::{
    collections::VecDeque,
    path::{Path, PathBuf},
};

use flankbench_formats::{BadRecords, ReadOptions, Reader, Record};
use flankbench_job::{Result, Workers};
use flankbench_ratings::Namesakes;

use crate::Request;

pub(crate) struct Records {
    files: VecDeque<PathBuf>,
    options: ReadOptions,
    reader: Option<Reader>,
    namesakes: Namesakes,
    /// How many files have been opened.
    pub opened: usize,
    pub bad: BadRecords,
    /// Those of the files that have been read to the end.
    pub warnings: Vec<String>,
    workers: Workers,
}

impl Records {
    pub fn new(request: &Request, workers: &Workers) -> Result<Self> {
        let files = request.files();
        let options = request.read_options();
        // A wrong name should not wait for the files before it to be solved.
        for file in files.iter().filter(|&file| !file.exists() && file != Path::new("-")) {
            Reader::open(file, options)?;
        }
        let namesakes = Namesakes::among(&files)?;
        Ok(Self {
            warnings: namesakes.warnings.clone(),
            namesakes,
            files: files.into(),
            options,
            reader: None,
            opened: 0,
            bad: BadRecords::new(request.skip_bad),
            workers: workers.clone(),
        })
    }

    /// The next good record.
    pub fn next(&mut self) -> Result<Option<Record>> {
        loop {
            self.workers.check()?;
            if let Some(record) = self.reader.as_mut().and_then(Iterator::next) {
                let Some(mut record) = self.bad.check(record)? else { continue };
                self.namesakes.rename(self.opened - 1, &mut record.black);
                self.namesakes.rename(self.opened - 1, &mut record.white);
                return Ok(Some(record));
            }
            self.warnings.extend(self.reader.take().iter().flat_map(|reader| reader.warnings().to_vec()));
            let Some(file) = self.files.pop_front() else { return Ok(None) };
            self.reader = Some(Reader::open(file, self.options)?);
            self.opened += 1;
        }
    }
}
