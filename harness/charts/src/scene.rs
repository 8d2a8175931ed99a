//! A picture as a list of shapes, in pixels from the top left.

use plotters::style::RGBColor;

use crate::text::{self, Font};

pub type Xy = (f64, f64);

#[derive(Clone, Copy, Debug)]
pub struct Rect {
    pub left: f64,
    pub top: f64,
    pub right: f64,
    pub bottom: f64,
}

impl Rect {
    pub fn new((left, top): Xy, (right, bottom): Xy) -> Self {
        Self { left, top, right, bottom }
    }

    pub fn around((x, y): Xy, width: f64, height: f64) -> Self {
        Self::new((x - width / 2.0, y - height / 2.0), (x + width / 2.0, y + height / 2.0))
    }

    pub fn width(self) -> f64 {
        self.right - self.left
    }

    pub fn centre(self) -> Xy {
        (self.left.midpoint(self.right), self.top.midpoint(self.bottom))
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.left < other.right
            && other.left < self.right
            && self.top < other.bottom
            && other.top < self.bottom
    }

    pub fn contains(self, other: Self) -> bool {
        self.left <= other.left
            && other.right <= self.right
            && self.top <= other.top
            && other.bottom <= self.bottom
    }
}

/// The part of a text that lies at its position.
#[derive(Clone, Copy, Debug)]
pub enum Anchor {
    Start,
    Middle,
    End,
}

/// One line of text, centred in height on `at`.
pub struct Text {
    pub letters: String,
    pub at: Xy,
    pub anchor: Anchor,
    pub font: Font,
    /// Whether it reads from bottom to top.
    pub upward: bool,
}

pub enum Shape {
    Rect(Rect, RGBColor),
    Disc(Xy, f64, RGBColor),
    Polygon(Vec<Xy>, RGBColor),
    Line(Vec<Xy>, f64, RGBColor),
    Text(Text),
}

/// Layout runs from top to bottom, so `height` is also where the next part goes.
pub struct Scene {
    pub title: String,
    pub width: f64,
    pub height: f64,
    pub shapes: Vec<Shape>,
}

impl Scene {
    pub const MARGIN: f64 = 16.0;

    pub fn new(title: &str, width: f64) -> Self {
        Self { title: title.to_owned(), width, height: Self::MARGIN, shapes: Vec::new() }
    }

    /// The width between the margins.
    pub fn room(&self) -> f64 {
        self.width - 2.0 * Self::MARGIN
    }

    /// The width and height in whole pixels, with the bottom margin.
    pub fn size(&self) -> (u32, u32) {
        (self.width.ceil() as u32, (self.height + Self::MARGIN).ceil() as u32)
    }

    pub fn rect(&mut self, rect: Rect, colour: RGBColor) {
        self.shapes.push(Shape::Rect(rect, colour));
    }

    pub fn disc(&mut self, centre: Xy, radius: f64, colour: RGBColor) {
        self.shapes.push(Shape::Disc(centre, radius, colour));
    }

    pub fn polygon(&mut self, corners: impl Into<Vec<Xy>>, colour: RGBColor) {
        self.shapes.push(Shape::Polygon(corners.into(), colour));
    }

    pub fn line(&mut self, path: impl Into<Vec<Xy>>, width: f64, colour: RGBColor) {
        self.shapes.push(Shape::Line(path.into(), width, colour));
    }

    pub fn dashed_line(&mut self, path: &[Xy], width: f64, colour: RGBColor) {
        const DASH: f64 = 5.0;
        const GAP: f64 = 4.5;
        let Some(&(mut pen)) = path.first() else {
            return;
        };
        let (mut dash, mut inked, mut left) = (vec![pen], true, DASH);
        for &next in &path[1..] {
            while distance(pen, next) > left {
                pen = between(pen, next, left / distance(pen, next));
                dash.push(pen);
                if inked {
                    self.line(dash, width, colour);
                }
                (dash, inked, left) = (vec![pen], !inked, if inked { GAP } else { DASH });
            }
            left -= distance(pen, next);
            pen = next;
            dash.push(pen);
        }
        if inked {
            self.line(dash, width, colour);
        }
    }

    /// A line with a short crossbar at each end.
    pub fn error_bar(&mut self, from: Xy, to: Xy, cap: f64, colour: RGBColor) {
        let (dx, dy) = if from.0 == to.0 { (cap, 0.0) } else { (0.0, cap) };
        let [start, end] = [from, to].map(|(x, y)| [(x - dx, y - dy), (x + dx, y + dy), (x, y)]);
        self.line([start[0], start[1], from, to, end[0], end[1]], 1.25, colour);
    }

    pub fn text(&mut self, letters: &str, at: Xy, anchor: Anchor, font: Font) {
        self.push_text(letters, at, anchor, font, false);
    }

    pub fn upward_text(&mut self, letters: &str, at: Xy, anchor: Anchor, font: Font) {
        self.push_text(letters, at, anchor, font, true);
    }

    fn push_text(&mut self, letters: &str, at: Xy, anchor: Anchor, font: Font, upward: bool) {
        if !letters.is_empty() {
            let letters = text::clean(letters).collect();
            self.shapes.push(Shape::Text(Text { letters, at, anchor, font, upward }));
        }
    }

    /// Adds up to four lines of text below all that is there.
    pub fn paragraph(&mut self, text: &str, font: Font) {
        for line in font.wrap(text, self.room(), 4) {
            let at = (Self::MARGIN, self.height + font.size * 0.7);
            self.text(&line, at, Anchor::Start, font);
            self.height += (font.size * 1.45).round();
        }
    }
}

pub fn distance(from: Xy, to: Xy) -> f64 {
    libm::hypot(to.0 - from.0, to.1 - from.1)
}

pub fn between(from: Xy, to: Xy, share: f64) -> Xy {
    (from.0 + (to.0 - from.0) * share, from.1 + (to.1 - from.1) * share)
}

/// The nearest point of a grid with `scale` points to the pixel.
pub fn on_grid((x, y): Xy, scale: f64) -> (i32, i32) {
    ((x * scale).round() as i32, (y * scale).round() as i32)
}
