use std::{
    collections::HashSet,
    path::{Path, PathBuf},
    sync::{Arc, Mutex, PoisonError, atomic::AtomicBool},
    time::SystemTime,
};

use flankbench_board::Simd;
use flankbench_job::{Error, Result, file_hash};
use flankbench_text::Place;
use serde::Serialize;

use crate::{
    Format, Plan, Seats, Shard, ShardFile, StoredGame, Summary, entry::Entry, files::RowReader,
    layout::Layout, manifest::Manifest, replay::Replayer, split::Cut,
};

/// A data set in any format, to be read. Threads can share it and read a shard each.
pub struct Dataset {
    pub(crate) path: PathBuf,
    pub(crate) manifest: Manifest,
    pub(crate) layout: Layout,
    pub(crate) cuts: Arc<[Cut]>,
    /// The files whose checksums were right, with the times at which they had last been changed.
    checked: Mutex<HashSet<(String, SystemTime)>>,
}

impl Dataset {
    /// Reads the manifest of a folder. A set that is not complete has the shards that are.
    pub fn open(path: &Path) -> Result<Self> {
        Ok(Self::new(path, Manifest::read(path)?))
    }

    pub(crate) fn new(path: &Path, manifest: Manifest) -> Self {
        Self {
            path: path.to_owned(),
            layout: manifest.layout(),
            cuts: manifest.plan.cuts().into(),
            manifest,
            checked: Mutex::default(),
        }
    }

    /// How it was made.
    pub fn plan(&self) -> &Plan {
        &self.manifest.plan
    }

    /// Whether it has every game of its plan.
    pub fn is_complete(&self) -> bool {
        self.manifest.complete
    }

    /// Its shards: those for training, then for validation, then for the test.
    pub fn shards(&self) -> &[Shard] {
        &self.manifest.shards
    }

    /// Checks the checksum of the games of a shard, replays them, and shows each to `visit`.
    /// Positions come in the orientation in which they were played, even from an augmented set.
    pub fn read(&self, shard: usize, simd: Simd, mut visit: impl FnMut(&StoredGame)) -> Result<()> {
        let mut replayer = Replayer::new(&self.layout, simd);
        self.read_entries(shard, |entry| {
            visit(&replayer.replay(&entry).map_err(|cause| self.place(shard, 0).error(cause))?);
            Ok(())
        })
    }

    /// The same without the replay.
    pub(crate) fn read_entries(
        &self,
        shard: usize,
        mut visit: impl FnMut(Entry) -> Result<()>,
    ) -> Result<()> {
        let missing = || Error::bad_input(format!("{} has no shard {shard}", self.path.display()));
        self.check_file(&self.shards().get(shard).ok_or_else(missing)?.files[0])?;
        let mut rows = self.game_rows(shard)?;
        while let Some(row) = rows.next_row()? {
            visit(self.layout.read_game(row).map_err(|cause| self.place(shard, 0).error(cause))?)?;
        }
        Ok(())
    }

    /// What it holds.
    pub fn summary(&self) -> Summary {
        Summary::of(self)
    }

    /// The columns of [`position_rows`](Self::position_rows), as a manifest's schema lists them.
    pub fn position_columns(&self) -> impl Serialize + use<> {
        self.layout_with_positions().schema.positions
    }

    /// The positions of a shard as the format `npy` has them, less the header, whichever format the
    /// set is in. The checksum is checked.
    pub fn position_rows(&self, shard: usize, simd: Simd) -> Result<Vec<u8>> {
        let layout = self.layout_with_positions();
        let mut rows = Vec::new();
        match self.shards().get(shard).and_then(|shard| shard.files.get(1)) {
            None => self.read(shard, simd, |game| layout.write_positions(game, &mut rows))?,
            Some(file) => {
                self.check_file(file)?;
                if let Some(mut stored) = self.rows_of_positions(shard)? {
                    while let Some(row) = stored.next_row()? {
                        rows.extend_from_slice(row);
                    }
                }
            }
        }
        Ok(rows)
    }

