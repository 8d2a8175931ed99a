//! Players on a suite of positions, without games.

use std::{collections::HashSet, path::Path, sync::atomic::AtomicBool, time::Instant};

use flankbench_arena::{Error, Experiment, Result, Workers};
use flankbench_board::{Board, Square};
use flankbench_formats::{MoveScore, Reader, Record};
use flankbench_players::{Entrant, Fault, Luck, LuckKey, Player, Request};
use flankbench_solver::{Limits, Solver};

use crate::{
    Analysis, AnalysisOptions, Event, caution,
    effort::{check_empties, nodes_to_solve, side_by_side},
    judged::{Judged, Verdict, score},
    tally::Tally,
};

impl Analysis {
    /// Asks each of `entrants` for a move in the last position of every record in `files`, which are
    /// read into memory. The scores of an OBF file are trusted, and any that are missing are found.
    pub fn of_suite(
        files: &[impl AsRef<Path>],
        entrants: &[Entrant],
        options: &AnalysisOptions,
        workers: &Workers,
        mut listen: impl FnMut(Event),
    ) -> Result<Self> {
        let began = Instant::now();
        let mut analysis = Self::default();
        let problems = analysis.read_suite(files, options)?;
        let unscored = problems.iter().filter(|problem| !is_fully_scored(&problem.1));
        let nodes = unscored.map(|(_, record)| nodes_to_solve(&record.position())).sum();
        if let Some(warning) = caution("solving the positions that lack scores", nodes) {
            listen(Event::Warning(&warning));
        }

        let names = Experiment::new(entrants.iter().map(|entrant| entrant.spec().clone()), 1).names();
        let key = LuckKey::new(options.seed, "suite", &[]);
        let examine = |solver: &mut Solver,
                       players: &mut Vec<Box<dyn Player>>,
                       (index, record): &(u64, Record),
                       stop: &_| {
            let mut exam = Exam { solver, record, scores: record.move_scores.clone(), stop };
            let mut answers = Vec::new();
            for (at, (entrant, name)) in entrants.iter().zip(&names).enumerate() {
                let blame = |fault| match fault {
                    Fault::Stopped => Error::interrupted(),
                    _ => Error::from(fault).within(name).within(&record.place),
                };
                if players.len() == at {
                    players.push(entrant.start().map_err(blame)?);
                }
                let square = ask(&mut *players[at], record, key.stream(*index), stop).map_err(blame)?;
                answers.push(exam.mark(name, square)?);
            }
            Ok((record.position(), answers))
        };
        let mut tally = Tally::default();
        let mut seen = HashSet::new();
        let ended = side_by_side(&problems, options.table_bytes, workers, examine, |(board, answers)| {
            tally.add(&answers, !seen.insert(board.canonical()));
            analysis.positions += 1;
            analysis.empties = analysis.empties.max(board.empties().len());
            listen(Event::Done(analysis.positions));
            Ok(())
        });
        analysis.remark(
            analysis.positions - seen.len() as u64,
            "Positions that repeat others, and so do not narrow the errors",
        );
        analysis.finish(tally, ended, began, options, workers)
    }

    /// The records that offer a move, numbered from 0.
    fn read_suite(
        &mut self,
        files: &[impl AsRef<Path>],
        options: &AnalysisOptions,
    ) -> Result<Vec<(u64, Record)>> {
        let variant = options.read.rules.variant;
        let mut problems = Vec::new();
        let mut moveless = 0;
        for file in files {
            let mut reader = Reader::open(file, options.read)?;
            while let Some(record) = self.read(&mut reader, options)? {
                let board = record.position();
                if board.variant() != variant {
                    let found = board.variant();
                    return Err(record
                        .place
                        .error(format!("this is {found}, not {variant}; add --variant {found}"))
                        .into());
                }
                if board.moves().is_empty() {
                    moveless += 1;
                    continue;
                }
                if !is_fully_scored(&record) {
                    check_empties(board.empties().len()).map_err(|error| error.within(&record.place))?;
                }
                problems.push((problems.len() as u64, record));
            }
        }
        if problems.is_empty() {
            return Err(Error::bad_input(
                "there is no position with a move to choose; to judge finished games, leave out --player",
            ));
        }
        self.remark(moveless, "Positions left out because the side to move has no move");
        Ok(problems)
    }
}

fn is_fully_scored(record: &Record) -> bool {
    record
        .position()
        .moves()
        .iter()
        .all(|square| record.move_scores.iter().any(|scored| scored.square == Some(square)))
}

fn ask(
    player: &mut dyn Player,
    record: &Record,
    mut luck: Luck,
    stop: &AtomicBool,
) -> std::result::Result<Square, Fault> {
    player.new_game()?;
    player.get_ready(&record.game)?;
    Ok(player.choose(Request::new(&record.game, &mut luck).with_stop(stop))?.square)
}

/// One position, and the scores of its moves as far as they are known.
struct Exam<'a> {
    solver: &'a mut Solver,
    record: &'a Record,
    scores: Vec<MoveScore>,
    stop: &'a AtomicBool,
}

impl Exam<'_> {
    fn mark(&mut self, player: &str, square: Square) -> Result<Judged> {
        let board = self.record.position();
        let place = &self.record.place;
        let mut record = self.record.clone();
        record.black = player.into();
        record.white = player.into();
        record.game.play(square).map_err(|illegal| Error::failed(illegal).within(player).within(place))?;
        let best = self.best(&board)?;
        let after = self.score_of(&board, square)?;
        if after > best.score {
            return Err(place
                .error(format!("the best score is given as {:+}, but {square} scores {after:+}", best.score))
                .into());
        }
        let verdict = Verdict {
            at: self.record.game.moves().len(),
            board,
            before: best.score,
            after,
            best: best.square,
        };
        Ok(Judged { record, verdicts: vec![verdict] })
    }

    /// The first move with the highest of the file's scores, or else the solver's.
    fn best(&mut self, board: &Board) -> Result<MoveScore> {
        if self.scores.is_empty() {
            let best = self.solver.best_move(board, &Limits::NONE.stop(self.stop));
            let (score, square) = best.map_err(|_| Error::interrupted())?;
            self.scores.push(MoveScore { square, score });
        }
        Ok(self
            .scores
            .iter()
            .fold(self.scores[0], |best, &other| if other.score > best.score { other } else { best }))
    }

    fn score_of(&mut self, board: &Board, square: Square) -> Result<i32> {
        if let Some(known) = self.scores.iter().find(|scored| scored.square == Some(square)) {
            return Ok(known.score);
        }
        let next = board.play(square).expect("the move has been checked");
        let found = -score(self.solver, &next, &Limits::NONE.stop(self.stop))?;
        self.scores.push(MoveScore { square: Some(square), score: found });
        Ok(found)
    }
}
