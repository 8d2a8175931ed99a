//! Series of points joined by lines.

use plotters::style::RGBColor;

use super::frame::{self, Frame, Rule};
use super::legend;
use super::point_labels::PointLabels;
use super::series::{Point, Series, Stroke};
use crate::axis::Axis;
use crate::palette;
use crate::scene::{Scene, Xy};

const MOST_SERIES: usize = 40;

/// With more points than this, markers would hide the line.
const MOST_MARKERS: usize = 40;

#[derive(Clone, Debug)]
pub struct LinePlot {
    pub x: Axis,
    pub y: Axis,
    pub series: Vec<Series>,
}

impl LinePlot {
    pub fn draw(&self, scene: &mut Scene, rules: &[Rule]) {
        let shown = &self.series[..self.series.len().min(MOST_SERIES)];
        let all = || shown.iter().flat_map(|series| &series.points);
        let points = || all().filter(|point| self.holds(point));
        if points().next().is_some() {
            let names: Vec<_> = shown.iter().map(|series| series.name.as_str()).collect();
            legend::draw(scene, &names, 30.0, |scene, index, at| {
                Pen::new(&shown[index], index).key(scene, at)
            });
            let heights = points().flat_map(|point| {
                let (low, high) = point.error.unwrap_or((point.y, point.y));
                [point.y, low, high]
            });
            let frame = Frame::draw(scene, &self.y, heights, rules);
            let scale = self.x.scale(points().map(|point| point.x), frame::tick_count(frame.area), 0.04);
            frame::level_axis(scene, frame.area, &self.x, &scale);
            frame.draw_rules(scene, &self.y, rules);
            self.draw_series(scene, shown, &frame, |x| scale.place(x, frame.area.left, frame.area.right));
        } else {
            frame::note_no_data(scene);
        }
        frame::note_left_out(scene, all().count() - points().count());
        frame::note_limit(scene, shown.len(), self.series.len(), "series");
    }

    fn holds(&self, point: &Point) -> bool {
        self.x.holds(point.x) && self.y.holds(point.y)
    }

    fn draw_series(&self, scene: &mut Scene, shown: &[Series], frame: &Frame, x: impl Fn(f64) -> f64) {
        let mut labels = PointLabels::new(frame.area);
        for (index, series) in shown.iter().enumerate() {
            let pen = Pen::new(series, index);
            // The line breaks at a point that cannot be drawn, rather than pass it off as measured.
            for run in series.points.split(|point| !self.holds(point)) {
                let path: Vec<Xy> = run.iter().map(|point| (x(point.x), frame.y(point.y))).collect();
                pen.line(scene, &path);
                if pen.stroke != Stroke::None {
                    labels.avoid(&path);
                }
                for (point, &at) in run.iter().zip(&path) {
                    if let Some((low, high)) = point.error {
                        let ends = [low, high].map(|end| (at.0, frame.y(end)));
                        scene.error_bar(ends[0], ends[1], if pen.marked { 3.0 } else { 0.0 }, pen.colour);
                        labels.avoid(&ends);
                        for (end, (x, y)) in
                            [low, high].into_iter().zip(ends).filter(|(end, _)| end.is_infinite())
                        {
                            let neck = y + 7.0 * end.signum();
                            scene.polygon([(x - 4.5, neck), (x, y), (x + 4.5, neck)], pen.colour);
                        }
                    }
                    if point.hollow {
                        pen.hollow_marker(scene, at);
                    } else if pen.marked || run.len() == 1 {
                        pen.marker(scene, at);
                    }
                    labels.add(at, &point.label);
                }
            }
        }
        labels.draw(scene);
    }
}

/// How one series looks.
struct Pen {
    colour: RGBColor,
    stroke: Stroke,
    shape: usize,
    marked: bool,
}

impl Pen {
    fn new(series: &Series, index: usize) -> Self {
        let count = series.points.len();
        Self {
            colour: palette::series(series.colour.unwrap_or(index)),
            stroke: if count == 1 { Stroke::None } else { series.stroke },
            shape: index,
            marked: count <= MOST_MARKERS
                || series.stroke == Stroke::None
                || series.points.iter().any(|point| point.hollow),
        }
    }

    fn key(&self, scene: &mut Scene, (x, y): Xy) {
        self.line(scene, &[(x - 15.0, y), (x + 15.0, y)]);
        if self.marked {
            self.marker(scene, (x, y));
        }
    }

    fn line(&self, scene: &mut Scene, path: &[Xy]) {
        match self.stroke {
            _ if path.len() < 2 => {}
            Stroke::Solid => scene.line(path, 1.75, self.colour),
            Stroke::Dashed => scene.dashed_line(path, 1.75, self.colour),
            Stroke::None => {}
        }
    }

    fn marker(&self, scene: &mut Scene, at: Xy) {
        self.shape(scene, at, 1.0, self.colour);
    }

    fn hollow_marker(&self, scene: &mut Scene, at: Xy) {
        self.shape(scene, at, 1.15, self.colour);
        self.shape(scene, at, 0.75, palette::PAPER);
    }

    /// Five shapes and eight colours tell forty series apart, and five of them even in grey.
    fn shape(&self, scene: &mut Scene, (x, y): Xy, size: f64, colour: RGBColor) {
        let corners: &[Xy] = match self.shape % 5 {
            0 => return scene.disc((x, y), 3.75 * size, colour),
            1 => &[(-3.25, -3.25), (3.25, -3.25), (3.25, 3.25), (-3.25, 3.25)],
            2 => &[(0.0, -5.0), (4.5, 3.0), (-4.5, 3.0)],
            3 => &[(0.0, -4.75), (4.75, 0.0), (0.0, 4.75), (-4.75, 0.0)],
            _ => &[(0.0, 5.0), (4.5, -3.0), (-4.5, -3.0)],
        };
        let corners: Vec<Xy> = corners.iter().map(|(dx, dy)| (x + size * dx, y + size * dy)).collect();
        scene.polygon(corners, colour);
    }
}
