//! The native half of `flankbench.VectorEnv`.

use std::sync::LazyLock;

use flankbench::{EnvSettings, Positions, Result, VectorEnv, Workers, board::Simd};
use numpy::{PyArray1, PyArray2, PyArray4, PyArrayMethods, PyReadonlyArray1};
use pyo3::{exceptions::PyIndexError, prelude::*};

use crate::{
    arrays::Rows,
    call::Call,
    error::{Causes, bad_input},
    keywords::{Keywords, set},
    position::Position,
};

/// The fields of `flankbench.State`.
type State<'py> = (
    Bound<'py, PyArray4<bool>>,
    Bound<'py, PyArray2<bool>>,
    Bound<'py, PyArray2<f32>>,
    Bound<'py, PyArray1<bool>>,
    Bound<'py, PyArray1<i32>>,
);

#[pyclass]
pub struct Environment {
    games: VectorEnv,
    /// Of an opponent that is written in Python.
    causes: Causes,
}

#[derive(FromPyObject)]
enum Actions<'py> {
    Narrow(PyReadonlyArray1<'py, i32>),
    Wide(PyReadonlyArray1<'py, i64>),
}

#[pymethods]
impl Environment {
    #[new]
    fn new(py: Python, call: Call, keywords: &str, starts: Option<PyRef<Rows>>) -> PyResult<Self> {
        let given = Keywords::of_json(keywords)?;
        let starts = starts.map(|rows| rows.0.clone());
        let causes = Causes::default();
        let games = call.run_keeping(py, &causes, |runner| {
            let mut settings = EnvSettings::new(given.need("games")?);
            settings.conditions = given.conditions()?;
            settings.starts = starts;
            set!(given, settings: opponent, seat, restart_next_step, illegal_loses);
            VectorEnv::new(settings, &runner.registry, &runner.workers)
        })?;
        Ok(Self { games, causes })
    }

    fn reset<'py>(
        &mut self,
        py: Python<'py>,
        call: Option<Call>,
        games: Option<Vec<usize>>,
        positions: Option<PyRef<Rows>>,
        seed: Option<u64>,
    ) -> PyResult<State<'py>> {
        let positions = positions.as_ref().map(|rows| &rows.0);
        self.state_after(py, call, |environment, _, _, workers| {
            seed.into_iter().for_each(|seed| environment.reseed(seed));
            environment.reset(games.as_deref(), positions, workers)
        })
    }

    fn step<'py>(&mut self, py: Python<'py>, call: Option<Call>, actions: Actions) -> PyResult<State<'py>> {
        match actions {
            Actions::Narrow(actions) => self.step_by(py, call, actions.as_slice()?),
            Actions::Wide(actions) => self.step_by(py, call, actions.as_slice()?),
        }
    }

    fn random_actions<'py>(&mut self, py: Python<'py>) -> Bound<'py, PyArray1<i32>> {
        PyArray1::from_vec(py, py.detach(|| self.games.random_actions()))
    }

    fn position(&self, game: i64) -> PyResult<Position> {
        let count = self.games.boards().games();
        match usize::try_from(game) {
            Ok(game) if game < count => Ok(self.games.boards().board(game).into()),
            _ => Err(PyIndexError::new_err(format!(
                "there is no game {game}; they go from 0 to {}",
                count - 1
            ))),
        }
    }

    fn positions(&self) -> PyResult<Rows> {
        let boards = self.games.boards();
        let each = (0..boards.games()).map(|game| boards.board(game));
        Positions::from_boards(boards.rules().variant, each).map(Rows).map_err(bad_input)
    }

    /// The games that the last step ended, their boards and Black's margins.
    fn endings(&self) -> PyResult<(Vec<usize>, Rows, Vec<i32>)> {
        let endings = self.games.endings();
        let boards = Positions::from_boards(
            self.games.boards().rules().variant,
            endings.values().map(|end| end.board),
        );
        let scores = endings.values().map(|end| end.score).collect();
        Ok((endings.keys().copied().collect(), Rows(boards.map_err(bad_input)?), scores))
    }

    fn copy(&self) -> Self {
        Self { games: self.games.clone(), causes: self.causes.clone() }
    }

    fn save(&self) -> PyResult<String> {
        serde_json::to_string(&self.games.save()).map_err(bad_input)
    }

    fn restore(&mut self, saved: &str) -> PyResult<()> {
        self.games.restore(&serde_json::from_str(saved).map_err(bad_input)?).map_err(bad_input)
    }
}

impl Environment {
    fn step_by<'py, A: Copy + Into<i64> + Sync>(
        &mut self,
        py: Python<'py>,
        call: Option<Call>,
        actions: &[A],
    ) -> PyResult<State<'py>> {
        self.state_after(py, call, |environment, rewards, terminated, workers| {
            environment.step(actions, rewards, terminated, workers)
        })
    }

    /// The arrays are new each time, so that a caller may keep them. Only an opponent needs a `call`.
    fn state_after<'py>(
        &mut self,
        py: Python<'py>,
        call: Option<Call>,
        change: impl FnOnce(&mut VectorEnv, &mut [f32], &mut [bool], &Workers) -> Result<()> + Send,
    ) -> PyResult<State<'py>> {
        static ALONE: LazyLock<Workers> = LazyLock::new(|| Workers::new(1, Simd::best()));
        let boards = self.games.boards();
        let (count, size) = (boards.games(), boards.rules().variant.size() as usize);
        let state: State = (
            PyArray4::zeros(py, [count, size, size, 2], false),
            PyArray2::zeros(py, [count, boards.actions()], false),
            PyArray2::zeros(py, [count, 2], false),
            PyArray1::zeros(py, count, false),
            PyArray1::zeros(py, count, false),
        );
        let (mut observations, mut legal) = (state.0.readwrite(), state.1.readwrite());
        let (mut rewards, mut terminated, mut players) =
            (state.2.readwrite(), state.3.readwrite(), state.4.readwrite());
        let (observations, legal) = (observations.as_slice_mut()?, legal.as_slice_mut()?);
        let (rewards, terminated, players) =
            (rewards.as_slice_mut()?, terminated.as_slice_mut()?, players.as_slice_mut()?);
        let work = |workers: &Workers| {
            change(&mut self.games, rewards, terminated, workers)
                .map(|()| self.games.boards().observe(observations, legal, players))
        };
        match call {
            Some(call) => call.run_keeping(py, &self.causes, |runner| work(&runner.workers))?,
            None => py.detach(|| work(&ALONE)).map_err(bad_input)?,
        }
        Ok(state)
    }
}
