//! What surrounds the data: axes, grid, rules and notes.

use crate::axis::{Axis, Scale};
use crate::palette::{GRID, MUTED};
use crate::scene::{Anchor, Rect, Scene};
use crate::text::{LABEL, NOTE};

/// A labelled line across a chart.
#[derive(Clone, Debug)]
pub struct Rule {
    pub value: f64,
    pub label: String,
}

/// The rules that have a place on `axis`, from the lowest up.
pub fn rules_on<'a>(axis: &Axis, rules: &'a [Rule]) -> Vec<&'a Rule> {
    let mut rules: Vec<_> = rules.iter().filter(|rule| axis.holds(rule.value)).collect();
    rules.sort_by(|a, b| a.value.total_cmp(&b.value));
    rules
}

/// The area that holds the data of lines or bars, and its upright axis.
pub struct Frame {
    pub area: Rect,
    scale: Scale,
}

impl Frame {
    /// Draws the upright axis, with room for `values` and `rules`, and its grid.
    pub fn draw(scene: &mut Scene, axis: &Axis, values: impl Iterator<Item = f64>, rules: &[Rule]) -> Self {
        let rules = rules_on(axis, rules);
        let scale = axis.scale(values.chain(rules.iter().map(|rule| rule.value)), 7.0, 0.06);
        let beside = NOTE.widest(rules.iter().map(|rule| &rule.label)).min(scene.width * 0.24);
        let left = (Scene::MARGIN + 30.0 + NOTE.widest(scale.labels())).round();
        let right = (scene.width - Scene::MARGIN - 8.0 - beside).round();
        let (top, height) = (scene.height + 4.0, (scene.width * 0.46).round().max(270.0));
        let frame = Self { area: Rect::new((left, top), (right, top + height)), scale };
        for tick in &frame.scale.ticks {
            let y = frame.y(tick.value);
            scene.line([(left, y), (right, y)], 1.0, GRID);
            scene.text(&tick.label, (left - 8.0, y), Anchor::End, NOTE);
        }
        let at = (Scene::MARGIN + 6.0, frame.area.centre().1);
        scene.upward_text(&LABEL.fit(&axis.label, height), at, Anchor::Middle, LABEL);
        scene.height = frame.area.bottom;
        frame
    }

    /// Draws the rules. Their labels go beside the area, where they cover nothing.
    pub fn draw_rules(&self, scene: &mut Scene, axis: &Axis, rules: &[Rule]) {
        let Rect { left, top, right, bottom } = self.area;
        let room = scene.width - Scene::MARGIN - 7.0 - right;
        let mut free = bottom;
        for rule in rules_on(axis, rules) {
            let y = self.y(rule.value);
            scene.dashed_line(&[(left, y), (right, y)], 1.25, MUTED);
            if !rule.label.is_empty() && free >= top {
                scene.text(&NOTE.fit(&rule.label, room), (right + 8.0, y.min(free)), Anchor::Start, NOTE);
                free = y.min(free) - 15.0;
            }
        }
    }

    pub fn y(&self, value: f64) -> f64 {
        self.scale.place(value, self.area.bottom, self.area.top)
    }
}

/// How many ticks suit a level axis under `area`.
pub fn tick_count(area: Rect) -> f64 {
    (area.width() / 70.0).max(3.5)
}

/// Draws a level axis under `area`, with its grid.
pub fn level_axis(scene: &mut Scene, area: Rect, axis: &Axis, scale: &Scale) {
    for tick in &scale.ticks {
        let x = scale.place(tick.value, area.left, area.right);
        scene.line([(x, area.top), (x, area.bottom)], 1.0, GRID);
        scene.line([(x, area.bottom), (x, area.bottom + 4.0)], 1.0, MUTED);
    }
    scene.line([(area.left, area.bottom), (area.right, area.bottom)], 1.0, MUTED);
    tick_labels(scene, area, scale, area.bottom + 16.0);
    scene.height = area.bottom + 24.0;
    level_label(scene, area, &axis.label);
}

pub fn tick_labels(scene: &mut Scene, area: Rect, scale: &Scale, y: f64) {
    let place = |value| scale.place(value, area.left, area.right);
    label_row(scene, scale.ticks.iter().map(|tick| (place(tick.value), tick.label.as_str())), y);
}

/// Writes labels centred on their places, from left to right, but none that would touch the last.
pub fn label_row<'a>(scene: &mut Scene, labels: impl Iterator<Item = (f64, &'a str)>, y: f64) {
    let mut free = 0.0;
    for (x, label) in labels {
        let label = NOTE.fit(label, scene.width / 3.0);
        let half = NOTE.width(&label) / 2.0;
        let x = x.min(scene.width - 2.0 - half);
        if x - half >= free {
            scene.text(&label, (x, y), Anchor::Middle, NOTE);
            free = x + half + 6.0;
        }
    }
}

/// Names the level axis, below all that is there.
pub fn level_label(scene: &mut Scene, area: Rect, label: &str) {
    for line in LABEL.wrap(label, area.width(), 2) {
        scene.text(&line, (area.centre().0, scene.height + 13.0), Anchor::Middle, LABEL);
        scene.height += 18.0;
    }
}

pub fn note(scene: &mut Scene, text: &str) {
    scene.height += 6.0;
    scene.paragraph(text, NOTE);
}

pub fn note_no_data(scene: &mut Scene) {
    note(scene, "No data.");
}

pub fn note_limit(scene: &mut Scene, shown: usize, all: usize, items: &str) {
    if shown < all {
        note(scene, &format!("Shows the first {shown} of {all} {items}."));
    }
}

pub fn note_left_out(scene: &mut Scene, count: usize) {
    match count {
        0 => {}
        1 => note(scene, "1 value has no place on the scale and is left out."),
        _ => note(scene, &format!("{count} values have no place on the scale and are left out.")),
    }
}
