//! Finds room for the labels of points.

use crate::scene::{Anchor, Rect, Scene, Xy, between, distance};
use crate::text::SMALL;

/// Each label is tested against all that is drawn, and more than this could not be read anyway.
const MOST_LABELS: usize = 200;

/// The sides of a point to try, best first. Most curves rise, which leaves the first two free.
const SIDES: [Xy; 8] =
    [(-1.0, -1.0), (1.0, 1.0), (0.0, -1.0), (1.0, 0.0), (-1.0, 0.0), (0.0, 1.0), (1.0, -1.0), (-1.0, 1.0)];

pub struct PointLabels<'a> {
    area: Rect,
    /// Markers and the labels placed so far.
    taken: Vec<Rect>,
    stretches: Vec<(Xy, Xy)>,
    labels: Vec<(Xy, &'a str)>,
}

impl<'a> PointLabels<'a> {
    pub fn new(area: Rect) -> Self {
        Self { area, taken: Vec::new(), stretches: Vec::new(), labels: Vec::new() }
    }

    pub fn avoid(&mut self, path: &[Xy]) {
        self.stretches.extend(path.windows(2).map(|ends| (ends[0], ends[1])));
    }

    pub fn add(&mut self, point: Xy, label: &'a str) {
        self.taken.push(Rect::around(point, 8.0, 8.0));
        if !label.is_empty() && self.labels.len() < MOST_LABELS {
            self.labels.push((point, label));
        }
    }

    /// Draws each label on the first side of its point where it covers nothing.
    pub fn draw(mut self, scene: &mut Scene) {
        for &((x, y), label) in &self.labels {
            let label = SMALL.fit(label, 120.0);
            let (width, height) = (SMALL.width(&label) + 2.0, SMALL.size + 2.0);
            let beside = |(dx, dy): Xy| {
                let gap = if dx != 0.0 && dy != 0.0 { 4.5 } else { 6.0 };
                Rect::around((x + dx * (width / 2.0 + gap), y + dy * (height / 2.0 + gap)), width, height)
            };
            if let Some(place) = SIDES.into_iter().map(beside).find(|&place| self.is_free(place)) {
                let (x, y) = place.centre();
                scene.text(&label, (x, y + 1.0), Anchor::Middle, SMALL);
                self.taken.push(place);
            }
        }
    }

    fn is_free(&self, place: Rect) -> bool {
        self.area.contains(place)
            && !self.taken.iter().any(|taken| taken.overlaps(place))
            && !self.stretches.iter().any(|&(from, to)| crosses(from, to, place))
    }
}

fn crosses(from: Xy, to: Xy, place: Rect) -> bool {
    let bounds =
        Rect::around(between(from, to, 0.5), (to.0 - from.0).abs() + 1.0, (to.1 - from.1).abs() + 1.0);
    bounds.overlaps(place) && {
        let steps = distance(from, to).ceil().max(1.0);
        (0..=steps as u32)
            .any(|step| Rect::around(between(from, to, f64::from(step) / steps), 1.0, 1.0).overlaps(place))
    }
}
