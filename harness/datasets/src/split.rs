//! How the games fall into splits and shards.
//!
//! All training games come first. So one pass can keep their positions out of the other splits.

use std::{
    fmt,
    ops::Range,
    path::{Path, PathBuf},
};

use serde::{Deserialize, Serialize};

use crate::{Format, Plan};

/// A part of a data set. A set that is not split is all [`Train`](Self::Train).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Split {
    /// To learn from.
    Train,
    /// To choose a model by. It has no position of `Train`.
    Validation,
    /// To judge that model by. It has no position of the other two.
    Test,
}

impl Split {
    /// All three, in the order of their games.
    pub const ALL: [Self; 3] = [Self::Train, Self::Validation, Self::Test];
}

impl fmt::Display for Split {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["train", "validation", "test"][*self as usize])
    }
}

/// The games of the schedule that make one shard.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Cut {
    pub split: Split,
    /// Counted within the split.
    number: u64,
    pub games: Range<u64>,
}

impl Cut {
    /// The path of its file of games, or of positions in any other format.
    pub fn path(&self, format: Format) -> String {
        let (folder, extension) =
            if format == Format::Games { ("games", Format::Npy) } else { ("positions", format) };
        format!("{folder}/{}/{:05}.{extension}", self.split, self.number)
    }
}

/// Every folder in which a set may have shards.
pub(crate) fn shard_folders(set: &Path) -> impl Iterator<Item = PathBuf> {
    Split::ALL
        .into_iter()
        .flat_map(|split| ["games", "positions"].map(|kind| set.join(kind).join(split.to_string())))
}

impl Plan {
    pub(crate) fn games_by_split(&self) -> [u64; 3] {
        let games =
            |share: f64| ((self.games as f64 * share / 100.0).round() as u64).max((share > 0.0).into());
        let [_, validation, test] = self.split.map(games);
        [self.games.saturating_sub(validation + test), validation, test]
    }

    pub(crate) fn cuts(&self) -> Vec<Cut> {
        let length = self.games_in_a_shard();
        let mut cuts = Vec::new();
        let mut first = 0;
        for (split, games) in Split::ALL.into_iter().zip(self.games_by_split()) {
            let end = first + games;
            for number in 0..games.div_ceil(length) {
                let games = first..end.min(first + length);
                first = games.end;
                cuts.push(Cut { split, number, games });
            }
        }
        cuts
    }
}
