//! Rows with a point and an error bar each.

use plotters::style::RGBColor;

use super::frame::{self, Rule};
use crate::axis::{Axis, Scale};
use crate::palette::{self, MUTED, STRIPE};
use crate::scene::{Anchor, Rect, Scene, Xy};
use crate::text::LABEL;

const MOST_ROWS: usize = 200;
const ARROW: f64 = 24.0;

/// One row of [`Chart::intervals`](crate::Chart::intervals).
#[derive(Clone, Debug)]
pub struct Interval {
    label: String,
    value: Option<f64>,
    error: Option<(f64, f64)>,
    hollow: bool,
}

impl Interval {
    /// A row with a point at `value`.
    pub fn new(label: impl Into<String>, value: f64) -> Self {
        Self { label: label.into(), value: Some(value), error: None, hollow: false }
    }

    /// A row with only a lower bound, drawn as an arrow to the right.
    pub fn at_least(label: impl Into<String>, low: f64) -> Self {
        Self { label: label.into(), value: None, error: Some((low, f64::INFINITY)), hollow: false }
    }

    /// A row with only an upper bound, drawn as an arrow to the left.
    pub fn at_most(label: impl Into<String>, high: f64) -> Self {
        Self { label: label.into(), value: None, error: Some((f64::NEG_INFINITY, high)), hollow: false }
    }

    /// Adds an error bar from `low` to `high`. An infinite end is drawn as an arrow.
    #[must_use]
    pub fn error(mut self, low: f64, high: f64) -> Self {
        self.error = Some((low, high));
        self
    }

    /// Draws only the outline of its point.
    #[must_use]
    pub fn hollow(mut self) -> Self {
        self.hollow = true;
        self
    }

    fn values(&self) -> impl Iterator<Item = f64> {
        self.value.into_iter().chain(self.error.into_iter().flat_map(<[f64; 2]>::from))
    }

    /// The error bar's ends, unless one is not a number.
    fn ends(&self) -> Option<(f64, f64)> {
        self.error.filter(|(low, high)| !low.is_nan() && !high.is_nan())
    }
}

#[derive(Clone, Debug)]
pub struct IntervalPlot {
    pub axis: Axis,
    pub rows: Vec<Interval>,
}

impl IntervalPlot {
    pub fn draw(&self, scene: &mut Scene, rules: &[Rule]) {
        let rows = &self.rows[..self.rows.len().min(MOST_ROWS)];
        if rows.is_empty() {
            return frame::note_no_data(scene);
        }
        let rules = frame::rules_on(&self.axis, rules);
        let pitch = if rows.len() <= 24 { 26.0 } else { 18.0 };
        let names = LABEL.widest(rows.iter().map(|row| &row.label)).min(scene.width * 0.46);
        // A long chart repeats its scale at the top.
        let (long, labelled) = (rows.len() > 24, rules.iter().any(|rule| !rule.label.is_empty()));
        let top = scene.height + 18.0 * f64::from(u8::from(long) + u8::from(labelled));
        let area = Rect::new(
            ((Scene::MARGIN + names + 14.0).round(), top),
            (scene.width - Scene::MARGIN - 8.0, top + pitch * rows.len() as f64),
        );
        let open = rows.iter().flat_map(Interval::values).any(|value| !self.axis.holds(value));
        let padding = if open { (ARROW + 4.0) / (area.width() - 2.0 * (ARROW + 4.0)) } else { 0.04 };
        let values = rows.iter().flat_map(Interval::values).chain(rules.iter().map(|rule| rule.value));
        let scale = self.axis.scale(values, frame::tick_count(area), padding);

        let middle = |index: usize| top + pitch * (index as f64 + 0.5);
        for index in (0..rows.len()).step_by(2) {
            let y = middle(index) - pitch / 2.0;
            scene.rect(Rect::new((Scene::MARGIN - 4.0, y), (area.right, y + pitch)), STRIPE);
        }
        let rule_labels_y = scene.height + 7.0;
        frame::level_axis(scene, area, &self.axis, &scale);
        if long {
            frame::tick_labels(scene, area, &scale, top - 9.0);
        }
        let x = |rule: &Rule| scale.place(rule.value, area.left, area.right);
        for rule in &rules {
            scene.dashed_line(&[(x(rule), top), (x(rule), area.bottom)], 1.25, MUTED);
        }
        frame::label_row(scene, rules.iter().map(|rule| (x(rule), rule.label.as_str())), rule_labels_y);
        for (index, row) in rows.iter().enumerate() {
            let at = (area.left - 14.0, middle(index) + 1.0);
            scene.text(&LABEL.fit(&row.label, names), at, Anchor::End, LABEL);
            self.draw_row(scene, row, &scale, area, middle(index));
        }
        let blank = |row: &&Interval| !row.values().any(|value| self.axis.holds(value));
        frame::note_left_out(scene, rows.iter().filter(blank).count());
        frame::note_limit(scene, rows.len(), self.rows.len(), "rows");
    }

    fn draw_row(&self, scene: &mut Scene, row: &Interval, scale: &Scale, area: Rect, y: f64) {
        let colour = palette::series(0);
        let place = |value| self.axis.holds(value).then(|| scale.place(value, area.left, area.right));
        let point = row.value.and_then(place);
        if let Some((low, high)) = row.ends() {
            let (low, high) = (place(low), place(high));
            if let (Some(left), Some(right)) = (low.or(point).or(high), high.or(point).or(low)) {
                scene.line([(left, y), (right, y)], 1.75, colour);
                for (x, bound, direction) in [(left, low, -1.0), (right, high, 1.0)] {
                    match bound {
                        Some(_) => scene.line([(x, y - 5.0), (x, y + 5.0)], 1.5, colour),
                        None => arrow(scene, (x, y), direction, colour),
                    }
                }
            }
        }
        if let Some(x) = point {
            scene.disc((x, y), if row.hollow { 4.25 } else { 3.5 }, colour);
            if row.hollow {
                scene.disc((x, y), 2.75, palette::PAPER);
            }
        }
    }
}

fn arrow(scene: &mut Scene, (x, y): Xy, direction: f64, colour: RGBColor) {
    let (neck, tip) = (x + direction * (ARROW - 8.0), x + direction * ARROW);
    scene.line([(x, y), (neck, y)], 1.75, colour);
    scene.polygon([(neck, y - 4.5), (tip, y), (neck, y + 4.5)], colour);
}
