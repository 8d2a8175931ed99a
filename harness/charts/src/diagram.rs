//! A picture of one position.

use plotters::style::RGBColor;

use crate::board::{Board, BoardError};
use crate::palette::PAPER;
use crate::scene::{Anchor, Rect, Scene};
use crate::text::{LABEL, NOTE};
use crate::{raster, svg};

const SQUARE: f64 = 40.0;
const CLOTH: RGBColor = RGBColor(47, 133, 90);
const LINE: RGBColor = RGBColor(24, 77, 52);
const BLACK: RGBColor = RGBColor(20, 22, 24);
const MARK: RGBColor = RGBColor(255, 214, 92);

/// A board with its discs and coordinates, marked squares and a caption.
///
/// ```
/// use flankbench_charts::Diagram;
///
/// let diagram = Diagram::new(4, "---- -OX- -XO- ----")?.marks([1, 4, 11, 14])?.caption("Black to move");
/// assert!(diagram.svg().contains("Black to move"));
/// # Ok::<(), flankbench_charts::BoardError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Diagram {
    board: Board,
    marks: Vec<usize>,
    caption: String,
}

impl Diagram {
    /// A board of `side` × `side` cells, given in row order from a1 at the top left: `X` is black,
    /// `O` white, `-` empty and `#` no square. White space is ignored.
    ///
    /// # Errors
    /// If `side` is not 4 to 10, or `cells` is not that many of those letters.
    pub fn new(side: usize, cells: &str) -> Result<Self, BoardError> {
        Ok(Self { board: Board::new(side, cells)?, marks: Vec::new(), caption: String::new() })
    }

    /// Puts a dot on each of `squares`, given as `row * side + column`.
    ///
    /// # Errors
    /// If one is not on the board.
    pub fn marks(mut self, squares: impl IntoIterator<Item = usize>) -> Result<Self, BoardError> {
        for square in squares {
            self.board.check(square)?;
            self.marks.push(square);
        }
        Ok(self)
    }

    /// Sets the text under the board.
    #[must_use]
    pub fn caption(mut self, caption: impl Into<String>) -> Self {
        self.caption = caption.into();
        self
    }

    /// The diagram as a standalone SVG document.
    pub fn svg(&self) -> String {
        svg::render(&self.scene())
    }

    /// The diagram as a PNG file, twice as wide and high as the SVG.
    pub fn png(&self) -> Vec<u8> {
        raster::render(&self.scene())
    }

    fn scene(&self) -> Scene {
        let side = self.board.side;
        let (start, length) = (Scene::MARGIN + 16.0, SQUARE * side as f64);
        let title = if self.caption.is_empty() { "Board" } else { &self.caption };
        let mut scene = Scene::new(title, start + length + Scene::MARGIN);
        let middle = |line: usize| start + SQUARE * (line as f64 + 0.5);
        for (line, letter) in (0..side).zip('a'..) {
            scene.text(&letter.to_string(), (middle(line), start - 12.0), Anchor::Middle, NOTE);
            scene.text(&(line + 1).to_string(), (start - 8.0, middle(line)), Anchor::End, NOTE);
        }
        for (square, cell) in self.board.cells.chars().enumerate().filter(|&(_, cell)| cell != '#') {
            let centre = (middle(square % side), middle(square / side));
            scene.rect(Rect::around(centre, SQUARE + 1.0, SQUARE + 1.0), LINE);
            scene.rect(Rect::around(centre, SQUARE - 1.0, SQUARE - 1.0), CLOTH);
            if cell != '-' {
                scene.disc(centre, 16.5, BLACK);
            }
            if cell == 'O' {
                scene.disc(centre, 15.75, PAPER);
            }
            if self.marks.contains(&square) {
                scene.disc(centre, 5.75, LINE);
                scene.disc(centre, 5.0, MARK);
            }
        }
        scene.height = start + length;
        for line in LABEL.wrap(&self.caption, length, 6) {
            scene.height += 18.0;
            scene.text(&line, (start + length / 2.0, scene.height), Anchor::Middle, LABEL);
        }
        scene
    }
}
