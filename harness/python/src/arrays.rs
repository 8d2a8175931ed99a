//! The native half of `flankbench.Positions`, which has checked the shapes and types of its arrays.

use std::sync::LazyLock;

use flankbench::{
    Positions, Result, Searches, Workers,
    board::{Actions, Board, Color, Simd, Symmetry, Variant},
};
use numpy::{PyArray1, PyArrayMethods, PyReadonlyArray1};
use pyo3::{exceptions::PyIndexError, prelude::*, types::PyTuple};

use crate::{call::Call, error::bad_input, keywords::Keywords, position::Position};

type Array<'py, T> = Bound<'py, PyArray1<T>>;

#[pyclass(frozen, eq)]
#[derive(PartialEq)]
pub struct Rows(pub Positions);

/// For work that is over too soon to need a [`Call`]. Its threads end with it, so a process may fork.
fn workers(threads: Option<usize>) -> Workers {
    static CORES: LazyLock<usize> = LazyLock::new(|| Workers::default().threads);
    Workers::new(threads.unwrap_or(*CORES), Simd::best())
}

pub fn variant_of(name: &str) -> PyResult<Variant> {
    name.parse().map_err(bad_input)
}

#[pymethods]
impl Rows {
    #[staticmethod]
    fn of_positions(variant: &str, positions: Vec<PyRef<Position>>) -> PyResult<Self> {
        let boards = positions.iter().map(|position| position.board);
        Positions::from_boards(variant_of(variant)?, boards).map(Self).map_err(bad_input)
    }

    #[staticmethod]
    fn of_bits(py: Python, variant: &str, words: PyReadonlyArray1<u64>, is_white: Movers) -> PyResult<Self> {
        let (variant, words) = (variant_of(variant)?, words.as_slice()?);
        Self::made(py, is_white, || Positions::from_bits(variant, words.to_vec()))
    }

    #[staticmethod]
    fn of_planes(
        py: Python,
        variant: &str,
        planes: PyReadonlyArray1<u8>,
        is_white: Movers,
    ) -> PyResult<Self> {
        let (variant, planes) = (variant_of(variant)?, planes.as_slice()?);
        Self::made(py, is_white, || Positions::from_observations(variant, planes))
    }

    #[staticmethod]
    fn of_file(py: Python, call: Call, keywords: &str) -> PyResult<Self> {
        let given = Keywords::of_json(keywords)?;
        call.run(py, |runner| {
            let records =
                flankbench::read_positions(&given.need::<String>("position")?, given.rules()?, None, runner)?;
            let boards = records.iter().map(|record| record.position());
            Positions::from_boards(records[0].rules().variant, boards).map(Self)
        })
    }

    fn __len__(&self) -> usize {
        self.0.len()
    }

    fn start(&self) -> Position {
        Board::start(self.0.variant()).into()
    }

    fn position(&self, row: i64) -> PyResult<Position> {
        Ok(self.0.board(self.row(row)?).into())
    }

    fn select(&self, py: Python, rows: PyReadonlyArray1<i64>) -> PyResult<Self> {
        let rows = rows.as_slice()?;
        py.detach(|| {
            rows.iter().try_for_each(|&row| self.row(row).map(drop))?;
            let boards = rows.iter().flat_map(|&row| self.row(row)).map(|row| self.0.board(row));
            Positions::from_boards(self.0.variant(), boards).map(Self).map_err(bad_input)
        })
    }

