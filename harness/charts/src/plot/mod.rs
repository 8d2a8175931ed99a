//! The layout of each kind of chart.

mod bars;
mod cross_table;
mod frame;
mod intervals;
mod legend;
mod lines;
mod point_labels;
mod series;

pub use bars::{Bar, BarPlot, Bars};
pub use cross_table::CrossTable;
pub use frame::Rule;
pub use intervals::{Interval, IntervalPlot};
pub use lines::LinePlot;
pub use series::{Point, Series};
