//! The one type for every kind of chart.

use crate::axis::Axis;
use crate::plot::{BarPlot, Bars, CrossTable, Interval, IntervalPlot, LinePlot, Rule, Series};
use crate::scene::Scene;
use crate::text::{NOTE, TITLE};
use crate::{raster, svg};

/// The width of a chart in pixels. Only a large cross table is wider.
const WIDTH: f64 = 760.0;

/// The width of the copy that a page shows on a phone.
const NARROW_WIDTH: f64 = 440.0;

/// A chart, ready to be drawn as SVG or PNG.
///
/// Drawing never fails. A value with no place on its axis (not finite, or not positive on a log
/// axis) is left out, as are items past a stated limit, and a note under the chart says so.
///
/// ```
/// use flankbench_charts::{Axis, Chart, Point, Series};
///
/// let path = Series::new("LLR", [(0.0, 0.0), (50.0, 1.2), (100.0, 3.0)].map(Point::from));
/// let chart = Chart::lines("SPRT", Axis::linear("Pairs"), Axis::linear("LLR"), [path])
///     .rule(2.94, "accept H1")
///     .rule(-2.94, "accept H0");
/// assert!(chart.svg().contains("accept H1"));
/// assert!(chart.png().starts_with(b"\x89PNG"));
/// ```
#[derive(Clone, Debug)]
pub struct Chart {
    title: String,
    subtitle: String,
    rules: Vec<Rule>,
    plot: Plot,
}

#[derive(Clone, Debug)]
enum Plot {
    Intervals(IntervalPlot),
    CrossTable(CrossTable),
    Lines(LinePlot),
    Bars(BarPlot),
}

impl Chart {
    /// One labelled row for each item, from the top down. It shows the first 200.
    pub fn intervals(title: impl Into<String>, axis: Axis, rows: impl IntoIterator<Item = Interval>) -> Self {
        let rows = rows.into_iter().collect();
        Self::new(title, Plot::Intervals(IntervalPlot { axis, rows }))
    }

    /// A cross table as a heat map. It shows the first 100 players.
    ///
    /// `score(row, column)` is the share of the points, from 0 to 1, that the player of the row
    /// took from the player of the column, or `None` if they did not meet.
    /// A cell without a score shows a dot.
    ///
    /// ```
    /// # use flankbench_charts::Chart;
    /// let scores = [[None, Some(0.62)], [Some(0.38), None]];
    /// let chart = Chart::heat_map("Scores", ["greedy", "random"], |row, column| scores[row][column]);
    /// assert!(chart.svg().contains("62"));
    /// ```
    pub fn heat_map(
        title: impl Into<String>,
        names: impl IntoIterator<Item = impl Into<String>>,
        score: impl FnMut(usize, usize) -> Option<f64>,
    ) -> Self {
        Self::new(title, Plot::CrossTable(CrossTable::new(strings(names), score)))
    }

    /// Series of points joined by lines. It shows the first 40 series.
    pub fn lines(
        title: impl Into<String>,
        x: Axis,
        y: Axis,
        series: impl IntoIterator<Item = Series>,
    ) -> Self {
        let series = series.into_iter().collect();
        Self::new(title, Plot::Lines(LinePlot { x, y, series }))
    }

    /// Upright bars: for each category, one bar of each group. It shows the first 16 groups.
    ///
    /// A histogram is one group with a category for each bin. Where the categories are all
    /// numbers, only as many are labelled as fit.
    ///
    /// ```
    /// # use flankbench_charts::{Axis, Bar, Bars, Chart};
    /// let games = Bars::new("games", [12.0, 40.0, 9.0].map(Bar::new));
    /// let chart = Chart::bars("Margins", "Discs", ["-2", "0", "2"], Axis::linear("Games"), [games]);
    /// assert!(chart.svg().contains("Discs"));
    /// ```
    pub fn bars(
        title: impl Into<String>,
        x_label: impl Into<String>,
        categories: impl IntoIterator<Item = impl Into<String>>,
        y: Axis,
        groups: impl IntoIterator<Item = Bars>,
    ) -> Self {
        let plot = BarPlot {
            x_label: x_label.into(),
            categories: strings(categories),
            y: y.including(0.0),
            groups: groups.into_iter().collect(),
        };
        Self::new(title, Plot::Bars(plot))
    }

    fn new(title: impl Into<String>, plot: Plot) -> Self {
        Self { title: title.into(), subtitle: String::new(), rules: Vec::new(), plot }
    }

    /// Sets the text under the title: what was measured, and what the error bars mean.
    #[must_use]
    pub fn subtitle(mut self, subtitle: impl Into<String>) -> Self {
        self.subtitle = subtitle.into();
        self
    }

    /// Adds a dashed line at `value`, with a label that may be empty. It is level on lines and
    /// bars and upright on intervals. A heat map has none.
    #[must_use]
    pub fn rule(mut self, value: f64, label: impl Into<String>) -> Self {
        self.rules.push(Rule { value, label: label.into() });
        self
    }

    /// The chart as a standalone SVG document, 760 pixels wide unless it is a large heat map.
    pub fn svg(&self) -> String {
        svg::render(&self.scene(WIDTH))
    }

    /// The chart as a PNG file, twice as wide and high as the SVG. Letters that DejaVu Sans lacks,
    /// such as CJK, appear as boxes.
    pub fn png(&self) -> Vec<u8> {
        raster::render(&self.scene(WIDTH))
    }

    /// The chart laid out for a phone, unless it cannot be made that narrow.
    pub(crate) fn narrow_svg(&self) -> Option<String> {
        let scene = self.scene(NARROW_WIDTH);
        (scene.width <= NARROW_WIDTH).then(|| svg::render(&scene))
    }

    fn scene(&self, width: f64) -> Scene {
        let mut scene = Scene::new(&self.title, width);
        scene.paragraph(&self.title, TITLE);
        scene.paragraph(&self.subtitle, NOTE);
        scene.height += 12.0;
        match &self.plot {
            Plot::Intervals(plot) => plot.draw(&mut scene, &self.rules),
            Plot::CrossTable(plot) => plot.draw(&mut scene),
            Plot::Lines(plot) => plot.draw(&mut scene, &self.rules),
            Plot::Bars(plot) => plot.draw(&mut scene, &self.rules),
        }
        scene
    }
}

fn strings(texts: impl IntoIterator<Item = impl Into<String>>) -> Vec<String> {
    texts.into_iter().map(Into::into).collect()
}
