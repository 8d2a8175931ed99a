//! Playing through the openings of a baseline, and what is then made of the games.

use std::{ops::ControlFlow, sync::Arc};

use flankbench_formats::End;
use flankbench_games::{Ledger, Lineup};
use flankbench_job::{Error, Event, Executor, Folder, Job, Listener, Result, Round, Stage};
use flankbench_players::PlayerSpec;

use super::{Baseline, BaselineTask, Comparison, Finding, Play, task::Action, yardstick::Timing};
use crate::pairs::{Pairings, Pairs, PlayedPair, warnings};

/// The pairs that are played twice, to learn whether an outside engine repeats itself.
const PAIRS_TO_REPEAT: u64 = 3;
/// A player is slower only if this many measurements in a row say so.
const MEASUREMENTS: usize = 3;

/// One time through the openings of a baseline, under way.
pub struct Replay {
    pub(super) task: BaselineTask,
    baseline: Baseline,
    pub(super) work: Arc<Pairs>,
    pairs: u64,
    yardstick: bool,
    timing: Timing,
    play: Play,
    pub(super) folder: Option<Folder>,
}

impl Replay {
    pub(crate) fn of(task: BaselineTask, baseline: Baseline, executor: &Executor) -> Result<Self> {
        let Executor { workers, registry, .. } = executor;
        let yardstick = match task.action {
            Action::Check { tolerance: Some(share) } if !(0.0..).contains(&share) => {
                return Err(Error::bad_input("the tolerance must be 0 or more"));
            }
            Action::Check { tolerance } => tolerance.is_some(),
            Action::Save { .. } | Action::Renew => true,
        };
        let mut lineup = Lineup::new(baseline.conditions.clone(), baseline.openings.clone(), workers.simd)?;
        lineup.enter(task.player.as_ref().unwrap_or(&baseline.player), registry)?;
        lineup.enter_unclocked(&baseline.opponent, registry)?;
        let ledger = Ledger::new(lineup.names(), lineup.try_out(workers)?);
        Ok(Self {
            work: Pairs::new(lineup, registry),
            pairs: baseline.pairs(),
            task,
            baseline,
            yardstick,
            timing: Timing::default(),
            play: Play { simd: workers.simd.name().into(), ledger, ..Play::default() },
            folder: None,
        })
    }

    fn player(&self) -> &PlayerSpec {
        self.work.lineup().entrants()[0].spec()
    }

    /// Plays the first pairs once more, and writes nothing.
    fn again(&self, pairs: u64, executor: &Executor, listen: Listener) -> Result<Play> {
        let mut again = Self { pairs, ..Self::of(self.task.clone(), self.baseline.clone(), executor)? };
        executor.run(&mut again, listen)?;
        Ok(again.play)
    }

    /// The baseline with the finished games as its record.
    pub(crate) fn record(&self, executor: &Executor) -> Result<Baseline> {
        if self.play.ledger.forfeits > 0 {
            let forfeits = warnings(&self.play.ledger).join(" ");
            return Err(Error::failed(format!("a baseline must be free of faults. {forfeits}")));
        }
        let again = self.again(PAIRS_TO_REPEAT.min(self.pairs), executor, &mut |_| {})?;
        let play = Play { erratic: !self.play.pairs.starts_with(&again.pairs), ..self.play.clone() };
        Ok(Baseline { player: self.player().clone(), play, ..self.baseline.clone() })
    }

    /// Compares the finished games with the record.
    pub(crate) fn compare(&self, executor: &Executor, listen: Listener) -> Result<Comparison> {
        let tolerance = if let Action::Check { tolerance } = self.task.action { tolerance } else { None };
        let compare = |play: &Play| Comparison::new(&self.baseline, self.player(), play, tolerance);
        let mut play = self.play.clone();
        for _ in 1..MEASUREMENTS {
            if compare(&play).verdict == Finding::Slower {
                let again =
                    self.again(self.pairs, executor, &mut Event::titled("timing it again", listen))?;
                play.laps_per_move =
                    play.laps_per_move.into_iter().chain(again.laps_per_move).reduce(f64::min);
            }
        }
        Ok(compare(&play))
    }
}

impl Job for Replay {
    type Work = Pairs;

    fn work(&self) -> Arc<Pairs> {
        self.work.clone()
    }

    fn next_round(&mut self) -> Result<Option<Round<Pairs>>> {
        let pairings =
            Pairings { guests: None, opponents: vec![1], yardstick: self.yardstick, records_moves: false };
        Ok(Round::of(self.play.pairs.len() as u64..self.pairs, pairings))
    }

    fn commit(&mut self, batch: Vec<PlayedPair>) -> Result<ControlFlow<()>> {
        let lineup = self.work.lineup();
        for mut pair in batch {
            let ends = pair.ends();
            // To resign is a way to play, not a fault.
            let is_fault = ends.map(|end| end.is_forfeit() && end != End::Resign);
            pair.account.forfeits.retain(|(game, _)| is_fault[*game as usize % 2]);
            self.play.ledger.add(&pair.account, self.folder.as_ref())?;
            let points = pair.half_points(lineup.conditions.rules());
            if let Some(game) = (0..2).find(|&game| is_fault[game] && points[game] > 0) {
                return Err(Error::failed(format!(
                    "the opponent, `{}`, forfeited in pair {} ({})",
                    lineup.names()[1],
                    self.play.pairs.len(),
                    ends[game].name()
                )));
            }
            self.timing.add(pair.timing.unwrap_or_default());
            self.play.pairs.push(pair.games);
        }
        self.play.laps_per_move = self.timing.laps_per_move();
        Ok(ControlFlow::Continue(()))
    }

    fn stage(&self) -> Stage<'static> {
        Stage::new("pairs", self.play.pairs.len() as u64, Some(self.pairs))
    }

    fn early_warnings(&self) -> Vec<String> {
        self.play.ledger.early_warnings()
    }

    fn origin(&self, pair: u64) -> String {
        format!("{pair} {}", self.baseline.openings.of_round(pair).board())
    }

    fn folder(&self) -> Option<&Folder> {
        self.folder.as_ref()
    }
}
