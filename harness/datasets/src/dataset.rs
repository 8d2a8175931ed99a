use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use flankbench_arena::{Error, Result, Workers, file_hash};
use flankbench_board::Simd;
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
}

impl Dataset {
    /// Reads the manifest of a folder. A set that is not complete has the shards that are.
    pub fn open(path: &Path) -> Result<Self> {
        Ok(Self::new(path, Manifest::read(path)?))
    }

    pub(crate) fn new(path: &Path, manifest: Manifest) -> Self {
        Self { path: path.to_owned(), layout: manifest.layout(), cuts: manifest.plan.cuts().into(), manifest }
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
        self.read_entries(shard, |entry, place| {
            visit(&replayer.replay(&entry).map_err(|cause| place.error(cause))?);
            Ok(())
        })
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
        let (layout, mut rows) = (self.layout_with_positions(), Vec::new());
        match self.shards().get(shard).and_then(|shard| shard.files.get(1)) {
            None => self.read(shard, simd, |game| layout.write_positions(game, &mut rows))?,
            Some(file) => {
                let mut stored = RowReader::open(
                    &self.checked(file)?,
                    layout.plan.format,
                    &layout.schema.positions,
                    file.rows,
                )?;
                while let Some(row) = stored.next_row()? {
                    rows.extend_from_slice(row);
                }
            }
        }
        Ok(rows)
    }

    fn layout_with_positions(&self) -> Layout {
        let mut plan = self.plan().clone();
        let mut contents = self.layout.contents;
        if plan.format == Format::Games {
            (plan.format, contents.visits) = (Format::Npy, false);
        }
        Layout::new(plan, contents)
    }

    pub(crate) fn read_entries(
        &self,
        shard: usize,
        mut visit: impl FnMut(Entry, &Place) -> Result<()>,
    ) -> Result<()> {
        let missing = || Error::bad_input(format!("{} has no shard {shard}", self.path.display()));
        let file = &self.shards().get(shard).ok_or_else(missing)?.files[0];
        let path = self.checked(file)?;
        let (mut rows, place) = (
            RowReader::open(&path, Format::Games, &self.layout.schema.games, file.rows)?,
            Place::new(path.display()),
        );
        while let Some(row) = rows.next_row()? {
            visit(self.layout.read_game(row).map_err(|cause| place.error(cause))?, &place)?;
        }
        Ok(())
    }

    /// Plays and labels the first game of a shard again, and gives its number if it comes out differently.
    pub(crate) fn first_game_if_changed(
        &self,
        shard: usize,
        seats: &mut Seats,
        workers: &Workers,
    ) -> Result<Option<u32>> {
        if !self.manifest.origin.repeatable || self.shards()[shard].counts.forfeits > 0 {
            return Ok(None);
        }
        let file = &self.shards()[shard].files[0];
        let mut rows = RowReader::open(
            &self.path.join(&file.path),
            Format::Games,
            &self.layout.schema.games,
            file.rows,
        )?;
        let (first, stored) = (self.cuts[shard].games.start, rows.next_row()?.unwrap_or_default());
        let Some(mut entry) = seats.play_games(first..first + 1, &workers.stop)?.entries.pop() else {
            return Ok(None);
        };
        // What the sieve left out depends on the games before.
        entry.details_mut().dropped =
            self.layout.read_game(stored).map_err(Error::bad_input)?.details().dropped.clone();
        let mut again = Vec::new();
        self.layout.write_game(&entry, &mut again);
        Ok((again != stored).then_some(entry.number))
    }

    /// The path of a file that is as the manifest describes it.
    pub(crate) fn checked(&self, file: &ShardFile) -> Result<PathBuf> {
        let path = self.path.join(&file.path);
        let cause = match path.metadata().ok().filter(|found| found.is_file()).map(|found| found.len()) {
            None => "this shard is missing".into(),
            Some(bytes) if bytes != file.bytes => {
                format!("it has {bytes} bytes, and the manifest says {}", file.bytes)
            }
            Some(_) if file_hash(&path)? != file.sha256 => "its checksum is not the manifest's".into(),
            Some(_) => return Ok(path),
        };
        Err(Place::new(path.display()).error(cause).into())
    }
}