    pub(crate) fn layout_with_positions(&self) -> Layout {
        let mut plan = self.plan().clone();
        let mut contents = self.layout.contents;
        if plan.format == Format::Games {
            plan.format = Format::Npy;
            contents.visits = false;
        }
        Layout::new(plan, contents)
    }

    /// A shard's file of games for 0, and of positions for 1.
    pub(crate) fn place(&self, shard: usize, file: usize) -> Place {
        Place::new(self.path.join(&self.shards()[shard].files[file].path).display())
    }

    pub(crate) fn game_rows(&self, shard: usize) -> Result<RowReader> {
        let file = &self.shards()[shard].files[0];
        RowReader::open(&self.path.join(&file.path), Format::Games, &self.layout.schema.games, file.rows)
    }

    /// `None` in the format `games`.
    pub(crate) fn rows_of_positions(&self, shard: usize) -> Result<Option<RowReader>> {
        let format = self.plan().format;
        let columns = &self.layout.schema.positions;
        let open =
            |file: &ShardFile| RowReader::open(&self.path.join(&file.path), format, columns, file.rows);
        self.shards()[shard].files.get(1).map(open).transpose()
    }

    /// Makes up to `count` games at the head of a shard again, and says how many. It is an error if
    /// one comes out differently. The set must be repeatable.
    pub(crate) fn play_again(
        &self,
        shard: usize,
        count: u64,
        seats: &mut Seats,
        stop: &AtomicBool,
    ) -> Result<u64> {
        let layout = &self.layout;
        let games = &self.cuts[shard].games;
        let mut game_rows = self.game_rows(shard)?;
        let mut position_rows = self.rows_of_positions(shard)?;
        let mut replayer = Replayer::new(layout, seats.simd());
        let mut again = Vec::new();
        let mut stored = Vec::new();
        let batch = seats.play_games(games.start..games.end.min(games.start.saturating_add(count)), stop)?;
        let count = batch.entries.len() as u64;
        for mut entry in batch.entries {
            let number = entry.number;
            let differs = |file| {
                self.place(shard, file)
                    .error(format!("game {number} or its labels come out differently when it is made again"))
            };
            let row = game_rows.next_row()?.ok_or_else(|| differs(0))?;
            // What the sieve left out depends on the games before.
            entry.details_mut().dropped =
                layout.read_game(row).map_err(|_| differs(0))?.details().dropped.clone();
            again.clear();
            layout.write_game(&entry, &mut again);
            if again != row {
                return Err(differs(0).into());
            }
            let Some(position_rows) = &mut position_rows else { continue };
            again.clear();
            layout.write_positions(&replayer.replay(&entry).map_err(Error::failed)?, &mut again);
            position_rows.read_rows(again.len(), &mut stored)?;
            if again != stored {
                return Err(differs(1).into());
            }
        }
        Ok(count)
    }

    /// As [`check_file`](Self::check_file), but a file that has passed is not read again until it changes.
    pub(crate) fn check_file_once(&self, file: &ShardFile) -> Result<()> {
        let changed = self.path.join(&file.path).metadata().and_then(|found| found.modified());
        let state = changed.ok().map(|changed| (file.path.clone(), changed));
        let checked = || self.checked.lock().unwrap_or_else(PoisonError::into_inner);
        if !state.as_ref().is_some_and(|state| checked().contains(state)) {
            self.check_file(file)?;
            checked().extend(state);
        }
        Ok(())
    }

    /// An error unless a file is as the manifest describes it.
    pub(crate) fn check_file(&self, file: &ShardFile) -> Result<()> {
        let path = self.path.join(&file.path);
        let cause = match path.metadata().ok().filter(|found| found.is_file()).map(|found| found.len()) {
            None => "this shard is missing".into(),
            Some(bytes) if bytes != file.bytes => {
                format!("it has {bytes} bytes, and the manifest says {}", file.bytes)
            }
            Some(_) if file_hash(&path)? != file.sha256 => "its checksum is not the manifest's".into(),
            Some(_) => return Ok(()),
        };
        Err(Place::new(path.display()).error(cause).into())
    }
}
