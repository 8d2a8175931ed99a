//! From the games of one shard to its files.

use std::{
    iter::Sum,
    ops::Add,
    path::Path,
    sync::atomic::{AtomicBool, Ordering::Relaxed},
};

use flankbench_board::Simd;
use flankbench_job::{Error, Result};
use serde::{Deserialize, Serialize};

use crate::{
    Format, Split,
    entry::Entry,
    files::RowWriter,
    fingerprint::Fingerprints,
    layout::Layout,
    replay::Replayer,
    sieve::{Refusal, Sieve},
    split::Cut,
    survey::Survey,
};

/// Random move lists are made faster than their positions can be replayed, so only the positions of
/// this many games are surveyed.
const SURVEYED_RANDOM_GAMES: u32 = 10_000;

/// Some consecutive games of a data set, as the manifest lists them.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Shard {
    /// The part of the set that it belongs to.
    pub split: Split,
    /// What it holds.
    #[serde(flatten)]
    pub counts: Counts,
    /// The file of its games, and then that of its positions unless the format is `games`.
    pub files: Vec<ShardFile>,
}

/// One file of a [`Shard`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ShardFile {
    /// From the set's folder, with `/` between its parts.
    pub path: String,
    /// How many rows it has.
    pub rows: u64,
    /// Its length.
    pub bytes: u64,
    /// Its SHA-256, in hexadecimal.
    pub sha256: String,
}

/// What some shards hold, and what was left out of them. Counts add up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Counts {
    /// The games that are stored.
    pub games: u64,
    /// The positions that are stored. Augmentation makes eight of each.
    pub positions: u64,
    /// Games left out because a player forfeited, so that the board gave no result.
    pub forfeits: u64,
    /// Positions left out because an earlier split has them.
    pub leaks_dropped: u64,
    /// Positions left out because their own split already has them.
    pub duplicates_dropped: u64,
}

impl Add for Counts {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            games: self.games.saturating_add(other.games),
            positions: self.positions.saturating_add(other.positions),
            forfeits: self.forfeits.saturating_add(other.forfeits),
            leaks_dropped: self.leaks_dropped.saturating_add(other.leaks_dropped),
            duplicates_dropped: self.duplicates_dropped.saturating_add(other.duplicates_dropped),
        }
    }
}

impl Sum for Counts {
    fn sum<I: Iterator<Item = Self>>(counts: I) -> Self {
        counts.fold(Self::default(), Add::add)
    }
}

/// Writes shards, one after another.
pub(crate) struct ShardWriter<'a> {
    layout: &'a Layout,
    folder: &'a Path,
    replayer: Replayer,
    fingerprints: Fingerprints,
    /// Whether only the first games have their positions surveyed.
    is_sampled: bool,
}

impl<'a> ShardWriter<'a> {
    pub fn new(layout: &'a Layout, folder: &'a Path, simd: Simd) -> Self {
        let plan = &layout.plan;
        Self {
            layout,
            folder,
            replayer: Replayer::new(layout, simd),
            fingerprints: Fingerprints::new(plan.variant),
            is_sampled: plan.is_random() && plan.format == Format::Games && !plan.needs_sieve(),
        }
    }

    /// Writes the games of a cut, of which the forfeited ones are missing, and adds them to `survey`.
    pub fn write(
        &mut self,
        cut: &Cut,
        entries: &mut [Entry],
        mut sieve: Option<&mut Sieve>,
        survey: &mut Survey,
        stop: &AtomicBool,
    ) -> Result<Shard> {
        let Layout { plan, schema, .. } = self.layout;
        let games = entries.len() as u64;
        let mut counts =
            Counts { games, forfeits: cut.games.end - cut.games.start - games, ..Counts::default() };
        let mut file =
            RowWriter::create(self.folder, cut.path(Format::Games), Format::Games, &schema.games, games)?;
        let mut surveyed = 0;
        let go_on = || if stop.load(Relaxed) { Err(Error::interrupted()) } else { Ok(()) };
        for entry in entries.iter_mut() {
            go_on()?;
            surveyed += self.survey(entry, cut.split, sieve.as_deref_mut(), survey, &mut counts)?;
            self.layout.write_game(entry, &mut file.rows);
            file.pass_on()?;
        }
        survey.surveyed.push(surveyed);
        let mut files = vec![file.finish()?];
        if plan.format != Format::Games {
            let mut file = RowWriter::create(
                self.folder,
                cut.path(plan.format),
                plan.format,
                &schema.positions,
                counts.positions,
            )?;
            for entry in entries.iter() {
                go_on()?;
                self.layout
                    .write_positions(&self.replayer.replay(entry).map_err(Error::failed)?, &mut file.rows);
                file.pass_on()?;
            }
            files.push(file.finish()?);
        }
        Ok(Shard { split: cut.split, counts, files })
    }

    /// Surveys a game, counts its positions, and marks those that the sieve refuses. Gives the number of
    /// positions that it surveyed.
    #[inline]
    pub fn survey(
        &mut self,
        entry: &mut Entry,
        split: Split,
        sieve: Option<&mut Sieve>,
        survey: &mut Survey,
        counts: &mut Counts,
    ) -> Result<u64> {
        survey.games.add(self.fingerprints.game(entry, &self.layout.actions));
        if self.is_sampled && entry.number >= SURVEYED_RANDOM_GAMES {
            counts.positions += entry.moves.len().saturating_sub(entry.opening.into()) as u64;
            return Ok(0);
        }
        self.survey_positions(entry, split, sieve, survey, counts)
    }

    fn survey_positions(
        &mut self,
        entry: &mut Entry,
        split: Split,
        mut sieve: Option<&mut Sieve>,
        survey: &mut Survey,
        counts: &mut Counts,
    ) -> Result<u64> {
        let mut dropped = vec![[true; 2]; if sieve.is_some() { entry.moves.len() } else { 0 }];
        let samples = self.replayer.replay(entry).map_err(Error::failed)?.chosen_positions();
        // With nothing else between them, the sieve's trips to memory overlap.
        let fingerprints =
            Vec::from_iter(samples.iter().map(|sample| self.fingerprints.position(&sample.board)));
        for (sample, fingerprint) in samples.iter().zip(fingerprints) {
            survey.positions.add(fingerprint);
            match sieve.as_mut().map_or(Ok(()), |sieve| sieve.admit(fingerprint, split)) {
                Err(Refusal::Leak(_)) => counts.leaks_dropped += 1,
                Err(Refusal::Duplicate) => counts.duplicates_dropped += 1,
                Ok(()) => {
                    counts.positions += self.layout.orientations() as u64;
                    if let Some(dropped) = dropped.get_mut(usize::from(sample.ply)) {
                        dropped[usize::from(sample.square.is_none() && !self.layout.plan.positions)] = false;
                    }
                }
            }
        }
        let surveyed = samples.len() as u64;
        if sieve.is_some() {
            entry.details_mut().dropped = dropped;
        }
        Ok(surveyed)
    }
}
