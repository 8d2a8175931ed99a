use std::hash::{Hash, Hasher};

use flankbench::board::{Board, Color, Game, Square, Turn, Variant};
use flankbench_charts::Diagram;
use numpy::{PyArray1, PyArray3, PyArrayMethods};
use pyo3::{exceptions::PyTypeError, prelude::*, types::PyBool};

use crate::{arrays::variant_of, error::bad_input};

/// The discs on a board and the side to move. It never changes, and it draws itself in a notebook.
///
/// `text` is "start", a transcript such as "f5d6c3", or a board string with the side to move.
#[pyclass(frozen, eq, hash, module = "flankbench")]
pub struct Position {
    pub board: Board,
    /// The game that led to the board, where that is known.
    game: Option<Game>,
}

/// A board, its variant, its start and its history.
type Restored = (String, &'static str, String, String);

impl From<Board> for Position {
    fn from(board: Board) -> Self {
        Self { board, game: None }
    }
}

impl From<&Game> for Position {
    fn from(game: &Game) -> Self {
        Self { board: *game.board(), game: Some(game.clone()) }
    }
}

/// The moves that led to a position do not make it another.
impl PartialEq for Position {
    fn eq(&self, other: &Self) -> bool {
        self.board == other.board
    }
}

impl Hash for Position {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.board.hash(state);
    }
}

#[pymethods]
impl Position {
    #[new]
    #[pyo3(signature = (text = "start", variant = "othello"))]
    fn new(text: &str, variant: &str) -> PyResult<Self> {
        let variant = variant_of(variant)?;
        Ok(Self {
            board: Board::parse(text, variant).map_err(bad_input)?,
            game: Game::parse(text, variant).ok(),
        })
    }

