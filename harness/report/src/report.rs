use std::path::Path;

use flankbench_charts::{Chart, Page};
use flankbench_job::Result;
use flankbench_text::write_atomically;

pub(crate) const PAGE: &str = "report.html";

/// A page, and the charts on it, each of which is also a file of its own.
#[derive(Clone, Debug)]
pub struct Report {
    page: Page,
    charts: Vec<(String, Chart)>,
}

impl Report {
    /// A report with nothing but its title.
    pub fn new(title: &str) -> Self {
        Self { page: Page::new(title), charts: Vec::new() }
    }

    /// The page, to add to it.
    pub fn page(&mut self) -> &mut Page {
        &mut self.page
    }

    /// Adds a chart to the page. `name` is the stem of its file.
    pub fn chart(&mut self, name: &str, chart: Chart) -> &mut Self {
        self.page.chart(&chart);
        self.charts.push((name.to_owned(), chart));
        self
    }

    /// Adds a chart that is only a file.
    pub(crate) fn file(&mut self, name: &str, chart: Chart) {
        self.charts.push((name.to_owned(), chart));
    }

    /// The page as HTML.
    #[doc(hidden)]
    pub fn html(&self) -> String {
        self.page.html()
    }

    /// Adds warnings to the page.
    pub fn warnings(&mut self, warnings: &[String]) -> &mut Self {
        warnings.iter().for_each(|warning| _ = self.page.warning(warning));
        self
    }

    /// The charts with their names.
    pub fn charts(&self) -> &[(String, Chart)] {
        &self.charts
    }

    /// Writes `report.html` and each chart as SVG, in a folder that exists. A chart is also written as PNG if
    /// that is asked, or if the folder has its PNG from before, which would else be out of date.
    pub fn write(&self, folder: &Path, png: bool) -> Result<()> {
        self.write_charts(folder, png)?;
        Ok(write_atomically(folder.join(PAGE), self.html())?)
    }

    /// The same without the page.
    #[doc(hidden)]
    pub fn write_charts(&self, folder: &Path, png: bool) -> Result<()> {
        for (name, chart) in &self.charts {
            write_atomically(folder.join(format!("{name}.svg")), chart.svg())?;
            let picture = folder.join(format!("{name}.png"));
            if png || picture.exists() {
                write_atomically(picture, chart.png())?;
            }
        }
        Ok(())
    }
}
