//! How far players are from perfect.

use flankbench_formats::ReadOptions;
use flankbench_games::{Clock, ClockUse, DEFAULT_SEED};
use flankbench_job::{Error, Result, Workers};
use flankbench_players::PlayerSpec;
use flankbench_solver::{Limits, Solver};
use serde::Serialize;

use crate::{Request, effort::side_by_side, judged::Judged, tally::Tally};

/// The most games on the board of a report.
const MOST_SHOWN: usize = 60;

/// How an [`Analysis`] is made.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct AnalysisOptions {
    /// In games, the moves made with at most this many empty squares are judged: from 1 to 36.
    pub empties: u32,
    /// Players with fewer games, or positions of a suite, are not listed.
    pub min_games: u64,
    /// With these, the files are a suite: each is asked for one move in the last position of every record.
    pub players: Vec<PlayerSpec>,
    /// Their time control.
    pub clock: Option<Clock>,
    /// The source of the players' luck on a suite.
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
            min_games: 0,
            players: Vec::new(),
            clock: None,
            seed: DEFAULT_SEED,
            table_bytes: Solver::DEFAULT_TABLE_BYTES,
            read: ReadOptions::default(),
            skip_bad: false,
        }
    }
}

/// Players beside perfect play. It serializes as the command's JSON.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Analysis {
    /// The players, most accurate first.
    pub players: Vec<PlayerAccuracy>,
    /// The games with a move that was judged.
    pub games: u64,
    /// The positions of a suite that were put to the players.
    pub positions: u64,
    /// No move that was judged had more empty squares than this.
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
    #[serde(skip)]
    pub(crate) shown: Vec<Judged>,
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
    /// The mean of that.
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

    /// Works out the figures, once the work has `ended` well or by an interruption.
    pub(crate) fn finish(
        mut self,
        tally: Tally,
        ended: &Result<()>,
        options: &Request,
        workers: &Workers,
    ) -> Result<Self> {
        let mut players = tally.finish(self.empties);
        match ended {
            Err(error) if !error.is_interruption() || players.is_empty() => return Err(error.clone()),
            _ => self.interrupted = ended.is_err(),
        }
        let all = players.len();
        players.retain(|(player, _)| player.games >= options.min_games);
        if players.is_empty() {
            return Err(Error::bad_input(format!(
                "no player has {} games; lower --min-games",
                options.min_games
            )));
        }
        self.remark((all - players.len()) as u64, "Players with too few games to be listed");
        self.remark(self.skipped, "Bad records that were skipped");
        self.warnings
            .extend(self.interrupted.then(|| "Interrupted: the figures cover only the first part.".into()));

        let each = (MOST_SHOWN / players.len()).max(1);
        for game in players.iter().flat_map(|(_, games)| games.iter().take(each)) {
            if self.shown.len() < MOST_SHOWN && self.shown.iter().all(|shown| shown.record != game.record) {
                self.shown.push(game.clone());
            }
        }
        self.find_best_moves(options, workers);
        self.players = players.into_iter().map(|(player, _)| player).collect();
        Ok(self)
    }

    fn find_best_moves(&mut self, options: &Request, workers: &Workers) {
        let mut found = Vec::new();
        let work = |solver: &mut Solver, game: &Judged, stop: &_| {
            game.clone().with_best_moves(solver, &Limits::NONE.stop(stop))
        };
        // If this is interrupted, the mistakes are still shown, without the better moves.
        if side_by_side(&self.shown, options.table_bytes, workers, work, |game| {
            found.push(game);
            Ok(())
        })
        .is_ok()
        {
            self.shown = found;
        }
    }
}
