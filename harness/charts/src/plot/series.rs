//! The data of a line chart.

/// A point of a [`Series`].
///
/// ```
/// # use flankbench_charts::Point;
/// let depth_three = Point::new(2.5e-5, 410.0).error(385.0, 435.0).label("d3");
/// let plain = Point::from((1.0, 2.0));
/// ```
#[derive(Clone, Debug)]
pub struct Point {
    pub(super) x: f64,
    pub(super) y: f64,
    pub(super) error: Option<(f64, f64)>,
    pub(super) label: String,
    pub(super) hollow: bool,
}

impl Point {
    /// A point without an error bar or a label.
    pub fn new(x: f64, y: f64) -> Self {
        Self { x, y, error: None, label: String::new(), hollow: false }
    }

    /// Adds an upright error bar from `low` to `high`. An infinite end is an arrow to the chart's edge.
    #[must_use]
    pub fn error(mut self, low: f64, high: f64) -> Self {
        self.error = (!low.is_nan() && !high.is_nan()).then_some((low, high));
        self
    }

    /// Draws only the outline of its marker.
    #[must_use]
    pub fn hollow(mut self) -> Self {
        self.hollow = true;
        self
    }

    /// Adds a short label, which is shown if there is room for it beside the point.
    #[must_use]
    pub fn label(mut self, label: impl Into<String>) -> Self {
        self.label = label.into();
        self
    }
}

impl From<(f64, f64)> for Point {
    fn from((x, y): (f64, f64)) -> Self {
        Self::new(x, y)
    }
}

/// One line of [`Chart::lines`](crate::Chart::lines). Its points have markers when they are few.
#[derive(Clone, Debug)]
pub struct Series {
    pub(super) name: String,
    pub(super) points: Vec<Point>,
    pub(super) stroke: Stroke,
    pub(super) colour: Option<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Stroke {
    Solid,
    Dashed,
    None,
}

impl Series {
    /// A solid line through `points`, in their order. An empty name keeps it out of the legend.
    pub fn new(name: impl Into<String>, points: impl IntoIterator<Item = Point>) -> Self {
        Self { name: name.into(), points: points.into_iter().collect(), stroke: Stroke::Solid, colour: None }
    }

    /// Makes the line dashed.
    #[must_use]
    pub fn dashed(mut self) -> Self {
        self.stroke = Stroke::Dashed;
        self
    }

    /// Draws the points without a line.
    #[must_use]
    pub fn scattered(mut self) -> Self {
        self.stroke = Stroke::None;
        self
    }

    /// Takes colour number `index` of the palette's eight, so that related series can share one.
    /// By default each series takes the next. Markers differ either way.
    #[must_use]
    pub fn colour(mut self, index: usize) -> Self {
        self.colour = Some(index);
        self
    }
}
