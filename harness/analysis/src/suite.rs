//! Players on a suite of positions, without games.

use std::collections::{HashSet, VecDeque};

use flankbench_board::{Board, Square, Variant};
use flankbench_formats::{End, MoveFigures, Record};
use flankbench_job::{Error, Result};
use serde::Serialize;

use crate::{
    Analysis, caution,
    effort::{check_empties, nodes_to_solve},
    figure::Origin,
    findings::Findings,
    judged::{Judged, Verdict},
    judging::{Reply, Scored, is_solved},
    records::Records,
};

/// What one player did in one position of a suite.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Attempt {
    /// The file that holds the position.
    pub file: String,
    /// Its line there, in a format that has lines.
    pub file_line: Option<u64>,
    /// Its empty squares.
    pub empties: u32,
    /// The name.
    pub player: String,
    /// The player's move, unless it ran out of time.
    #[serde(rename = "move")]
    pub played: Option<String>,
    /// A best move: the player's own, if that is one.
    pub best: String,
    /// Whether the player's move is a best one.
    pub hit: bool,
    /// The discs that it loses. A miss has none in a position that is not solved.
    pub loss: Option<u32>,
    /// The exact score of a position that is solved.
    pub score: Option<i32>,
    /// The margin that the player expected, if it said so.
    pub value: Option<f64>,
    /// The time that it thought.
    pub seconds: f64,
}

/// The positions that offer a move. They are all read, and checked, before the first is put to a player.
pub(crate) struct Suite {
    waiting: VecDeque<Record>,
    pub total: u64,
    /// The `--empties` of the request.
    empties: u32,
    moveless: u64,
    unscored: u64,
    seen: HashSet<Board>,
}

impl Suite {
    pub fn read(records: &mut Records, variant: Variant, empties: u32) -> Result<Self> {
        let mut waiting = VecDeque::new();
        let mut moveless = 0;
        while let Some(record) = records.next()? {
            let board = record.position();
            let found = board.variant();
            if found != variant {
                return Err(record
                    .place
                    .error(format!("this is {found}, not {variant}; add --variant {found}"))
                    .into());
            }
            if board.moves().is_empty() {
                moveless += 1;
                continue;
            }
            if record.move_scores.is_empty() && record.best_moves.is_empty() {
                check_empties(board.empties().len()).map_err(|_| {
                    record.place.error(format!(
                        "a position with {} empty squares cannot be solved, so it must name its best move, as in \
                         `; bm {}`",
                        board.empties().len(),
                        board.moves().iter().next().expect("it has a move")
                    ))
                })?;
            }
            waiting.push_back(record);
        }
        if waiting.is_empty() {
            return Err(Error::bad_input(
                "there is no position with a move to choose; to judge finished games, leave out --player",
            ));
        }
        Ok(Self {
            total: waiting.len() as u64,
            waiting,
            empties,
            moveless,
            unscored: 0,
            seen: HashSet::new(),
        })
    }

    /// A warning if the solving may take long. `first` are the positions that have been taken out already.
    pub fn caution<'a>(&'a self, first: impl Iterator<Item = &'a Record>) -> Option<String> {
        let lacks_scores = |record: &&Record| {
            is_solved(record, self.empties)
                && record.move_scores.len() < record.position().moves().len() as usize
        };
        let unscored = first.chain(&self.waiting).filter(lacks_scores);
        caution(
            "solving the positions that lack scores",
            unscored.map(|record| nodes_to_solve(&record.position())).sum(),
        )
    }

    pub fn next(&mut self) -> Option<Record> {
        self.waiting.pop_front()
    }

    /// Counts the reply of each of the named players in one position.
    pub fn add(
        &mut self,
        position: &Record,
        names: &[String],
        replies: &[Reply],
        analysis: &mut Analysis,
        findings: &mut Findings,
    ) -> Result<()> {
        let board = position.position();
        let origin = Origin { opening: None, is_repeat: !self.seen.insert(board.canonical()) };
        let mut sample = Vec::new();
        for (name, reply) in names.iter().zip(replies) {
            let attempt = Attempt::of(position, name, reply);
            match &reply.scored {
                Some(scored) => {
                    sample.push(judged(analysis.attempts.len() as u64, position, &attempt, scored)?)
                }
                None => findings.tally.add_unscored(name, attempt.empties, attempt.hit, origin),
            }
            analysis.attempts.push(attempt);
        }
        self.unscored += u64::from(sample.is_empty());
        findings.add(&sample.into(), origin);
        analysis.positions += 1;
        analysis.empties = analysis.empties.max(board.empties().len());
        Ok(())
    }

    pub fn remark(&self, analysis: &mut Analysis) {
        analysis.remark(self.moveless, "Positions left out because the side to move has no move");
        let repeats = analysis.positions - self.seen.len() as u64;
        analysis.remark(repeats, "Positions that repeat others, and so do not narrow the errors");
        if self.unscored < analysis.positions {
            analysis.remark(self.unscored, "Positions that are not solved, and so count as a hit or a miss but not in the discs lost or the wins");
        }
    }
}

impl Attempt {
    fn of(position: &Record, player: &str, reply: &Reply) -> Self {
        let (best, loss) = match &reply.scored {
            Some(Scored { best, made }) => (best.0.clone(), Some(best.1.abs_diff(made.1))),
            None => {
                let best = Vec::from_iter(best_named(position).iter().map(Square::to_string));
                (best[0].clone(), reply.square.as_ref().filter(|played| best.contains(played)).map(|_| 0))
            }
        };
        let hit = reply.square.clone().filter(|_| loss == Some(0));
        Self {
            file: position.place.file().into(),
            file_line: position.place.line(),
            empties: position.position().empties().len(),
            player: player.into(),
            played: reply.square.clone(),
            hit: hit.is_some(),
            best: hit.unwrap_or(best),
            loss,
            score: reply.scored.as_ref().map(|scored| scored.best.1),
            value: reply.value,
            seconds: reply.seconds,
        }
    }
}

/// The moves that a file names as best, or gives its highest score. A position that is not solved has some.
fn best_named(position: &Record) -> Vec<Square> {
    let highest = position.move_scores.iter().map(|scored| scored.score).max();
    let scored = position.move_scores.iter().filter(|scored| Some(scored.score) == highest);
    position.best_moves.iter().copied().chain(scored.filter_map(|scored| scored.square)).collect()
}

/// The position and the player's move, as a game.
fn judged(id: u64, position: &Record, attempt: &Attempt, Scored { best, made }: &Scored) -> Result<Judged> {
    let at = position.game.moves().len();
    let mut record = position.clone();
    record.black.clone_from(&attempt.player);
    record.white.clone_from(&attempt.player);
    record.end = End::Unfinished;
    record.game.play_transcript(&made.0)?;
    record.figures = vec![MoveFigures::default(); at + 1];
    record.figures[at].eval = attempt.value;
    let verdict = Verdict {
        at,
        board: position.position(),
        before: best.1.into(),
        after: made.1.into(),
        is_exact: true,
        best: best.0.parse().into_iter().collect(),
        judges_loss: None,
    };
    Ok(Judged { id, record, verdicts: vec![verdict] })
}
