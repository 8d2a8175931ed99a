//! The labels that come after the game: a teacher's values and exact scores.

use std::sync::atomic::AtomicBool;

use flankbench_arena::{Error, Result};
use flankbench_board::Game;
use flankbench_players::{Entrant, Fault, LuckKey, Player, Request, endgame_solver};
use flankbench_solver::{Limits, Solver};

use crate::{
    Schedule,
    entry::{Entry, UNSOLVED, Value},
    layout::Layout,
    schedule::blame,
};

pub(super) struct Labeller<'a> {
    layout: &'a Layout,
    entrant: Option<&'a Entrant>,
    teacher: Option<Box<dyn Player>>,
    luck: LuckKey,
    solver: Solver,
}

impl<'a> Labeller<'a> {
    pub fn new(schedule: &'a Schedule) -> Self {
        Self {
            layout: &schedule.layout,
            entrant: schedule.teacher.as_ref(),
            teacher: None,
            luck: LuckKey::new(schedule.plan().seed, "teacher", &[]),
            solver: endgame_solver(schedule.simd),
        }
    }

    fn game(&self, entry: &Entry) -> Result<Game> {
        entry.game(self.layout.plan.variant, &self.layout.actions).map_err(Error::failed)
    }

    /// A game from a file. One that was adjudicated goes on with perfect play, to the same score.
    pub fn played_out(&mut self, entry: &Entry, stop: &AtomicBool) -> Result<Entry> {
        let (game, mut entry) = (self.game(entry)?, entry.clone());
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
    pub fn label(&mut self, entry: &mut Entry, stop: &AtomicBool) -> Result<()> {
        if self.layout.plan.exact > 0 {
            self.solve(entry, stop)?;
        }
        if let Some(entrant) = self.entrant {
            let values = self.teach(entrant, entry, &self.game(entry)?, stop);
            entry.details_mut().teacher = values.map_err(|fault| blame(entrant, fault))?;
        }
        Ok(())
    }

    fn solve(&mut self, entry: &mut Entry, stop: &AtomicBool) -> Result<()> {
        let (game, opening) = (self.game(entry)?, usize::from(entry.opening));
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
        &mut self,
        entrant: &Entrant,
        entry: &Entry,
        whole: &Game,
        stop: &AtomicBool,
    ) -> std::result::Result<Vec<Value>, Fault> {
        let teacher = match &mut self.teacher {
            Some(teacher) => teacher,
            none => none.insert(entrant.start()?),
        };
        teacher.new_game()?;
        let (mut luck, opening) = (self.luck.stream(entry.number.into()), usize::from(entry.opening));
        let (mut game, mut values) = (whole.first_moves(opening), vec![Value::NONE; opening]);
        for &square in &whole.moves()[opening..] {
            teacher.get_ready(&game)?;
            let outlook = teacher.choose(Request::new(&game, &mut luck).with_stop(stop))?.outlook;
            values.push(Value::new(
                outlook.zip(self.layout.contents.teacher).map(|(outlook, unit)| unit.measure(outlook)),
            ));
            game.play(square).expect("the game was checked");
        }
        Ok(values)
    }
}