    /// The name of the variant.
    #[getter]
    fn variant(&self) -> &'static str {
        self.board.variant().name()
    }

    /// The number of rows, and of columns.
    #[getter]
    fn size(&self) -> usize {
        self.board.variant().size() as usize
    }

    /// The cells row by row from a1: "X", "O", "-" for empty and "#" for no square.
    #[getter]
    fn board(&self) -> String {
        self.board.cells()
    }

    /// "X" for Black or "O" for White; None once the game is over.
    #[getter]
    fn to_move(&self) -> Option<char> {
        (!self.finished()).then(|| self.board.to_move().letter())
    }

    /// The squares that may be played, row by row. There are none if the mover must pass.
    #[getter]
    fn moves(&self) -> Vec<String> {
        self.board.moves().iter().map(|square| square.to_string()).collect()
    }

    /// The squares played since `start`, without passes: all those of a transcript, or of a player's game with
    /// its opening. A board string has none, and neither has a position within a search.
    #[getter]
    fn history(&self) -> Vec<String> {
        self.game.iter().flat_map(Game::moves).map(Square::to_string).collect()
    }

    /// The position before the moves of `history`.
    #[getter]
    fn start(&self) -> Self {
        self.game.as_ref().map_or(self.board, |game| *game.start()).into()
    }

    /// Whether the mover has no move, but the opponent has.
    #[getter]
    fn must_pass(&self) -> bool {
        matches!(self.board.turn(), Turn::Pass)
    }

    /// Whether neither side can move.
    #[getter]
    fn finished(&self) -> bool {
        matches!(self.board.turn(), Turn::Over)
    }

    /// The number of Black's discs.
    #[getter]
    fn black(&self) -> u32 {
        self.board.discs(Color::Black).len()
    }

    /// The number of White's discs.
    #[getter]
    fn white(&self) -> u32 {
        self.board.discs(Color::White).len()
    }

    /// Black's discs less White's, with the empty squares given to the winner; None until the end.
    #[getter]
    fn score(&self) -> Option<i32> {
        self.finished().then(|| self.board.score())
    }

    /// The mover's discs and the opponent's, as integers. A square is bit 8 × row + column, or
    /// 10 × row + column on the two large boards.
    #[getter]
    fn bits(&self) -> (u128, u128) {
        let mover = self.board.to_move();
        (self.board.discs(mover).bits(), self.board.discs(!mover).bits())
    }

    /// The position after a move: a square such as "f5", "pass", or the number of an action.
    /// The other side is then to move, even if it must pass.
    fn play(&self, r#move: &Bound<PyAny>) -> PyResult<Self> {
        let square = self.legal_move(r#move)?;
        let mut game = self.game.clone().unwrap_or_else(|| Game::from_board(self.board));
        square.map(|square| game.play(square)).transpose().map_err(bad_input)?;
        let board = square.and_then(|square| self.board.play(square)).unwrap_or(self.board.pass());
        Ok(Self { board, game: Some(game) })
    }

    /// The discs as booleans [row, column, 2]: the mover's, and then the opponent's.
    fn observation<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray3<bool>>> {
        let size = self.size();
        let mover = self.board.to_move();
        let mut planes = vec![false; 2 * size * size];
        for (plane, color) in [mover, !mover].into_iter().enumerate() {
            self.board.discs(color).iter().for_each(|square| planes[2 * self.action(square) + plane] = true);
        }
        PyArray1::from_vec(py, planes).reshape([size, size, 2])
    }

    /// A boolean for each action: size × row + column for a square, and the pass last.
    fn legal_action_mask<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<bool>> {
        let mut mask = vec![false; self.size().pow(2)];
        self.board.moves().iter().for_each(|square| mask[self.action(square)] = true);
        mask.push(self.must_pass());
        PyArray1::from_vec(py, mask)
    }

    fn __str__(&self) -> String {
        self.board.drawing()
    }

    fn __repr__(&self) -> String {
        match self.board.variant() {
            Variant::Othello => format!("Position('{}')", self.board),
            variant => format!("Position('{}', '{variant}')", self.board),
        }
    }

    fn __getnewargs__(&self) -> (String, &'static str) {
        (self.board.to_string(), self.variant())
    }

    /// The arguments of `_restored`, so that a copy keeps the history.
    fn __reduce__<'py>(this: &Bound<'py, Self>) -> PyResult<(Bound<'py, PyAny>, Restored)> {
        let position = this.get();
        let (board, variant) = position.__getnewargs__();
        let start = position.start().board.to_string();
        Ok((this.get_type().getattr("_restored")?, (board, variant, start, position.history().concat())))
    }

    #[staticmethod]
    fn _restored(board: &str, variant: &str, start: &str, history: &str) -> PyResult<Self> {
        let mut game = Game::parse(start, variant_of(variant)?).map_err(bad_input)?;
        game.play_transcript(history).map_err(bad_input)?;
        Ok(Self { game: Some(game), ..Self::new(board, variant)? })
    }

    fn _repr_svg_(&self) -> PyResult<String> {
        let mover = if self.board.to_move() == Color::Black { "Black" } else { "White" };
        let state = match self.board.turn() {
            Turn::Play(_) => format!("{mover} to move"),
            Turn::Pass => format!("{mover} must pass"),
            Turn::Over => "the game is over".into(),
        };
        let marks = self.board.moves().iter().map(|square| self.action(square));
        let diagram = Diagram::new(self.size(), &self.board.cells()).and_then(|diagram| diagram.marks(marks));
        Ok(diagram.map_err(bad_input)?.caption(format!("{}-{}, {state}", self.black(), self.white())).svg())
    }
}

impl Position {
    fn action(&self, square: Square) -> usize {
        square.row() as usize * self.size() + square.column() as usize
    }

    /// The legal move that a name or an action stands for; `None` is a pass.
    pub fn legal_move(&self, given: &Bound<PyAny>) -> PyResult<Option<Square>> {
        let mut moves = self.board.moves().iter();
        let (square, is_pass) = if let Ok(name) = given.extract::<String>() {
            let named = name.trim().parse().ok();
            (moves.find(|&square| Some(square) == named), name.trim().eq_ignore_ascii_case("pass"))
        } else if let (Ok(action), false) = (given.extract::<i64>(), given.is_instance_of::<PyBool>()) {
            (moves.find(|&square| self.action(square) as i64 == action), action == self.size().pow(2) as i64)
        } else {
            let wanted = "a move is a square such as 'f5' or the number of an action";
            return Err(PyTypeError::new_err(format!("{wanted}, not {}", given.repr()?)));
        };
        let instead = match self.board.turn() {
            Turn::Play(_) if square.is_some() => return Ok(square),
            Turn::Pass if is_pass => return Ok(None),
            Turn::Play(moves) => format!("legal moves are {moves}"),
            Turn::Pass => "the mover must play 'pass'".into(),
            Turn::Over => "the game is over".into(),
        };
        Err(bad_input(format!("{} is not a legal move; {instead}", given.repr()?)))
    }
}
