//! Grouped bars and histograms.

use super::frame::{self, Frame, Rule};
use super::legend;
use crate::axis::Axis;
use crate::palette::{self, INK, MUTED};
use crate::scene::{Anchor, Rect, Scene};
use crate::text::NOTE;

const MOST_GROUPS: usize = 16;

/// One bar of [`Bars`].
#[derive(Clone, Copy, Debug)]
pub struct Bar {
    value: f64,
    error: Option<(f64, f64)>,
}

impl Bar {
    /// A bar from zero to `value`.
    pub fn new(value: f64) -> Self {
        Self { value, error: None }
    }

    /// Adds an error bar from `low` to `high`. An infinite end runs to the chart's edge.
    #[must_use]
    pub fn error(mut self, low: f64, high: f64) -> Self {
        self.error = (!low.is_nan() && !high.is_nan()).then_some((low, high));
        self
    }
}

/// The bars of one colour in [`Chart::bars`](crate::Chart::bars).
#[derive(Clone, Debug)]
pub struct Bars {
    name: String,
    bars: Vec<Bar>,
}

impl Bars {
    /// One bar for each category, in their order. An empty name keeps the group out of the legend.
    pub fn new(name: impl Into<String>, bars: impl IntoIterator<Item = Bar>) -> Self {
        Self { name: name.into(), bars: bars.into_iter().collect() }
    }
}

#[derive(Clone, Debug)]
pub struct BarPlot {
    pub x_label: String,
    pub categories: Vec<String>,
    pub y: Axis,
    pub groups: Vec<Bars>,
}

impl BarPlot {
    pub fn draw(&self, scene: &mut Scene, rules: &[Rule]) {
        let groups = &self.groups[..self.groups.len().min(MOST_GROUPS)];
        let given: usize = groups.iter().map(|group| group.bars.len()).sum();
        let bars = || groups.iter().flat_map(|group| self.drawable(group)).map(|(_, bar)| bar);
        if bars().next().is_some() {
            let names: Vec<_> = groups.iter().map(|group| group.name.as_str()).collect();
            legend::draw(scene, &names, 12.0, |scene, index, at| {
                scene.rect(Rect::around(at, 12.0, 12.0), palette::fill(index))
            });
            let heights = bars().flat_map(|bar| {
                let (low, high) = bar.error.unwrap_or((bar.value, bar.value));
                // Zero has no place on a log axis. There, half its value gives the shortest bar a length.
                [bar.value, low, high, if self.y.holds(0.0) { 0.0 } else { bar.value / 2.0 }]
            });
            let frame = Frame::draw(scene, &self.y, heights, rules);
            self.draw_bars(scene, groups, &frame);
            frame.draw_rules(scene, &self.y, rules);
            self.draw_categories(scene, frame.area);
            frame::level_label(scene, frame.area, &self.x_label);
        } else {
            frame::note_no_data(scene);
        }
        frame::note_left_out(scene, given - bars().count());
        frame::note_limit(scene, groups.len(), self.groups.len(), "groups");
    }

    /// The bars that have a category and a place on the axis, each with its category's index.
    fn drawable<'a>(&'a self, group: &'a Bars) -> impl Iterator<Item = (usize, &'a Bar)> {
        (0..self.categories.len()).zip(&group.bars).filter(|(_, bar)| self.y.holds(bar.value))
    }

    fn draw_bars(&self, scene: &mut Scene, groups: &[Bars], frame: &Frame) {
        let (area, base, count) = (frame.area, frame.y(0.0), groups.len() as f64);
        let slot = area.width() / self.categories.len() as f64;
        let width = (slot * if groups.len() == 1 { 0.86 } else { 0.78 } / count).min(72.0);
        for (index, group) in groups.iter().enumerate() {
            for (category, bar) in self.drawable(group) {
                let x =
                    area.left + slot * (category as f64 + 0.5) + width * (index as f64 + 0.5 - count / 2.0);
                let y = frame.y(bar.value);
                let rect = Rect::around((x, y.midpoint(base)), width.max(0.5), (y - base).abs());
                scene.rect(rect, palette::fill(index));
                if let Some((low, high)) = bar.error {
                    scene.error_bar((x, frame.y(low)), (x, frame.y(high)), (width / 4.0).min(4.0), INK);
                }
            }
        }
        scene.line([(area.left, base), (area.right, base)], 1.0, MUTED);
    }

    /// Labels lie level where they fit. Otherwise numbers are thinned out and names turned upright.
    fn draw_categories(&self, scene: &mut Scene, area: Rect) {
        let slot = area.width() / self.categories.len() as f64;
        let numbers: Option<Vec<f64>> =
            self.categories.iter().map(|name| name.replace('−', "-").parse().ok()).collect();
        let names: Vec<String> = match numbers {
            Some(_) => self.categories.iter().map(|name| name.replace('-', "−")).collect(),
            None => self.categories.clone(),
        };
        let labels =
            (names.iter().enumerate()).map(|(index, name)| (area.left + slot * (index as f64 + 0.5), name));
        let widest = NOTE.widest(&names);
        let fits = widest + 6.0 <= slot;
        if fits || numbers.is_some() && widest < 80.0 {
            let stride = if fits { 1 } else { round_stride((widest + 14.0) / slot) };
            let zero = numbers.and_then(|numbers| numbers.iter().position(|&number| number == 0.0));
            for (x, name) in labels.skip(zero.unwrap_or(0) % stride).step_by(stride) {
                if x + NOTE.width(name) / 2.0 < scene.width {
                    scene.line([(x, area.bottom), (x, area.bottom + 4.0)], 1.0, MUTED);
                    scene.text(name, (x, area.bottom + 16.0), Anchor::Middle, NOTE);
                }
            }
            scene.height += 24.0;
        } else {
            let length = widest.min(220.0);
            for (x, name) in labels.step_by(round_stride(14.0 / slot)) {
                scene.upward_text(&NOTE.fit(name, length), (x, area.bottom + 8.0), Anchor::End, NOTE);
            }
            scene.height += length + 10.0;
        }
    }
}

/// The least of 1, 2, 5, 10, 20, … that is at least `least`.
fn round_stride(least: f64) -> usize {
    (0..9)
        .flat_map(|power| [1, 2, 5].map(|digit| digit * 10_usize.pow(power)))
        .find(|&stride| stride as f64 >= least)
        .unwrap_or(usize::MAX)
}
