//! How far players are from perfect.

use std::path::PathBuf;

use flankbench_formats::ReadOptions;
use flankbench_games::{Clock, ClockUse, DEFAULT_SEED};
use flankbench_players::PlayerSpec;
use flankbench_solver::Solver;
use serde::{Serialize, Serializer};

use crate::{Attempt, Difference, HeadToHead, Judgement, Mistake, OwnEvaluation, Weakness, judged::Judged};

/// How an [`Analysis`] is made.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct AnalysisOptions {
    /// In games, the moves made with at most this many empty squares are solved: from 1 to 36. On a suite, a
    /// move whose score its file leaves out is solved up to here, or up to 26 if that is more.
    pub empties: u32,
    /// The player that values the earlier moves of games.
    pub judge: Option<PlayerSpec>,
    /// Players with fewer games, or positions of a suite, are not listed.
    pub min_games: u64,
    /// With these, the files are a suite: each is asked for one move in the last position of every record.
    pub players: Vec<PlayerSpec>,
    /// The share of best moves, from 0 to 1, that each of them must reach to [pass](Analysis::passed).
    pub at_least: Option<f64>,
    /// Their time control, or the judge's.
    pub clock: Option<Clock>,
    /// The source of their luck.
    pub seed: u64,
    /// The most that the solvers' tables take together.
    pub table_bytes: usize,
    /// What the files leave open.
    pub read: ReadOptions,
    /// Whether to count bad records and go on.
    pub skip_bad: bool,
}

impl Default for AnalysisOptions {
    fn default() -> Self {
        Self {
            empties: 16,
            judge: None,
            min_games: 0,
            players: Vec::new(),
            at_least: None,
            clock: None,
            seed: DEFAULT_SEED,
            table_bytes: Solver::DEFAULT_TABLE_BYTES,
            read: ReadOptions::default(),
            skip_bad: false,
        }
    }
}

/// Players beside perfect play and a judge. It serializes as the command's JSON.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Analysis {
    /// The players, most accurate first, with the figures of the moves that were solved.
    pub players: Vec<PlayerAccuracy>,
    /// The games with a move that was judged.
    pub games: u64,
    /// The positions of a suite that were put to the players.
    #[serde(rename = "position_count")]
    pub positions: u64,
    /// What each player did in each of them.
    #[serde(rename = "positions", serialize_with = "list_or_zero")]
    pub attempts: Vec<Attempt>,
    /// Whether each player reached the share that was asked for, if one was.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub passed: Option<bool>,
    /// The name of the judge.
    pub judge: Option<String>,
    /// Its view of each player in each phase.
    pub judged: Vec<Judgement>,
    /// If all games are between two players: what each part of the game costs the first more than the second.
    pub difference: Vec<Difference>,
    /// What those differences come to.
    pub comparison: Option<HeadToHead>,
    /// The moves that show the [weakness](HeadToHead::weakness), the most telling first.
    pub evidence: Vec<Mistake>,
    /// The moves that cost most.
    pub mistakes: Vec<Mistake>,
    /// The worse move in the first position at which the two games of a pair differ, the costliest first.
    pub partings: Vec<Mistake>,
    /// The players' own evaluations beside the true values.
    pub evaluations: Vec<OwnEvaluation>,
    /// No move that was solved had more empty squares than this.
    pub empties: u32,
    /// Bad records that were left out.
    pub skipped: u64,
    /// Whether the stop flag ended the work, so that the figures cover only its first part.
    pub interrupted: bool,
    /// The time that it took.
    pub seconds: f64,
    /// How each player that had a clock used it.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub clocks: Vec<ClockUse>,
    /// What the user should know before trusting the figures.
    pub warnings: Vec<String>,
    /// The folder that holds its files.
    #[serde(skip)]
    pub out: Option<PathBuf>,
    #[serde(skip)]
    pub(crate) at_least: Option<f64>,
    #[serde(skip)]
    pub(crate) forfeited: Vec<Judged>,
    #[serde(skip)]
    pub(crate) shown: Vec<Judged>,
}

/// Programs that analyze games read a count in this field.
fn list_or_zero<S: Serializer>(attempts: &[Attempt], to: S) -> Result<S::Ok, S::Error> {
    if attempts.is_empty() { 0.serialize(to) } else { attempts.serialize(to) }
}

/// One player of an [`Analysis`].
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct PlayerAccuracy {
    /// The name.
    pub player: String,
    /// The games, or positions of a suite, in which it made a move that was judged.
    pub games: u64,
    /// All those moves.
    #[serde(flatten)]
    pub accuracy: Accuracy,
    /// The same by phase, earliest first.
    pub phases: Vec<Phase>,
}

/// The moves that a player made with a range of empty squares.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Phase {
    /// The top of the range.
    pub most_empties: u32,
    /// The bottom of the range.
    pub fewest_empties: u32,
    /// How good they were.
    #[serde(flatten)]
    pub accuracy: Accuracy,
}

/// How good some moves were. A figure that ends in `_95` is half the width of a 95% interval, or `None`
/// until two distinct samples differ.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Accuracy {
    /// How many there were, forced ones included.
    pub moves: u64,
    /// By how much they lowered their maker's final margin under perfect play.
    pub discs_lost: u64,
    /// The mean of that. It is NaN if no move was solved.
    pub discs_lost_per_move: f64,
    /// Its error.
    pub discs_lost_per_move_95: Option<f64>,
    /// The share that lost nothing.
    pub perfect_share: f64,
    /// Its error.
    pub perfect_share_95: Option<f64>,
    /// How many were made in a won position.
    pub won_positions: u64,
    /// How many of those left a drawn or lost one.
    pub wins_thrown_away: u64,
    /// The second as a share of the first.
    pub thrown_share: Option<f64>,
    /// Its error.
    pub thrown_share_95: Option<f64>,
}

impl Analysis {
    pub(crate) fn remark(&mut self, count: u64, what: &str) {
        self.warnings.extend((count > 0).then(|| format!("{what}: {count}.")));
    }

    pub(crate) fn weakness(&self) -> Option<&Weakness> {
        self.comparison.as_ref()?.weakness.as_ref()
    }

    /// The players who found a smaller share of best moves than was asked for.
    pub(crate) fn failures(&self) -> impl Iterator<Item = &PlayerAccuracy> {
        self.players
            .iter()
            .filter(|player| self.at_least.is_some_and(|least| player.accuracy.perfect_share < least))
    }
}
