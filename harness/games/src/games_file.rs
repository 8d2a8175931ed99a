//! `games.csv`: appended to pair by pair, and read back whatever happened to it.

use std::{
    fs::File,
    io::{self, BufReader, Read, Seek, SeekFrom, Write},
    path::{Path, PathBuf},
};

use flankbench_board::{Color, Game, Rules};
use flankbench_formats::{End, GameRow, Input, Reader, Record};
use flankbench_job::{Error, Folder, Result};
use flankbench_text::{AtomicFile, Place};

use crate::Lineup;

const NAME: &str = "games.csv";

/// Who plays a pair, and from where. The first player is Black in game `2 × pair`, and White in the next.
#[derive(Clone, Copy)]
pub struct Fixture<'a> {
    /// The number of the pair.
    pub pair: u64,
    /// The indices of the players in their lineup.
    pub players: [usize; 2],
    /// The opening of both games.
    pub opening: &'a Game,
}

impl Fixture<'_> {
    /// The number of each game, and its players, Black first.
    pub fn games(&self) -> [(u64, [usize; 2]); 2] {
        let [first, second] = self.players;
        [(2 * self.pair, [first, second]), (2 * self.pair + 1, [second, first])]
    }

    /// Appends the rows of its games, each given with Black's margin and its end.
    pub fn write_rows(&self, games: [(&Game, i32, End); 2], lineup: &Lineup, rows: &mut Vec<u8>) {
        for ((number, [black, white]), (game, score, end)) in self.games().into_iter().zip(games) {
            let row = GameRow {
                game: number,
                pair: Some(self.pair),
                black: &lineup.cells[black],
                white: &lineup.cells[white],
                start: game.start(),
                moves: game.moves(),
                opening: self.opening.moves().len(),
                discs: [Color::Black, Color::White].map(|color| game.board().discs(color).len()),
                score: Some(score),
                end,
            };
            row.write_to(rows);
        }
    }
}

/// A pair as the file has it.
pub struct RecordedPair {
    /// Its place in the file, from 0.
    pub number: u64,
    /// Its two games.
    pub records: [Record; 2],
    /// Black's margin in each.
    pub scores: [i32; 2],
}

impl RecordedPair {
    /// Each game with Black's margin and its end.
    pub fn games(&self) -> [(&Game, i32, End); 2] {
        [0, 1].map(|game| (&self.records[game].game, self.scores[game], self.records[game].end))
    }

    /// How many of its games were lost off the board.
    pub fn forfeits(&self) -> u64 {
        self.records.iter().filter(|record| record.end.is_forfeit()).count() as u64
    }

    /// An error unless it is the pair of these two players that belongs in its place, among `total` pairs.
    pub fn check_place(&self, [first, second]: [&str; 2], total: u64) -> Result<()> {
        let expected = (2 * self.number..).zip([[first, second], [second, first]]);
        for (record, (number, [black, white])) in self.records.iter().zip(expected) {
            let cause = if self.number >= total {
                format!("there are to be only {} games", 2 * total)
            } else if record.number.is_some_and(|found| found != number)
                || [&record.black, &record.white] != [black, white]
            {
                format!(
                    "game {number}, `{black}` against `{white}`, belongs here; if the rows were sorted, sort them by game again"
                )
            } else {
                continue;
            };
            return Err(record.place.error(cause).into());
        }
        Ok(())
    }
}

/// The file of a folder, open for more pairs.
pub struct GamesFile {
    file: File,
    path: PathBuf,
}

