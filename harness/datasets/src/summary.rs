use std::collections::BTreeMap;

use flankbench_games::ClockUse;
use serde::Serialize;

use crate::{Counts, Dataset, Format, Plan, Split, survey::about};

/// What a data set holds. It serializes as the JSON of the commands.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Summary {
    /// Of all its shards.
    #[serde(flatten)]
    pub counts: Counts,
    /// The time that this process took.
    pub seconds: f64,
    /// Whether it has every game of its plan.
    pub complete: bool,
    /// The games that differ from all others, mirror images counted as the same. From 16,384 up this
    /// is an estimate, with a standard error of 0.8%.
    pub distinct_games: u64,
    /// Likewise for positions, before any were left out or turned.
    pub distinct_positions: u64,
    /// The positions among which those were counted: all, except for random games in the `games`
    /// format, where they are those of the first 10,000 games.
    pub surveyed_positions: u64,
    /// The records of the files that were left out.
    pub skipped: u64,
    /// The counts of each split that has shards.
    pub splits: BTreeMap<Split, Counts>,
    /// The form of the shards.
    pub format: Format,
    /// How many there are.
    pub shards: usize,
    /// The length of all their files.
    pub bytes: u64,
    /// The folder.
    pub out: String,
    /// How each player that had a clock used it.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub clocks: Vec<ClockUse>,
    /// What the user should know.
    pub warnings: Vec<String>,
    /// Whether its games are bare positions.
    #[serde(skip)]
    pub(crate) is_bare: bool,
}

impl Summary {
    /// Its figures in words, as names and values.
    pub fn facts(&self) -> Vec<(&'static str, String)> {
        let Self { counts, format, surveyed_positions: surveyed, .. } = self;
        let by_split = |count: fn(&Counts) -> u64| {
            let parts: Vec<_> =
                self.splits.iter().map(|(split, counts)| format!("{} {split}", count(counts))).collect();
            let parts = if parts.len() > 1 { format!(" ({})", parts.join(", ")) } else { String::new() };
            format!("{}{parts}", count(counts))
        };
        let first = if *surveyed < counts.positions && *format == Format::Games { "the first " } else { "" };
        let origin = if self.is_bare { "read" } else { "played" };
        let mut facts = vec![
            ("Games", by_split(|counts| counts.games)),
            ("Positions", by_split(|counts| counts.positions)),
            ("Distinct games", about(self.distinct_games, counts.games)),
            (
                "Distinct positions",
                format!("{} of {first}{surveyed} {origin}", about(self.distinct_positions, *surveyed)),
            ),
        ];
        if self.is_bare {
            facts.retain(|(name, _)| !name.to_lowercase().contains("games"));
        }
        let dropped =
            [("Leaks left out", counts.leaks_dropped), ("Duplicates left out", counts.duplicates_dropped)];
        facts.extend(
            dropped
                .into_iter()
                .filter(|&(_, count)| count > 0)
                .map(|(name, count)| (name, count.to_string())),
        );
        let size = match self.bytes {
            bytes @ ..1_000_000 => format!("{} kB", bytes.div_ceil(1000)),
            bytes => format!("{:.1} MB", bytes as f64 / 1e6),
        };
        facts.push(("Shards", format!("{} in the format {format}, {size}", self.shards)));
        facts.extend(self.clocks.iter().map(ClockUse::fact));
        facts
    }

    pub(crate) fn of(set: &Dataset) -> Self {
        let manifest = &set.manifest;
        let plan = set.plan();
        let counts = manifest.counts;
        let distinct = manifest.distinct();
        let mut splits = BTreeMap::<Split, Counts>::new();
        for shard in set.shards() {
            let sum = splits.entry(shard.split).or_default();
            *sum = *sum + shard.counts;
        }
        let mut warnings = Vec::from_iter(repeats(distinct.games, counts.games, plan));
        for (split, _) in splits.iter().filter(|(_, counts)| counts.positions == 0) {
            warnings.push(format!("No position is left for `{split}`."));
        }
        if plan.positions && plan.exact == 0 && plan.teacher.is_none() {
            warnings.push("Bare positions have no result; --exact or --teacher labels them.".into());
        }
        if counts.forfeits > 0 {
            warnings.push(format!("Games left out because a player forfeited: {}.", counts.forfeits));
        }
        if !manifest.origin.repeatable {
            warnings.push(
                "A clock or an outside engine takes part, so another run may not give the same data.".into(),
            );
        }
        if plan.format == Format::Games && manifest.origin.contents.visits {
            warnings.push(
                "The format `games` has no room for visit counts; npy, parquet and csv keep them.".into(),
            );
        }
        Self {
            counts,
            seconds: 0.0,
            complete: manifest.complete,
            distinct_games: distinct.games,
            distinct_positions: distinct.positions,
            surveyed_positions: distinct.of_positions,
            skipped: 0,
            splits,
            format: plan.format,
            shards: set.shards().len(),
            bytes: set
                .shards()
                .iter()
                .flat_map(|shard| &shard.files)
                .fold(0, |sum, file| file.bytes.saturating_add(sum)),
            out: set.path.display().to_string(),
            clocks: Vec::new(),
            warnings,
            is_bare: plan.positions,
        }
    }
}

/// A warning if a tenth of the games or more are repeats.
pub(crate) fn repeats(distinct: u64, games: u64, plan: &Plan) -> Option<String> {
    let advice = " For more variety use --random-moves, --openings, or a player's temperature=.";
    (distinct < games - games / 10).then(|| {
        format!(
            "The {} repeat: {} distinct among {games}.{}",
            plan.unit(),
            about(distinct, games),
            if plan.files.is_empty() { advice } else { "" }
        )
    })
}
