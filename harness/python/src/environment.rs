use flankbench::board::{Rules, Simd, Variant};
use flankbench::players::Luck;
use numpy::{PyArray1, PyArray2, PyArray4, PyArrayMethods, PyReadonlyArray1};
use pyo3::{exceptions::PyIndexError, prelude::*};

use crate::{error::bad_input, position::Position};

/// A step of this many games writes 2 GB of arrays.
const MOST_GAMES: i64 = 10_000_000;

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
    games: flankbench::board::Environment,
    luck: Luck,
}

#[derive(FromPyObject)]
enum Actions<'py> {
    Narrow(PyReadonlyArray1<'py, i32>),
    Wide(PyReadonlyArray1<'py, i64>),
}

#[pymethods]
impl Environment {
    #[new]
    fn new(games: i64, variant: &str, half_disc: bool, seed: u64) -> PyResult<Self> {
        if !(1..=MOST_GAMES).contains(&games) {
            return Err(bad_input(format!("there must be 1 to {MOST_GAMES} games, not {games}")));
        }
        let rules = Rules::new(variant.parse::<Variant>().map_err(bad_input)?, half_disc);
        let games = flankbench::board::Environment::new(rules, games as usize, Simd::best());
        Ok(Self { games, luck: Luck::new(seed, "environment") })
    }

    fn reset<'py>(&mut self, py: Python<'py>) -> PyResult<State<'py>> {
        self.state_after(py, |games, _, _| {
            games.reset();
            Ok(())
        })
    }

    fn step<'py>(&mut self, py: Python<'py>, actions: Actions) -> PyResult<State<'py>> {
        match actions {
            Actions::Narrow(actions) => self.step_by(py, actions.as_slice()?),
            Actions::Wide(actions) => self.step_by(py, actions.as_slice()?),
        }
    }

    fn random_actions<'py>(&mut self, py: Python<'py>) -> Bound<'py, PyArray1<i32>> {
        let mut actions = vec![0; self.games.games()];
        py.detach(|| {
            let draws: Vec<_> = actions.iter().map(|_| self.luck.draw()).collect();
            self.games.random_actions(&draws, &mut actions);
        });
        PyArray1::from_vec(py, actions)
    }

    fn position(&self, game: i64) -> PyResult<Position> {
        let count = self.games.games();
        match usize::try_from(game) {
            Ok(game) if game < count => Ok(self.games.board(game).into()),
            _ => Err(PyIndexError::new_err(format!(
                "there is no game {game}; they go from 0 to {}",
                count - 1
            ))),
        }
    }
}

impl Environment {
    fn step_by<'py, A: Copy + Into<i64> + Sync>(
        &mut self,
        py: Python<'py>,
        actions: &[A],
    ) -> PyResult<State<'py>> {
        if actions.len() != self.games.games() {
            return Err(bad_input(format!(
                "{} games need as many actions, not {}",
                self.games.games(),
                actions.len()
            )));
        }
        self.state_after(py, |games, rewards, terminated| {
            games.step(actions, rewards, terminated).map_err(bad_input)
        })
    }

    /// The arrays are new each time, so that a caller may keep them.
    fn state_after<'py>(
        &mut self,
        py: Python<'py>,
        change: impl FnOnce(&mut flankbench::board::Environment, &mut [f32], &mut [bool]) -> PyResult<()> + Send,
    ) -> PyResult<State<'py>> {
        let games = &mut self.games;
        let (count, size) = (games.games(), games.rules().variant.size() as usize);
        let state: State = (
            PyArray4::zeros(py, [count, size, size, 2], false),
            PyArray2::zeros(py, [count, games.actions()], false),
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
        py.detach(|| {
            change(games, rewards, terminated).map(|()| games.observe(observations, legal, players))
        })?;
        Ok(state)
    }
}
