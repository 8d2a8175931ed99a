use flankbench::Report;
use pyo3::prelude::*;

/// A chart, which draws itself in a notebook.
#[pyclass(frozen, module = "flankbench")]
pub struct Chart(pub flankbench::Chart);

/// Charts by name, in the order of their page.
pub type Charts = Vec<(String, Chart)>;

pub fn charts_of(report: &Report) -> Charts {
    report.charts().iter().map(|(name, chart)| (name.clone(), Chart(chart.clone()))).collect()
}

#[pymethods]
impl Chart {
    /// The text of an SVG file.
    fn svg(&self) -> String {
        self.0.svg()
    }

    /// The bytes of a PNG file.
    fn png(&self, py: Python) -> Vec<u8> {
        py.detach(|| self.0.png())
    }

    fn _repr_svg_(&self) -> String {
        self.svg()
    }
}