    fn bits<'py>(&self, py: Python<'py>) -> Array<'py, u64> {
        PyArray1::from_slice(py, self.0.bits())
    }

    fn colors<'py>(&self, py: Python<'py>) -> Array<'py, u8> {
        PyArray1::from_iter(py, self.0.movers().iter().map(|&color| color as u8))
    }

    fn margins<'py>(&self, py: Python<'py>) -> Array<'py, i32> {
        let margin = |board: Board| board.to_move().sign() * board.score();
        PyArray1::from_vec(py, py.detach(|| self.0.iter().map(margin).collect()))
    }

    fn plausible<'py>(&self, py: Python<'py>) -> Array<'py, bool> {
        PyArray1::from_vec(py, py.detach(|| self.0.iter().map(|board| board.is_plausible()).collect()))
    }

    /// Fills an array that numpy made, since its large arrays take fewer page faults than ours.
    fn write(&self, py: Python, what: &str, flags: Array<bool>, threads: Option<usize>) -> PyResult<()> {
        let write = match what {
            "observation" => Positions::observation,
            "stable" => Positions::stable,
            "finished" => Positions::finished,
            _ => Positions::legal_action_mask,
        };
        let mut flags = flags.readwrite();
        let flags = flags.as_slice_mut()?;
        py.detach(|| write(&self.0, flags, &workers(threads))).map_err(bad_input)
    }

    fn write_flips(
        &self,
        py: Python,
        actions: PyReadonlyArray1<i64>,
        flags: Array<bool>,
        threads: Option<usize>,
    ) -> PyResult<()> {
        let mut flags = flags.readwrite();
        let (actions, flags) = (actions.as_slice()?, flags.as_slice_mut()?);
        py.detach(|| self.0.flips(actions, flags, &workers(threads))).map_err(bad_input)
    }

    fn play(&self, py: Python, actions: PyReadonlyArray1<i64>, threads: Option<usize>) -> PyResult<Self> {
        let actions = actions.as_slice()?;
        py.detach(|| self.0.play(actions, &workers(threads))).map(Self).map_err(bad_input)
    }

    fn transformed(&self, py: Python, ways: PyReadonlyArray1<i64>, threads: Option<usize>) -> PyResult<Self> {
        let symmetries = Vec::from_iter(ways.as_slice()?.iter().map(|&way| Symmetry::ALL[way as usize % 8]));
        py.detach(|| self.0.transformed(&symmetries, &workers(threads))).map(Self).map_err(bad_input)
    }

    /// For each symmetry, where each action goes.
    fn images<'py>(&self, py: Python<'py>) -> Array<'py, u8> {
        let actions = &Actions::new(self.0.variant());
        let images = |way| (0..=actions.cells() as u8).map(move |action| actions.image(way, action));
        PyArray1::from_iter(py, (0..8).flat_map(images))
    }

    fn solve<'py>(
        &self,
        py: Python<'py>,
        call: Call,
        keywords: &str,
    ) -> PyResult<(Array<'py, i32>, Array<'py, i32>, Array<'py, i8>)> {
        let given = Keywords::of_json(keywords)?;
        let found = call.run(py, |runner| {
            flankbench::solve_positions(&self.0, given.question()?, given.flag("half_disc")?, runner)
        })?;
        let action_scores = PyArray1::from_vec(py, found.action_scores);
        Ok((PyArray1::from_vec(py, found.scores), PyArray1::from_vec(py, found.actions), action_scores))
    }

    fn evaluate<'py>(&self, py: Python<'py>, call: Call, keywords: &str) -> PyResult<Array<'py, f32>> {
        let given = Keywords::of_json(keywords)?;
        let found = call.run(py, |runner| {
            flankbench::evaluate(
                &given.need("player")?,
                &self.0,
                given.get("unit")?,
                &given.conditions()?,
                runner,
            )
        })?;
        Ok(PyArray1::from_vec(py, found.values))
    }

    /// The policy, the visits, q, the values and the moves.
    fn search<'py>(&self, py: Python<'py>, call: Call, keywords: &str) -> PyResult<Bound<'py, PyTuple>> {
        let given = Keywords::of_json(keywords)?;
        let Searches { policy, visits, q, values, actions, .. } = call.run(py, |runner| {
            flankbench::search(&given.need("player")?, &self.0, &given.conditions()?, runner)
        })?;
        let [policy, q, values] = [policy, q, values].map(|numbers| PyArray1::from_vec(py, numbers));
        (policy, PyArray1::from_vec(py, visits), q, values, PyArray1::from_vec(py, actions)).into_pyobject(py)
    }

    /// A board string on each line.
    fn text(&self, py: Python) -> String {
        py.detach(|| self.0.iter().map(|board| format!("{board}\n").replace('#', "-")).collect())
    }
}

/// Whether White is to move in each row, if the caller has said.
type Movers<'py> = Option<PyReadonlyArray1<'py, bool>>;

impl Rows {
    fn made(py: Python, is_white: Movers, make: impl FnOnce() -> Result<Positions> + Send) -> PyResult<Self> {
        let positions = py.detach(make).map_err(bad_input)?;
        let Some(is_white) = is_white else { return Ok(Self(positions)) };
        let color = |&is_white: &bool| if is_white { Color::White } else { Color::Black };
        positions.with_movers(is_white.as_slice()?.iter().map(color).collect()).map(Self).map_err(bad_input)
    }

    /// As in Python, a negative row counts from the end.
    fn row(&self, row: i64) -> PyResult<usize> {
        let count = self.0.len();
        let found = usize::try_from(if row < 0 { row + count as i64 } else { row }).ok();
        let missing = || PyIndexError::new_err(format!("there is no row {row} among {count} positions"));
        found.filter(|&found| found < count).ok_or_else(missing)
    }
}
