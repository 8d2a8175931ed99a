//! The figures of a few games of a long run, without reading those of the rest.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Take};
use std::path::{Path, PathBuf};

use flankbench_text::Result;

use crate::moves_csv::Moves;
use crate::{MoveRows, Record};

/// Reading so many games costs about as much as a search.
const NEAR_GAMES: u64 = 50;
const WINDOW: u64 = 4096;

/// Finds games in the `moves.csv` of a folder.
pub struct FigureFinder {
    folder: PathBuf,
    /// The reader, and the game that it gave last.
    open: Option<(Moves, u64)>,
    can_search: bool,
}

impl FigureFinder {
    /// A finder, which finds nothing if the folder has no such file.
    pub fn new(folder: &Path) -> Self {
        let can_search =
            File::open(folder.join(MoveRows::FILE)).is_ok_and(|mut file| has_our_header(&mut file));
        Self { folder: folder.into(), open: None, can_search }
    }

    /// Gives a game its figures. It is quickest with games in order.
    pub fn fill(&mut self, record: &mut Record) -> Result<()> {
        let Some(number) = record.number else { return Ok(()) };
        let is_near =
            |&(_, last): &(Moves, u64)| last < number && (number - last < NEAR_GAMES || !self.can_search);
        let moves = match self.open.take().filter(is_near) {
            Some((moves, _)) => Ok(Some(moves)),
            None => Moves::open_at(&self.folder, if self.can_search { number } else { 0 }),
        };
        match moves.and_then(|moves| moves.map(|mut moves| moves.fill(record).map(|()| moves)).transpose()) {
            Ok(moves) => self.open = moves.map(|moves| (moves, number)),
            // An error has the right line number only if the file is read from its start.
            Err(_) if std::mem::take(&mut self.can_search) => return self.fill(record),
            Err(error) => return Err(error),
        }
        Ok(())
    }
}

fn has_our_header(file: &mut File) -> bool {
    let mut header = [0; MoveRows::HEADER.len()];
    file.read_exact(&mut header).is_ok() && header == MoveRows::HEADER.as_bytes()
}

/// The header of a file, and its rows from shortly before those of `game`.
pub(crate) fn from_game(file: Take<File>, game: u64) -> io::Result<impl Read + Send + 'static> {
    let length = file.limit();
    let mut file = file.into_inner();
    let [mut low, mut high] = [0, length];
    while game > 0 && high - low > 2 * WINDOW {
        let middle = file.seek(SeekFrom::Start(low.midpoint(high)))?;
        let mut window = Vec::new();
        (&file).take(WINDOW).read_to_end(&mut window)?;
        match first_row(&window) {
            Some((start, found)) if found < game => low = middle + start as u64,
            _ => high = middle,
        }
    }
    file.seek(SeekFrom::Start(low))?;
    let header = if low > 0 { MoveRows::HEADER } else { "" };
    Ok(header.as_bytes().chain(file.take(length - low)))
}

/// Where the first whole row starts, and its game.
fn first_row(window: &[u8]) -> Option<(usize, u64)> {
    let start = window.iter().position(|&byte| byte == b'\n')? + 1;
    let game = window[start..].split(|&byte| byte == b',').next()?;
    Some((start, std::str::from_utf8(game).ok()?.parse().ok()?))
}
