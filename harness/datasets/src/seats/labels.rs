//! The labels that come after the game: a teacher's values and policies, and exact scores.

use std::sync::atomic::AtomicBool;

use flankbench_board::{Board, Game, Square};
use flankbench_games::{Driver, Question};
use flankbench_job::{Error, Result};
use flankbench_players::{LuckKey, endgame_solver};
use flankbench_solver::{Limits, Solver};

use crate::{
    Schedule,
    entry::{Entry, UNSOLVED, Value},
    layout::Layout,
};

pub(super) struct Labeller<'a> {
    layout: &'a Layout,
    luck: LuckKey,
    solver: Solver,
}

impl<'a> Labeller<'a> {
    pub fn new(schedule: &'a Schedule) -> Self {
        Self {
            layout: &schedule.layout,
            luck: LuckKey::new(schedule.plan().seed, "teacher", &[]),
            solver: endgame_solver(schedule.lineup.simd),
        }
    }

    fn game(&self, entry: &Entry) -> Result<Game> {
        entry.game(self.layout.plan.variant, &self.layout.actions).map_err(Error::failed)
    }

    /// A game that was adjudicated goes on with perfect play, to the same score.
    pub fn played_out(&mut self, mut entry: Entry, stop: &AtomicBool) -> Result<Entry> {
        let game = self.game(&entry)?;
        if !game.is_over() {
            let solution = self
                .solver
                .solve(game.board(), &Limits::NONE.stop(stop))
                .map_err(|_| Error::interrupted())?;
            entry.moves.extend(solution.line.iter().map(|&square| self.layout.actions.of(square)));
            entry.score = (game.board().to_move().sign() * solution.score) as i8;
        }
        Ok(entry)
    }

    pub fn label(&mut self, entries: &mut [Entry], driver: &mut Driver, stop: &AtomicBool) -> Result<()> {
        if self.layout.plan.positions {
            return self.label_positions(entries, driver, stop);
        }
        if self.layout.plan.exact > 0 {
            entries.iter_mut().try_for_each(|entry| self.solve(entry, stop))?;
        }
        if self.layout.plan.teacher.is_some() {
            self.teach(entries, driver, stop)?;
        }
        Ok(())
    }

    fn label_positions(
        &mut self,
        entries: &mut [Entry],
        driver: &mut Driver,
        stop: &AtomicBool,
    ) -> Result<()> {
        let Layout { plan, actions, contents, .. } = self.layout;
        let starts = Vec::from_iter(entries.iter().map(|entry| (entry.number, entry.start(plan.variant))));
        let mut advised = vec![None; entries.len()];
        if plan.teacher.is_some() {
            let question = |&(number, board): &(u32, Board)| Question {
                game: Game::from_board(board),
                then: Vec::new(),
                luck: self.luck.stream(number.into()),
            };
            driver.ask_all(0, "position", starts.iter().map(question), stop, |index, game, choice| {
                // Where the mover must pass, the teacher was asked for the other side.
                let asked_for = game.board().to_move();
                let side = (asked_for.sign() * game.start().to_move().sign()) as f32;
                let value = self.layout.value(contents.teacher, &choice, asked_for).get();
                let details = entries[index].details_mut();
                details.teacher = vec![Value::new(value.map(|value| side * value))];
                if plan.teacher_policy {
                    details.teacher_policy.push(game, choice.policy(), actions);
                }
                advised[index] = Some(choice.square);
            })?;
        }
        let mut rows = entries.iter_mut().zip(starts).zip(advised);
        rows.try_for_each(|((entry, (_, board)), advised)| self.settle_move(entry, board, advised, stop))
    }

    /// The move of a bare position is the solver's, or else the teacher's `best`.
    fn settle_move(
        &mut self,
        entry: &mut Entry,
        board: Board,
        mut best: Option<Square>,
        stop: &AtomicBool,
    ) -> Result<()> {
        let Layout { plan, actions, .. } = self.layout;
        if board.empties().len() <= plan.exact {
            let solved = self.solver.best_move(&board, &Limits::NONE.stop(stop));
            let (score, square) = solved.map_err(|_| Error::interrupted())?;
            entry.details_mut().exact = vec![score as i8];
            best = square;
        }
        let action = match best {
            _ if board.moves().is_empty() => actions.cells() as u8,
            Some(square) => actions.of(square),
            None => self.layout.no_action(),
        };
        entry.moves = [action].into_iter().collect();
        Ok(())
    }

    fn solve(&mut self, entry: &mut Entry, stop: &AtomicBool) -> Result<()> {
        let game = self.game(entry)?;
        let opening = usize::from(entry.opening);
        let scores = &mut entry.details_mut().exact;
        scores.resize(game.moves().len(), UNSOLVED);
        for (step, score) in game.steps().zip(scores).skip(opening) {
            if *score == UNSOLVED && step.board.empties().len() <= self.layout.plan.exact {
                let solved = self.solver.score(&step.board, &Limits::NONE.stop(stop));
                *score = solved.map_err(|_| Error::interrupted())? as i8;
            }
        }
        Ok(())
    }

    fn teach(&self, entries: &mut [Entry], driver: &mut Driver, stop: &AtomicBool) -> Result<()> {
        let Layout { plan, contents, actions, .. } = self.layout;
        let (mut taught, mut questions) = (Vec::new(), Vec::new());
        for entry in entries {
            let (whole, opening) = (self.game(entry)?, usize::from(entry.opening));
            entry.details_mut().teacher = vec![Value::NONE; opening];
            if let [then @ .., _] = &whole.moves()[opening..] {
                questions.push((entry.number, whole.first_moves(opening), then.to_vec()));
                taught.push(entry.details_mut());
            }
        }
        let question = |(number, game, then): (u32, _, _)| Question {
            game,
            then,
            luck: self.luck.stream(number.into()),
        };
        driver.ask_all(
            plan.players.len(),
            "game",
            questions.into_iter().map(question),
            stop,
            |index, game, choice| {
                taught[index].teacher.push(self.layout.value(
                    contents.teacher,
                    &choice,
                    game.board().to_move(),
                ));
                if plan.teacher_policy {
                    taught[index].teacher_policy.push(game, choice.policy(), actions);
                }
            },
        )
    }
}
