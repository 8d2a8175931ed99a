//! `games.csv` and `moves.csv`: appended to pair by pair, and read back whatever happened to them.

use std::{fs::File, io, path::Path};

use flankbench_board::{Color, Game, Rules};
use flankbench_formats::{End, GameRow, Input, MoveFigures, MoveRows, Reader, Record, without_torn_row};
use flankbench_job::{Folder, Result};
use flankbench_text::Place;
use serde::{Deserialize, Serialize};

use crate::{
    Lineup, PhaseTally, Played,
    appended::{Appended, Tidy},
};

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

    /// What is to be recorded of the moves of its games.
    pub fn moves(&self, played: &[Played; 2], lineup: &Lineup) -> PairMoves {
        let games = played.each_ref().map(|played| (&played.game, &*played.figures));
        let mut phases = PhaseTally::default();
        phases.add_pair(self.players, games);
        let mut rows = self.move_rows(games, lineup);
        // Thousands of pairs may be waiting for a slow one.
        rows.shrink_to_fit();
        PairMoves { rows, phases }
    }

    fn move_rows(&self, games: [(&Game, &[MoveFigures]); 2], lineup: &Lineup) -> String {
        let mut rows = String::new();
        for ((number, sides), (game, figures)) in self.games().into_iter().zip(games) {
            let names = sides.map(|player| &lineup.cells[player]);
            MoveRows { number, names, game, figures }.write_to(&mut rows);
        }
        rows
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

    /// Each game with the figures of its moves.
    pub fn figures(&self) -> [(&Game, &[MoveFigures]); 2] {
        self.records.each_ref().map(|record| (&record.game, &*record.figures))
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

/// What is recorded of the moves of a pair.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct PairMoves {
    rows: String,
    /// Their sums.
    pub phases: PhaseTally,
}

/// The files of a folder, open for more pairs.
pub struct GamesFile {
    games: Appended,
    /// `None` until the folder has a record of moves.
    moves: Option<Appended>,
}

impl GamesFile {
    /// Reads the whole pairs of the folder's file, if it has one, and leaves just those in it and in
    /// `moves.csv`, as this program writes them. `count` takes each, and says who was to play it. There are
    /// `total` at most.
    pub fn open<'a>(
        folder: &Folder,
        lineup: &Lineup,
        total: u64,
        mut count: impl FnMut(&RecordedPair) -> Fixture<'a>,
    ) -> Result<Self> {
        let mut games = Tidy::open(folder.path().join(NAME), GameRow::HEADER)?;
        let moves = Some(folder.path().join(MoveRows::FILE)).filter(|path| path.exists());
        let mut moves = moves.map(|path| Tidy::open(path, MoveRows::HEADER)).transpose()?;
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
            games.write(&rows)?;
            if let Some(moves) = &mut moves {
                moves.write(fixture.move_rows(pair.figures(), lineup).as_bytes())?;
            }
        }
        Ok(Self { games: games.finish()?, moves: moves.map(Tidy::finish).transpose()? })
    }

    /// Adds the moves of a pair. They go before its games, so that a process that is killed between the two
    /// leaves no game without its moves.
    pub fn append_moves(&mut self, pair: &PairMoves) -> Result<()> {
        let moves = match &mut self.moves {
            Some(moves) => moves,
            none => {
                let path = self.games.path().with_file_name(MoveRows::FILE);
                none.insert(Tidy::open(path, MoveRows::HEADER)?.finish()?)
            }
        };
        moves.append(pair.rows.as_bytes())
    }

    /// Adds the rows of whole pairs.
    pub fn append(&mut self, rows: &[u8]) -> Result<()> {
        self.games.append(rows)
    }

    /// Waits until the rows are on the disk.
    pub fn sync(&self) -> Result<()> {
        self.moves.iter().chain([&self.games]).try_for_each(Appended::sync)
    }

    /// Guards against mixing the games of two builds that play differently: `rows` are those of the last
    /// pair, played again.
    pub fn check_ends_with(&self, rows: &[u8]) -> Result<()> {
        if self.games.ends_with(rows) {
            return Ok(());
        }
        let cause =
            "its last pair is not what this program plays, so a player has changed since it was written";
        Err(Place::new(self.games.path().display()).error(cause).into())
    }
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

/// The games in a folder with the figures of their moves, less a last row that was cut off as it was being written.
pub fn recorded_games(folder: &Path, rules: Rules) -> Result<impl Iterator<Item = Result<Record>> + use<>> {
    let path = folder.join(NAME);
    let name = path.display().to_string();
    let input = match File::open(&path).and_then(|file| without_torn_row(file, GameRow::HEADER, is_whole)) {
        Ok(file) => Input::new(&name, file)?,
        Err(error) if error.kind() == io::ErrorKind::NotFound => Input::from_bytes(&name, GameRow::HEADER),
        Err(error) => return Err(Place::new(name).unreadable(error).into()),
    };
    Ok(Reader::new(input, rules)?.with_moves_in(folder)?.map(|record| Ok(record?)))
}

fn is_whole(row: &[u8]) -> bool {
    row.iter().filter(|&&byte| byte == b',').count() >= 9
        && End::ALL.iter().any(|end| row.ends_with(format!(",{}", end.name()).as_bytes()))
}
