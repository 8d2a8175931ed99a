//! The labels that come after the game: a teacher's values and exact scores.

use std::sync::atomic::AtomicBool;

use flankbench_board::Game;
use flankbench_games::Driver;
use flankbench_job::{Error, Result};
use flankbench_players::{Fault, LuckKey, Player, Request, endgame_solver};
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

    #[inline]
    pub fn label(&mut self, entry: &mut Entry, driver: &mut Driver, stop: &AtomicBool) -> Result<()> {
        if self.layout.plan.positions {
            return self.label_position(entry, driver, stop);
        }
        if self.layout.plan.exact > 0 {
            self.solve(entry, stop)?;
        }
        if self.layout.plan.teacher.is_some() {
            let game = self.game(entry)?;
            let teacher = self.layout.plan.players.len();
            let values = driver.player(teacher).and_then(|teacher| self.teach(teacher, entry, &game, stop));
            entry.details_mut().teacher = values.map_err(|fault| driver.lineup().blame(teacher, fault))?;
        }
        Ok(())
    }

    /// The move of a bare position is the solver's, or else the teacher's.
    fn label_position(&mut self, entry: &mut Entry, driver: &mut Driver, stop: &AtomicBool) -> Result<()> {
        let Layout { plan, actions, contents, .. } = self.layout;
        let board = entry.start(plan.variant).map_err(Error::failed)?;
        let game = Game::from_board(board);
        let mut best = None;
        if plan.teacher.is_some() {
            let number = entry.number.into();
            let choice = driver.ask(number, 0, &game, &mut self.luck.stream(number), stop)?;
            let choice = choice.ok_or_else(|| Error::failed("the teacher ran out of time"))?;
            // Where the mover must pass, the teacher was asked for the other side.
            let asked_for = game.board().to_move();
            let side = (asked_for.sign() * board.to_move().sign()) as f32;
            let value = self.layout.value(contents.teacher, &choice, asked_for).get();
            entry.details_mut().teacher = vec![Value::new(value.map(|value| side * value))];
            best = Some(choice.square);
        }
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

    fn teach(
        &self,
        teacher: &mut dyn Player,
        entry: &Entry,
        whole: &Game,
        stop: &AtomicBool,
    ) -> std::result::Result<Vec<Value>, Fault> {
        teacher.new_game()?;
        let mut luck = self.luck.stream(entry.number.into());
        let opening = usize::from(entry.opening);
        let mut game = whole.first_moves(opening);
        let mut values = vec![Value::NONE; opening];
        for &square in &whole.moves()[opening..] {
            teacher.get_ready(&game)?;
            let choice = teacher.choose(Request::new(&game, &mut luck).with_stop(stop))?;
            values.push(self.layout.value(self.layout.contents.teacher, &choice, game.board().to_move()));
            game.play(square).expect("the game was checked");
        }
        Ok(values)
    }
}
