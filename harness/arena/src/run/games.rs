//! `games.csv`: appended to pair by pair, and read back whatever happened to it.

use std::{
    fs::File,
    io::{self, BufReader, Read, Seek, SeekFrom, Write},
    path::{Path, PathBuf},
};

use flankbench_formats::{End, GameRow, Input, Reader, Record};
use flankbench_text::{AtomicFile, Place};

use crate::{
    Error, Experiment, Folder, Result, Schedule,
    folder::unwritable,
    tally::{PairResult, Tally},
};

const NAME: &str = "games.csv";

pub(super) struct GamesFile {
    file: File,
    path: PathBuf,
}

impl GamesFile {
    /// Counts the whole pairs of the folder's file, if it has one, and leaves just those in it, as
    /// this program writes them.
    pub fn open(folder: &Folder, schedule: &Schedule, tally: &mut Tally) -> Result<Self> {
        let path = folder.path().join(NAME);
        let fail = |error| unwritable(&path, &error);
        if !path.exists() {
            folder.write(NAME, GameRow::HEADER)?;
        }
        let mut comparison =
            Comparison { file: BufReader::new(File::open(&path).map_err(fail)?), same: Some(0) };
        copy_pairs(folder.path(), schedule, &mut comparison, |pair| tally.push(pair))?;
        if comparison.same.is_none() {
            // A spreadsheet has saved it.
            let mut tidy = AtomicFile::create(&path)?;
            copy_pairs(folder.path(), schedule, &mut tidy, |_| {})?;
            tidy.commit()?;
        }
        let mut file = File::options().read(true).write(true).open(&path).map_err(fail)?;
        comparison
            .same
            .map_or(Ok(()), |length| file.set_len(length))
            .and_then(|()| file.seek(SeekFrom::End(0)))
            .map_err(fail)?;
        Ok(Self { file, path })
    }

    pub fn append(&mut self, rows: &[u8]) -> Result<()> {
        self.file.write_all(rows).map_err(|error| unwritable(&self.path, &error))
    }

    pub fn sync(&self) -> Result<()> {
        self.file.sync_data().map_err(|error| unwritable(&self.path, &error))
    }

    /// Guards against mixing the games of two builds that play differently.
    pub fn check_ends_with(&self, rows: &[u8], program_version: &str) -> Result<()> {
        if tail(&self.file, rows.len()).is_ok_and(|(_, tail)| tail == rows) {
            return Ok(());
        }
        Err(Error::bad_input(format!(
            "{}: its last pair is not what this program plays, so a player has changed since flankbench {program_version} wrote it",
            self.path.display()
        )))
    }
}

/// Notes for how long what is written is what a file holds.
struct Comparison {
    file: BufReader<File>,
    same: Option<u64>,
}

impl Write for Comparison {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let mut held = vec![0; bytes.len()];
        let same = self.file.read_exact(&mut held).is_ok() && held == bytes;
        self.same = self.same.filter(|_| same).map(|length| length + bytes.len() as u64);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

fn copy_pairs(
    folder: &Path,
    schedule: &Schedule,
    to: &mut impl Write,
    mut count: impl FnMut(&PairResult),
) -> Result<()> {
    let mut write = |rows: &[u8]| to.write_all(rows).map_err(|error| unwritable(&folder.join(NAME), &error));
    write(GameRow::HEADER.as_bytes())?;
    for_each_pair(folder, &schedule.experiment, |first, games, result| {
        let mut rows = Vec::new();
        for (number, record) in (first..).zip(games) {
            if !record.game.moves().starts_with(schedule.opening(number).moves()) {
                return Err(record
                    .place
                    .error(format!("game {number} of this run has another opening"))
                    .into());
            }
            schedule.write_row(number, &record.game, score(record)?, record.end, &mut rows);
        }
        count(result);
        write(&rows)
    })
}

/// Visits each whole pair with the number of its first game, after checking that it is in its place.
pub(super) fn for_each_pair(
    folder: &Path,
    experiment: &Experiment,
    mut visit: impl FnMut(u64, &[Record; 2], &PairResult) -> Result<()>,
) -> Result<()> {
    let (names, pairings, total) = (experiment.names(), experiment.pairings(), experiment.total_pairs());
    let mut records = records(folder, experiment)?;
    for (pair, &[first, second]) in (0..).zip(pairings.iter().cycle()) {
        let (Some(one), Some(other)) = (records.next().transpose()?, records.next().transpose()?) else {
            break;
        };
        let games = [one, other];
        for ((number, record), [black, white]) in
            (2 * pair..).zip(&games).zip([[first, second], [second, first]])
        {
            let (black, white) = (&names[black], &names[white]);
            if pair >= total {
                return Err(record
                    .place
                    .error(format!("the experiment has only {} games", 2 * total))
                    .into());
            }
            if record.number.is_some_and(|found| found != number)
                || (&record.black, &record.white) != (black, white)
            {
                let cause = format!(
                    "game {number}, `{black}` against `{white}`, belongs here; if the rows were sorted, sort them by game again"
                );
                return Err(record.place.error(cause).into());
            }
        }
        let [one, other] = &games;
        let ends = [(&one.game, score(one)?, one.end), (&other.game, score(other)?, other.end)];
        let result = PairResult::new(&one.game.first_moves(one.opening), ends, experiment);
        visit(2 * pair, &games, &result)?;
    }
    Ok(())
}

fn score(record: &Record) -> Result<i32> {
    record
        .outcome()
        .and_then(|outcome| outcome.margin)
        .ok_or_else(|| record.place.error("this game has no score").into())
}

/// The games of a run, less a last row that was cut off as it was being written.
pub(super) fn records(
    folder: &Path,
    experiment: &Experiment,
) -> Result<impl Iterator<Item = flankbench_text::Result<Record>> + use<>> {
    let path = folder.join(NAME);
    let name = path.display().to_string();
    let input = match File::open(&path).and_then(without_torn_row) {
        Ok(file) => Input::new(&name, file)?,
        Err(error) if error.kind() == io::ErrorKind::NotFound => Input::from_bytes(&name, GameRow::HEADER),
        Err(error) => return Err(Place::new(name).unreadable(error).into()),
    };
    Ok(Reader::new(input, experiment.rules())?)
}

fn without_torn_row(mut file: File) -> io::Result<io::Take<File>> {
    let mut header = Vec::new();
    (&file).take(GameRow::HEADER.len() as u64).read_to_end(&mut header)?;
    let (length, tail) = tail(&file, flankbench_text::MAX_LINE_BYTES)?;
    let last_line = tail.rsplit(|&byte| byte == b'\n').next().unwrap_or_default();
    let is_whole = End::ALL.iter().any(|end| {
        last_line.ends_with(format!(",{}", end.name()).as_bytes())
            && last_line.iter().filter(|&&byte| byte == b',').count() >= 9
    });
    // Only a file that is still as we wrote it can have been cut off by us.
    let torn = if header == GameRow::HEADER.as_bytes() && !is_whole { last_line.len() } else { 0 };
    file.rewind()?;
    Ok(file.take(length - torn as u64))
}

/// The length of a file, and up to `most` bytes from its end, where that leaves it.
fn tail(mut file: &File, most: usize) -> io::Result<(u64, Vec<u8>)> {
    let (length, mut tail) = (file.metadata()?.len(), Vec::new());
    file.seek(SeekFrom::Start(length.saturating_sub(most as u64)))?;
    file.read_to_end(&mut tail)?;
    Ok((length, tail))
}
