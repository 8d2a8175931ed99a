use std::path::PathBuf;

use crate::{BenchOptions, Context, Error, Exit, Figure, Result, grid::grid};

#[derive(clap::Args)]
pub struct Bench {
    /// The figures to measure [default: all]
    #[arg(value_name = "NAME")]
    only: Vec<String>,
    /// How long to repeat each; its fastest lap counts
    #[arg(long, default_value_t = 1.0)]
    seconds: f64,
    /// Append the figures to this CSV file, and chart it in an SVG file beside it
    #[arg(long, value_name = "FILE")]
    history: Option<PathBuf>,
    /// What to call this run in the history, such as a revision
    #[arg(long, requires = "history", default_value = "")]
    label: String,
}

impl Bench {
    pub fn run(self, context: &Context) -> Result<Exit> {
        if context.globals.png && self.history.is_none() {
            return Err(Error::bad_input("bench draws a chart only of a history, so --png needs --history"));
        }
        let options = BenchOptions {
            rules: context.rules(),
            only: self.only,
            seconds: self.seconds,
            history: self.history,
            label: self.label,
        };
        let speeds = crate::bench(&options, context)?;
        context.answer(&speeds, || {
            let row = |figure: &Figure| {
                [
                    figure.name.into(),
                    format!("{:.3} M {}", figure.value / 1e6, figure.unit),
                    figure.threads.to_string(),
                ]
            };
            grid([&format!("With {}", speeds.simd), "Speed", "Threads"], 1, speeds.results.iter().map(row))
        })?;
        Ok(Exit::Done)
    }
}
