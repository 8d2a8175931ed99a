//! The drawing layer: plain data in; SVG, PNG and HTML out.
//!
//! - [`Chart`] draws intervals, cross tables, lines and bars.
//! - [`Diagram`] draws a board.
//! - [`Page`] gathers text, tables, charts and [`Game`]s in one HTML file that works offline.
//!
//! The same data gives the same bytes. No system font or library is needed, and any text that a
//! caller passes stays text. This crate knows no rules and depends on no other flankbench crate.
//!
//! A chart is first laid out as a list of shapes, with every label measured, and plotters then
//! draws that list as SVG or as a bitmap, so the two formats agree.
//!
//! ```
//! use flankbench_charts::{Axis, Chart, Interval, Page};
//!
//! let rows = [
//!     Interval::at_least("mcts", 520.0),
//!     Interval::new("greedy", 110.0).error(85.0, 135.0),
//!     Interval::new("random", 0.0),
//! ];
//! let chart = Chart::intervals("Ratings", Axis::linear("Elo"), rows).subtitle("95% intervals");
//! assert!(chart.svg().starts_with("<svg"));
//!
//! let mut page = Page::new("A tournament");
//! page.heading("Ranking").chart(&chart);
//! assert!(page.html().contains("greedy"));
//! ```

mod axis;
mod board;
mod chart;
mod diagram;
mod page;
mod palette;
mod plot;
mod raster;
mod scene;
mod svg;
mod text;

pub use axis::Axis;
pub use board::BoardError;
pub use chart::Chart;
pub use diagram::Diagram;
pub use page::{Colour, Game, Link, Move, Page, Table};
#[doc(hidden)]
pub use page::{live, stopped};
pub use plot::{Bar, Bars, Interval, Point, Series};
