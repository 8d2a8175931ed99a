//! A baseline as JSON, with a line for each pair, so that a diff shows which games changed.

use std::path::{Path, PathBuf};

use flankbench_formats::Input;
use flankbench_games::{Clock, Conditions, Openings, is_zero};
use flankbench_job::{Error, Result, Stamp};
use flankbench_players::PlayerSpec;
use flankbench_text::{Place, excerpt, read_to_string, write_atomically};
use serde::{Deserialize, Serialize, de::DeserializeOwned};

use super::{Baseline, Play};
use crate::pairs::Trace;

const FORMAT: &str = "baseline";
/// Version 2 has a clock and adjudication. A baseline with neither is written as version 1.
const VERSION: u32 = 2;
const MOST_BYTES: usize = 128 << 20;

#[derive(Serialize, Deserialize)]
struct Stored {
    #[serde(flatten)]
    stamp: Stamp,
    player: PlayerSpec,
    opponent: PlayerSpec,
    variant: String,
    half_disc: bool,
    seed: u64,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    clock: Option<Clock>,
    #[serde(default, skip_serializing_if = "is_zero")]
    adjudicate: u32,
    signature: String,
    /// The time of a move, in laps of the yardstick.
    time: Option<f64>,
    simd: String,
    #[serde(skip_serializing)]
    pairs: Vec<StoredPair>,
}

#[derive(Serialize, Deserialize)]
struct StoredPair {
    opening: String,
    games: [Trace; 2],
}

impl Baseline {
    /// The file that a name stands for: itself if it ends in `.json`, and else `baselines/NAME.json`.
    pub fn path(name: &Path) -> PathBuf {
        let mut named = Path::new("baselines").join(name).into_os_string();
        named.push(".json");
        if is_json(name) { name.into() } else { named.into() }
    }

    /// The file that a name stands for, or else all those in the folder of that name.
    pub fn find(name: &Path) -> Result<Vec<PathBuf>> {
        let path = Self::path(name);
        if path.exists() {
            return Ok(vec![path]);
        }
        let entries = name.read_dir().into_iter().flatten().flatten();
        let mut paths: Vec<_> = entries.map(|entry| entry.path()).filter(|path| is_json(path)).collect();
        paths.sort();
        if paths.is_empty() {
            return Err(Place::new(path.display())
                .error("there is no such baseline; `flankbench baseline save` makes one")
                .into());
        }
        Ok(paths)
    }

    /// Writes it to a file, all or nothing, in place of any that is there.
    pub fn write(&self, path: &Path) -> Result<()> {
        let Conditions { seed, variant, half_disc, clock, adjudicate, .. } = self.conditions;
        let head = Stored {
            stamp: Stamp::new(FORMAT, if clock.is_some() || adjudicate > 0 { VERSION } else { 1 }),
            player: self.player.clone(),
            opponent: self.opponent.clone(),
            variant: variant.name().into(),
            half_disc,
            seed,
            clock,
            adjudicate,
            signature: self.signature(),
            time: self.play.laps_per_move.and_then(|laps| format!("{laps:.3e}").parse().ok()),
            simd: self.play.simd.clone(),
            pairs: Vec::new(),
        };
        let openings = self.openings.to_text();
        let pairs = openings.lines().zip(&self.play.pairs).map(|(opening, games)| {
            serde_json::to_string(&StoredPair { opening: opening.into(), games: games.clone() })
        });
        let pairs = pairs.collect::<serde_json::Result<Vec<_>>>().map_err(Error::failed)?.join(",\n    ");
        let head = serde_json::to_string_pretty(&head).map_err(Error::failed)?;
        let head = head.trim_end_matches(['\n', '}']);
        if let Some(folder) = path.parent() {
            std::fs::create_dir_all(folder)
                .map_err(|error| Place::new(folder.display()).unwritable(error))?;
        }
        Ok(write_atomically(path, format!("{head},\n  \"pairs\": [\n    {pairs}\n  ]\n}}\n"))?)
    }

    /// Reads a file. Relative paths in its specs start from the current folder.
    pub fn read(path: &Path) -> Result<Self> {
        let text = read_to_string(path, MOST_BYTES)?;
        let place = Place::new(path.display());
        let Stamp { format, format_version, program_version, .. } = parse(&text, &place)?;
        if format != FORMAT {
            return Err(place.error(format!("it holds a {}, not a baseline", excerpt(&format))).into());
        } else if format_version > VERSION {
            let cause = format!(
                "baseline format {format_version}, from flankbench {program_version}, needs a newer flankbench"
            );
            return Err(place.error(cause).into());
        }
        let stored: Stored = parse(&text, &place)?;
        let mut conditions = Conditions::default();
        conditions.variant = stored.variant.parse().map_err(|cause| place.error(cause))?;
        conditions.half_disc = stored.half_disc;
        conditions.seed = stored.seed;
        conditions.clock = stored.clock;
        conditions.adjudicate = stored.adjudicate;
        conditions.check().map_err(|error| error.within(&place))?;
        let (lines, pairs): (Vec<_>, _) =
            stored.pairs.into_iter().map(|pair| (pair.opening, pair.games)).unzip();
        let list = Input::from_bytes(&format!("the openings of {}", path.display()), lines.join("\n"));
        let play = Play {
            pairs,
            laps_per_move: stored.time.filter(|&laps| laps > 0.0),
            simd: stored.simd,
            ..Play::default()
        };
        let mismatch =
            || place.error("its games do not match its signature; restore the file, or save a new baseline");
        if play.signature() != stored.signature {
            return Err(mismatch().into());
        }
        let openings = Openings::read(list, conditions.variant)?;
        if openings.games().len() != lines.len() {
            return Err(mismatch().into());
        }
        Ok(Self { player: stored.player, opponent: stored.opponent, conditions, openings, play })
    }
}

fn is_json(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("json"))
}

fn parse<T: DeserializeOwned>(text: &str, place: &Place) -> Result<T> {
    serde_json::from_str(text)
        .map_err(|error| place.error(format!("it cannot be read as a baseline: {error}")).into())
}
