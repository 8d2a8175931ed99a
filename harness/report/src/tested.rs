//! `tested.json`: which build of each player took part, and when.
//!
//! It is a file of its own because it depends on the clock and the machine, as the manifest must not.

use std::{
    collections::HashMap,
    path::{Path, PathBuf},
    time::SystemTime,
};

use flankbench_charts::Page;
use flankbench_formats::Date;
use flankbench_job::{Error, Folder, Result, Stamp, absolute, file_hash};
use flankbench_text::{Place, read_to_string};
use serde::{Deserialize, Serialize};

const NAME: &str = "tested.json";
const FORMAT_VERSION: u32 = 1;
const MOST_BYTES: usize = 64 << 20;

/// What a run has tested.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Tested {
    #[serde(flatten)]
    stamp: Stamp,
    /// In the order in which they were first seen. A player that changed between two sittings is here twice.
    pub builds: Vec<Build>,
}

/// A player as it was when it began to play.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Build {
    /// Its name.
    pub player: String,
    /// Its spec, which holds an outside engine's command.
    pub spec: String,
    /// The day in UTC, such as `2026-03-01`.
    pub date: String,
    /// The games that the run had by then.
    pub games_before: u64,
    /// The version of flankbench.
    pub program_version: String,
    /// The whole path and the SHA-256 of its program, its script and its weights, as far as it has them.
    pub files: Vec<(String, String)>,
}

impl Tested {
    /// Reads the record of a run folder. It is empty if the folder has none.
    pub fn read(folder: &Path) -> Result<Self> {
        let path = folder.join(NAME);
        if !path.exists() {
            return Ok(Self { stamp: Stamp::new("tested", FORMAT_VERSION), builds: Vec::new() });
        }
        let place = Place::new(path.display());
        let tested: Self =
            serde_json::from_str(&read_to_string(&path, MOST_BYTES)?).map_err(|error| place.error(error))?;
        if tested.stamp.format_version > FORMAT_VERSION {
            return Err(place.error("it needs a newer flankbench").into());
        }
        Ok(tested)
    }

    /// Adds the players, each with its name, spec and files, that the record lacks or has with other hashes.
    #[doc(hidden)]
    pub fn record(
        folder: &Folder,
        games_before: u64,
        players: impl IntoIterator<Item = (String, String, Vec<PathBuf>)>,
    ) -> Result<()> {
        let mut tested = Self::read(folder.path())?;
        let known = tested.builds.len();
        let mut hashes = HashMap::new();
        let date = today();
        for (player, spec, paths) in players {
            let mut files = Vec::new();
            for path in paths {
                let path = absolute(&path)?;
                // A program may be allowed to run and not to be read.
                let hash = hashes.entry(path.clone()).or_insert_with(|| file_hash(&path).ok());
                let file = (path.display().to_string(), hash.clone().unwrap_or_else(|| "unreadable".into()));
                files.extend((!files.contains(&file)).then_some(file));
            }
            let program_version = env!("CARGO_PKG_VERSION").into();
            let build = Build { player, spec, date: date.clone(), games_before, program_version, files };
            let before = tested.builds[..known].iter().rfind(|old| old.player == build.player);
            if before.is_none_or(|old| !old.hashes().eq(build.hashes())) {
                tested.builds.push(build);
            }
        }
        if tested.builds.len() == known {
            return Ok(());
        }
        folder.write(NAME, serde_json::to_string_pretty(&tested).map_err(Error::failed)? + "\n")
    }

    /// A warning for each player whose results mix two builds.
    #[doc(hidden)]
    pub fn warnings(&self) -> Vec<String> {
        let changed = self.builds.iter().enumerate().filter(|&(at, build)| {
            self.builds[..at]
                .iter()
                .any(|old| old.player == build.player && old.games_before < build.games_before)
        });
        let warning = |Build { player, games_before, .. }: &Build| {
            format!(
                "The files of `{player}` changed before game {games_before}, so its results mix two builds."
            )
        };
        changed.map(|(_, build)| flankbench_text::printable(&warning(build)).into_owned()).collect()
    }

    /// Lists the players, given by name and spec, each with all that is recorded of it.
    pub(crate) fn add_to(&self, page: &mut Page, players: impl IntoIterator<Item = (String, String)>) {
        let began = self.builds.first().filter(|build| build.games_before == 0);
        page.paragraph(&began.map_or_else(
            || "The date on which this run began was not recorded.".into(),
            |first| format!("The run began on {}, with flankbench {}.", first.date, first.program_version),
        ));
        let mut facts = Vec::new();
        let mut plain = Vec::new();
        for (player, spec) in players {
            let mut lines = Vec::from_iter((spec != player).then_some(spec));
            for build in self.builds.iter().filter(|build| build.player == player) {
                lines.extend(
                    (build.games_before > 0)
                        .then(|| format!("From game {}, on {}", build.games_before, build.date)),
                );
                lines.extend(build.files.iter().map(|(path, hash)| format!("{path}, SHA-256 {hash}")));
            }
            plain.extend(lines.is_empty().then(|| player.clone()));
            facts.extend(std::iter::once(player).chain(std::iter::repeat(String::new())).zip(lines));
        }
        facts.extend((!plain.is_empty()).then(|| ("Named by their specs".into(), plain.join("; "))));
        page.facts(facts);
    }
}

impl Build {
    fn hashes(&self) -> impl Iterator<Item = &String> {
        self.files.iter().map(|(_, hash)| hash)
    }
}

fn today() -> String {
    Date::from_unix_time(SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs() as u32).to_string()
}
