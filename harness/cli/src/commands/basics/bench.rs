use std::{path::PathBuf, time::Duration};

use flankbench_arena::{Error, Result};
use flankbench_speed::{Figure, History};
use flankbench_text::write_atomically;
use serde_json::json;

use crate::{
    Context, Exit,
    context::{note, warn},
    grid::grid,
};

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
        if !(0.0..=3600.0).contains(&self.seconds) {
            return Err(Error::bad_input(format!("--seconds must be from 0 to 3600, not {}", self.seconds)));
        }
        if context.globals.png && self.history.is_none() {
            return Err(Error::bad_input("bench draws a chart only of a history, so --png needs --history"));
        }
        let history = self.history.as_deref().map(History::open).transpose()?;
        warn(cfg!(debug_assertions).then_some("this is no release build, so the figures are too low"));
        let mut bench = flankbench_speed::Bench::new(context.rules());
        bench.only = self.only;
        bench.time = Duration::from_secs_f64(self.seconds);
        let figures = bench
            .measure(&context.registry, &context.workers, |name| context.stage(name, "figures", None)(0))?;

        let simd = context.workers.simd.name();
        context.answer(&json!({ "results": figures, "simd": simd }), || {
            let row = |figure: &Figure| {
                [
                    figure.name.into(),
                    format!("{:.3} M {}", figure.value / 1e6, figure.unit),
                    figure.threads.to_string(),
                ]
            };
            grid([&format!("With {simd}"), "Speed", "Threads"], 1, figures.iter().map(row))
        })?;
        if let Some((mut history, path)) = history.zip(self.history) {
            history.append(&self.label, &figures)?;
            let named = |extension| format!("{}.{extension}", path.display());
            write_atomically(named("svg"), history.chart().svg())?;
            if context.globals.png {
                write_atomically(named("png"), history.chart().png())?;
            }
            note(format!("the chart is {}", named("svg")));
        }
        Ok(Exit::Done)
    }
}
