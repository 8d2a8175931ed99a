use flankbench::board::{Board, Color, Square, Turn, Variant};
use flankbench_charts::Diagram;
use numpy::{PyArray1, PyArray3, PyArrayMethods};
use pyo3::{exceptions::PyTypeError, prelude::*, types::PyBool};

use crate::error::bad_input;

/// The discs on a board and the side to move. It never changes, and it draws itself in a notebook.
///
/// `text` is "start", a transcript such as "f5d6c3", or a board string with the side to move.
#[pyclass(frozen, eq, hash, module = "flankbench")]
#[derive(PartialEq, Eq, Hash)]
pub struct Position(pub Board);

#[pymethods]
impl Position {
    #[new]
    #[pyo3(signature = (text = "start", variant = "othello"))]
    fn new(text: &str, variant: &str) -> PyResult<Self> {
        Board::parse(text, variant.parse::<Variant>().map_err(bad_input)?).map(Self).map_err(bad_input)
    }

    /// The name of the variant.
    #[getter]
    fn variant(&self) -> &'static str {
        self.0.variant().name()
    }

    /// The number of rows, and of columns.
    #[getter]
    fn size(&self) -> usize {
        self.0.variant().size() as usize
    }

    /// The cells row by row from a1: "X", "O", "-" for empty and "#" for no square.
    #[getter]
    fn board(&self) -> String {
        self.0.cells()
    }

    /// "X" for Black or "O" for White; None once the game is over.
    #[getter]
    fn to_move(&self) -> Option<char> {
        (!self.finished()).then(|| self.0.to_move().letter())
    }

    /// The squares that may be played, row by row. There are none if the mover must pass.
    #[getter]
    fn moves(&self) -> Vec<String> {
        self.0.moves().iter().map(|square| square.to_string()).collect()
    }

    /// Whether the mover has no move, but the opponent has.
    #[getter]
    fn must_pass(&self) -> bool {
        matches!(self.0.turn(), Turn::Pass)
    }

    /// Whether neither side can move.
    #[getter]
    fn finished(&self) -> bool {
        matches!(self.0.turn(), Turn::Over)
    }

    /// The number of Black's discs.
    #[getter]
    fn black(&self) -> u32 {
        self.0.discs(Color::Black).len()
    }

    /// The number of White's discs.
    #[getter]
    fn white(&self) -> u32 {
        self.0.discs(Color::White).len()
    }

    /// Black's discs less White's, with the empty squares given to the winner; None until the end.
    #[getter]
    fn score(&self) -> Option<i32> {
        self.finished().then(|| self.0.score())
    }

    /// The mover's discs and the opponent's, as integers. A square is bit 8 × row + column, or
    /// 10 × row + column on the two large boards.
    #[getter]
    fn bits(&self) -> (u128, u128) {
        let mover = self.0.to_move();
        (self.0.discs(mover).bits(), self.0.discs(!mover).bits())
    }

    /// The position after a move: a square such as "f5", "pass", or the number of an action.
    /// The other side is then to move, even if it must pass.
    fn play(&self, r#move: &Bound<PyAny>) -> PyResult<Self> {
        Ok(Self(self.legal_move(r#move)?.and_then(|square| self.0.play(square)).unwrap_or(self.0.pass())))
    }

    /// The discs as booleans [row, column, 2]: the mover's, and then the opponent's.
    fn observation<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray3<bool>>> {
        let size = self.size();
        let mover = self.0.to_move();
        let mut planes = vec![false; 2 * size * size];
        for (plane, color) in [mover, !mover].into_iter().enumerate() {
            self.0.discs(color).iter().for_each(|square| planes[2 * self.action(square) + plane] = true);
        }
        PyArray1::from_vec(py, planes).reshape([size, size, 2])
    }

    /// A boolean for each action: size × row + column for a square, and the pass last.
    fn legal_action_mask<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<bool>> {
        let mut mask = vec![false; self.size().pow(2)];
        self.0.moves().iter().for_each(|square| mask[self.action(square)] = true);
        mask.push(self.must_pass());
        PyArray1::from_vec(py, mask)
    }

    fn __str__(&self) -> String {
        self.0.drawing()
    }

    fn __repr__(&self) -> String {
        match self.0.variant() {
            Variant::Othello => format!("Position('{}')", self.0),
            variant => format!("Position('{}', '{variant}')", self.0),
        }
    }

    fn __getnewargs__(&self) -> (String, &'static str) {
        (self.0.to_string(), self.variant())
    }

    fn _repr_svg_(&self) -> PyResult<String> {
        let mover = if self.0.to_move() == Color::Black { "Black" } else { "White" };
        let state = match self.0.turn() {
            Turn::Play(_) => format!("{mover} to move"),
            Turn::Pass => format!("{mover} must pass"),
            Turn::Over => "the game is over".into(),
        };
        let marks = self.0.moves().iter().map(|square| self.action(square));
        let diagram = Diagram::new(self.size(), &self.0.cells()).and_then(|diagram| diagram.marks(marks));
        Ok(diagram.map_err(bad_input)?.caption(format!("{}-{}, {state}", self.black(), self.white())).svg())
    }
}

impl Position {
    fn action(&self, square: Square) -> usize {
        square.row() as usize * self.size() + square.column() as usize
    }

    /// The legal move that a name or an action stands for; `None` is a pass.
    pub fn legal_move(&self, given: &Bound<PyAny>) -> PyResult<Option<Square>> {
        let mut moves = self.0.moves().iter();
        let (square, is_pass) = if let Ok(name) = given.extract::<String>() {
            let named = name.trim().parse().ok();
            (moves.find(|&square| Some(square) == named), name.trim().eq_ignore_ascii_case("pass"))
        } else if let (Ok(action), false) = (given.extract::<i64>(), given.is_instance_of::<PyBool>()) {
            (moves.find(|&square| self.action(square) as i64 == action), action == self.size().pow(2) as i64)
        } else {
            let wanted = "a move is a square such as 'f5' or the number of an action";
            return Err(PyTypeError::new_err(format!("{wanted}, not {}", given.repr()?)));
        };
        let instead = match self.0.turn() {
            Turn::Play(_) if square.is_some() => return Ok(square),
            Turn::Pass if is_pass => return Ok(None),
            Turn::Play(moves) => format!("legal moves are {moves}"),
            Turn::Pass => "the mover must play 'pass'".into(),
            Turn::Over => "the game is over".into(),
        };
        Err(bad_input(format!("{} is not a legal move; {instead}", given.repr()?)))
    }
}