impl GamesFile {
    /// Reads the whole pairs of the folder's file, if it has one, and leaves just those in it, as this
    /// program writes them. `count` takes each, and says who was to play it. There are `total` at most.
    pub fn open<'a>(
        folder: &Folder,
        lineup: &Lineup,
        total: u64,
        mut count: impl FnMut(&RecordedPair) -> Fixture<'a>,
    ) -> Result<Self> {
        let path = folder.path().join(NAME);
        let fail = |error| unwritable(&path, error);
        if !path.exists() {
            folder.write(NAME, GameRow::HEADER)?;
        }
        let mut tidy = Tidy {
            path: &path,
            held: BufReader::new(File::open(&path).map_err(fail)?),
            written: 0,
            copy: None,
        };
        tidy.write(GameRow::HEADER.as_bytes())?;
        let mut rows = Vec::new();
        for pair in recorded_pairs(folder.path(), lineup.conditions.rules())? {
            let pair = pair?;
            let fixture = count(&pair);
            pair.check_place(fixture.players.map(|player| &*lineup.names()[player]), total)?;
            for (record, (number, _)) in pair.records.iter().zip(fixture.games()) {
                if !record.game.moves().starts_with(fixture.opening.moves()) {
                    return Err(record
                        .place
                        .error(format!("game {number} of this run has another opening"))
                        .into());
                }
            }
            rows.clear();
            fixture.write_rows(pair.games(), lineup, &mut rows);
            tidy.write(&rows)?;
        }
        let length = tidy.finish()?;
        let mut file = File::options().read(true).write(true).open(&path).map_err(fail)?;
        file.set_len(length).and_then(|()| file.seek(SeekFrom::End(0))).map_err(fail)?;
        Ok(Self { file, path })
    }

    /// Adds the rows of whole pairs.
    pub fn append(&mut self, rows: &[u8]) -> Result<()> {
        self.file.write_all(rows).map_err(|error| unwritable(&self.path, error))
    }

    /// Waits until the rows are on the disk.
    pub fn sync(&self) -> Result<()> {
        flankbench_text::sync(&self.file).map_err(|error| unwritable(&self.path, error))
    }

    /// Guards against mixing the games of two builds that play differently: `rows` are those of the last
    /// pair, played again.
    pub fn check_ends_with(&self, rows: &[u8]) -> Result<()> {
        if tail(&self.file, rows.len()).is_ok_and(|(_, tail)| tail == rows) {
            return Ok(());
        }
        let cause =
            "its last pair is not what this program plays, so a player has changed since it was written";
        Err(Place::new(self.path.display()).error(cause).into())
    }
}

/// Makes a file hold what is written to this. It is copied only if it differs, as after a spreadsheet saved it.
struct Tidy<'a> {
    path: &'a Path,
    held: BufReader<File>,
    written: u64,
    copy: Option<AtomicFile>,
}

impl Tidy<'_> {
    fn write(&mut self, bytes: &[u8]) -> Result<()> {
        let fail = |error| unwritable(self.path, error);
        let mut held = vec![0; bytes.len()];
        if self.copy.is_none() && (self.held.read_exact(&mut held).is_err() || held != bytes) {
            let copy = self.copy.insert(AtomicFile::create(self.path)?);
            self.held
                .rewind()
                .and_then(|()| io::copy(&mut (&mut self.held).take(self.written), copy))
                .map_err(fail)?;
        }
        self.written += bytes.len() as u64;
        self.copy.as_mut().map_or(Ok(()), |copy| copy.write_all(bytes)).map_err(fail)
    }

    /// Gives the length of what was written.
    fn finish(self) -> Result<u64> {
        // Windows does not replace a file that is open.
        drop(self.held);
        self.copy.map(AtomicFile::commit).transpose()?;
        Ok(self.written)
    }
}

fn unwritable(path: &Path, error: io::Error) -> Error {
    Place::new(path.display()).unwritable(error).into()
}

/// The whole pairs in a folder, in order.
pub fn recorded_pairs(
    folder: &Path,
    rules: Rules,
) -> Result<impl Iterator<Item = Result<RecordedPair>> + use<>> {
    let mut games = recorded_games(folder, rules)?;
    let mut pair = move |number| {
        let Some(one) = games.next().transpose()? else { return Ok(None) };
        let Some(other) = games.next().transpose()? else { return Ok(None) };
        Ok(Some(RecordedPair { number, scores: [score(&one)?, score(&other)?], records: [one, other] }))
    };
    Ok((0..).map_while(move |number| pair(number).transpose()))
}

fn score(record: &Record) -> Result<i32> {
    record
        .outcome()
        .and_then(|outcome| outcome.margin)
        .ok_or_else(|| record.place.error("this game has no score").into())
}

/// The games in a folder, less a last row that was cut off as it was being written.
pub fn recorded_games(folder: &Path, rules: Rules) -> Result<impl Iterator<Item = Result<Record>> + use<>> {
    let path = folder.join(NAME);
    let name = path.display().to_string();
    let input = match File::open(&path).and_then(without_torn_row) {
        Ok(file) => Input::new(&name, file)?,
        Err(error) if error.kind() == io::ErrorKind::NotFound => Input::from_bytes(&name, GameRow::HEADER),
        Err(error) => return Err(Place::new(name).unreadable(error).into()),
    };
    Ok(Reader::new(input, rules)?.map(|record| Ok(record?)))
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
    let length = file.metadata()?.len();
    let mut tail = Vec::new();
    file.seek(SeekFrom::Start(length.saturating_sub(most as u64)))?;
    file.read_to_end(&mut tail)?;
    Ok((length, tail))
}
