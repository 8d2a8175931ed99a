use std::time::{Duration, Instant};

use flankbench_board::{Form, Rules};
use flankbench_datasets::Format;
use flankbench_job::{Error, Result, Workers};
use flankbench_players::Registry;
use serde::Serialize;

use crate::work::{Lap, Work};

/// One measured speed.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Figure {
    /// What was done.
    pub name: &'static str,
    /// How fast.
    pub value: f64,
    /// What `value` counts.
    pub unit: &'static str,
    /// On how many threads.
    pub threads: usize,
}

/// What to measure, and for how long.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Bench {
    /// The rules of the games.
    pub rules: Rules,
    /// The names of the figures; all of them if there is none.
    pub only: Vec<String>,
    /// Each piece of work is repeated for this long, and its fastest lap counts.
    pub time: Duration,
}

/// A name, a unit, whether it takes all threads, and the work.
type Row = (&'static str, &'static str, bool, fn(&Work) -> Result<Lap>);

const ROWS: [Row; 12] = [
    ("perft", "leaves/s", false, |work| work.perft(Form::Lanes)),
    ("perft-threads", "leaves/s", true, |work| work.perft(Form::Lanes)),
    ("perft-single", "leaves/s", false, |work| work.perft(Form::Single)),
    ("random-games", "games/s", false, |work| work.random_games()),
    ("mcts", "playouts/s", false, |work| work.search("mcts:playouts=10000,batch=1")),
    ("mcts-lanes", "playouts/s", false, |work| work.search("mcts:playouts=40000,batch=16")),
    ("positional", "nodes/s", false, |work| work.search("positional:nodes=300000")),
    ("pattern", "nodes/s", false, |work| work.search("pattern:nodes=300000")),
    ("solver", "nodes/s", false, |work| work.endgames()),
    ("match", "games/s", true, |work| work.recorded_match()),
    ("selfplay-games", "games/s", true, |work| work.selfplay(Format::Games)),
    ("selfplay-npy", "positions/s", true, |work| work.selfplay(Format::Npy)),
];

impl Bench {
    /// Every figure, for a second each.
    pub fn new(rules: Rules) -> Self {
        Self { rules, only: Vec::new(), time: Duration::from_secs(1) }
    }

    /// Measures the figures, and tells `progress` of each before it begins.
    pub fn measure(
        &self,
        registry: &Registry,
        workers: &Workers,
        mut progress: impl FnMut(&str),
    ) -> Result<Vec<Figure>> {
        let names = ROWS.map(|(name, ..)| name);
        if let Some(unknown) = self.only.iter().find(|name| !names.contains(&name.as_str())) {
            return Err(Error::bad_input(format!(
                "unknown figure `{}`; choose from {}",
                flankbench_text::excerpt(unknown),
                names.join(", ")
            )));
        }
        let is_wanted = |name: &str| match &self.only[..] {
            [] => name != "pattern" || self.rules.variant.size() == 8,
            only => only.iter().any(|wanted| wanted == name),
        };
        let measure = |(name, unit, parallel, lap): Row| {
            progress(name);
            let mut work = Work { rules: self.rules, registry, workers: workers.clone() };
            work.workers.threads = if parallel { workers.threads } else { 1 };
            let began = Instant::now();
            let mut value = lap(&work)?.rate();
            while began.elapsed() < self.time {
                workers.check()?;
                value = value.max(lap(&work)?.rate());
            }
            Ok(Figure { name, value, unit, threads: work.workers.threads })
        };
        ROWS.into_iter().filter(|(name, ..)| is_wanted(name)).map(measure).collect()
    }
}
