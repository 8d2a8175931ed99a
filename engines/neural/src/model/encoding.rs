//! How a board is shown to a model.

use flankbench_board::{Board, Color, Squares};

use super::stated::Named;
use crate::Leaves;

/// A number for each square.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Plane {
    Mover,
    Opponent,
    Empty,
    /// 1 for the mover's discs and -1 for the opponent's.
    Signed,
    Legal,
    Black,
    White,
    BlackToMove,
    WhiteToMove,
    Ones,
    Zeros,
}

impl Named for Plane {
    const NAMES: &[(&str, Self)] = &[
        ("mover", Self::Mover),
        ("opponent", Self::Opponent),
        ("empty", Self::Empty),
        ("signed", Self::Signed),
        ("legal", Self::Legal),
        ("black", Self::Black),
        ("white", Self::White),
        ("black_to_move", Self::BlackToMove),
        ("white_to_move", Self::WhiteToMove),
        ("ones", Self::Ones),
        ("zeros", Self::Zeros),
    ];
}

impl Plane {
    /// Puts its numbers in place of the zeros at every `stride`th of `cells`.
    fn draw(self, board: &Board, cells: &mut [f32], stride: usize) {
        let (size, mover) = (board.variant().size() as usize, board.to_move());
        let mut mark = |squares: Squares, number| {
            squares.iter().for_each(|square| cells[stride * super::action(square, size)] = number);
        };
        match self {
            Self::Mover => mark(board.discs(mover), 1.0),
            Self::Opponent => mark(board.discs(!mover), 1.0),
            Self::Empty => mark(board.empties(), 1.0),
            Self::Signed => {
                mark(board.discs(mover), 1.0);
                mark(board.discs(!mover), -1.0);
            }
            Self::Legal => mark(board.moves(), 1.0),
            Self::Black => mark(board.discs(Color::Black), 1.0),
            Self::White => mark(board.discs(Color::White), 1.0),
            Self::BlackToMove if mover == Color::White => {}
            Self::WhiteToMove if mover == Color::Black => {}
            Self::BlackToMove | Self::WhiteToMove | Self::Ones => {
                cells.iter_mut().step_by(stride).take(size * size).for_each(|cell| *cell = 1.0);
            }
            Self::Zeros => {}
        }
    }
}

/// The order of the dimensions.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Layout {
    PlanesLast,
    PlanesFirst,
}

impl Named for Layout {
    const NAMES: &[(&str, Self)] = &[("nhwc", Self::PlanesLast), ("nchw", Self::PlanesFirst)];
}

/// The planes that a model is shown, and their order among the dimensions.
#[derive(Clone, Debug, PartialEq)]
pub struct Encoding {
    pub(crate) planes: Vec<Plane>,
    pub(crate) layout: Layout,
}

impl Encoding {
    /// Those of [`Leaves::planes`].
    pub(crate) const OWN_PLANES: &[Plane] = &[Plane::Mover, Plane::Opponent];
    pub(crate) const OPENSPIEL_PLANES: &[Plane] = &[Plane::Empty, Plane::Mover, Plane::Opponent];
    /// What a model that declares nothing but the number of its planes may expect, the likeliest first.
    pub(crate) const USUAL_PLANES: &[&[Plane]] = &[
        Self::OWN_PLANES,
        // alpha-zero-general
        &[Plane::Signed],
        Self::OPENSPIEL_PLANES,
        &[Plane::Mover, Plane::Opponent, Plane::Empty],
    ];

    /// The shape of [`numbers`](Self::numbers).
    pub fn shape(&self, leaves: &Leaves) -> [usize; 4] {
        let [count, size, ..] = leaves.shape();
        match self.layout {
            Layout::PlanesLast => [count, size, size, self.planes.len()],
            Layout::PlanesFirst => [count, self.planes.len(), size, size],
        }
    }

    /// The input for these leaves, in row-major order.
    pub fn numbers(&self, leaves: &Leaves) -> Vec<f32> {
        if self.planes == Self::OWN_PLANES && self.layout == Layout::PlanesLast {
            return leaves.planes();
        }
        let [count, size, ..] = leaves.shape();
        let (plane_stride, square_stride) = match self.layout {
            Layout::PlanesLast => (1, self.planes.len()),
            Layout::PlanesFirst => (size * size, 1),
        };
        let width = size * size * self.planes.len();
        let mut numbers = vec![0.0; count * width];
        for (board, row) in leaves.boards().iter().zip(numbers.chunks_mut(width)) {
            for (at, plane) in self.planes.iter().enumerate() {
                plane.draw(board, &mut row[at * plane_stride..], square_stride);
            }
        }
        numbers
    }
}
