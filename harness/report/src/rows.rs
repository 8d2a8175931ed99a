//! The rows of `games.csv` without their moves played, which would take as long as the games did.

use std::{
    fs::File,
    io::{BufRead, BufReader, Read},
    str,
};

use flankbench_arena::{Result, StoredRun};
use flankbench_formats::{End, GameRow, Input, Reader, Record, games_csv_row};
use flankbench_text::{MAX_LINE_BYTES, Place};

/// A row as flankbench writes it.
#[derive(Clone, Default)]
pub(crate) struct Row(Vec<u8>);

impl Row {
    /// Black's margin, and whether the game was forfeited.
    pub fn result(&self) -> Option<(i32, bool)> {
        let mut cells = self.0.trim_ascii_end().rsplit(|&byte| byte == b',');
        let end = cells.next()?;
        let is_forfeit = end != b"normal" && str::from_utf8(end).ok()?.parse::<End>().ok()?.is_forfeit();
        Some((str::from_utf8(cells.next()?).ok()?.parse().ok()?, is_forfeit))
    }

    fn is_of(&self, game: u64) -> bool {
        let number = self.0.split(|&byte| byte == b',').next().and_then(|cell| str::from_utf8(cell).ok());
        number.is_some_and(|number| number.parse() == Ok(game)) && self.result().is_some()
    }

    /// The cells of Black's and White's names, with the comma between them; and those and the opening.
    pub fn names_and_opening(&self) -> [&[u8]; 2] {
        let is_comma = |byte: &u8| *byte == b',';
        let from_names = self.0.splitn(3, is_comma).last().unwrap_or_default();
        [7, 6].map(|cells| from_names.rsplitn(cells, is_comma).last().unwrap_or_default())
    }

    /// Reads the next row, and says whether it is whole. A name in quotes may span lines.
    fn read(&mut self, file: &mut impl BufRead) -> std::io::Result<bool> {
        self.0.clear();
        while file.take(MAX_LINE_BYTES as u64).read_until(b'\n', &mut self.0)? > 0 {
            let is_open =
                self.0.contains(&b'"') && self.0.iter().filter(|&&byte| byte == b'"').count() % 2 == 1;
            if !is_open || self.0.len() > MAX_LINE_BYTES {
                break;
            }
        }
        Ok(self.0.ends_with(b"\n"))
    }
}

/// The games of some rows. A reader costs as much to start as fifty games do to read, so give many at once.
pub(crate) fn records<'a>(run: &StoredRun, rows: impl Iterator<Item = &'a Row>) -> Result<Vec<Record>> {
    let name = run.path().join("games.csv").display().to_string();
    let lines: Vec<_> = [GameRow::HEADER.as_bytes()].into_iter().chain(rows.map(|row| &*row.0)).collect();
    let input = Input::from_bytes(&name, lines.concat());
    Reader::new(input, run.experiment().rules())?.map(|record| Ok(record?)).collect()
}

/// Shows `visit` the number and the rows of each of the first `pairs` pairs.
pub(crate) fn scan(
    run: &StoredRun,
    pairs: u64,
    mut visit: impl FnMut(u64, &[Row; 2]) -> Result<()>,
) -> Result<()> {
    let path = run.path().join("games.csv");
    let unreadable = |error| Place::new(path.display()).unreadable(error);
    let Ok(file) = File::open(&path) else { return Ok(()) };
    let mut file = BufReader::with_capacity(1 << 16, file);
    let mut rows = [Row::default(), Row::default()];
    let has_our_header =
        rows[0].read(&mut file).map_err(unreadable)? && rows[0].0 == GameRow::HEADER.as_bytes();
    let mut records = None;
    for pair in 0..pairs {
        for (game, row) in (2 * pair..).zip(&mut rows) {
            if records.is_none() {
                if has_our_header && row.read(&mut file).map_err(unreadable)? && row.is_of(game) {
                    continue;
                }
                // A file that someone has saved takes the slow way from here, through the reader of all such files.
                records = Some(run.games()?.skip(game as usize));
            }
            let Some(record) = records.as_mut().and_then(Iterator::next) else { return Ok(()) };
            *row = Row(games_csv_row(&record?, game));
        }
        visit(pair, &rows)?;
    }
    Ok(())
}
