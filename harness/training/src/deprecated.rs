//! Released names that the functions of the crate `flankbench` have replaced.

#![allow(deprecated, missing_docs)]

use flankbench_job::{Event, Executor, Result, Workers};
use flankbench_players::Registry;

use crate::Training;

const STEPS: [&str; 5] = ["self-play", "fit", "probes", "test", "rating"];

#[deprecated = "use `flankbench::Event`"]
#[doc(hidden)]
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Progress {
    pub generation: u32,
    pub step: &'static str,
    pub unit: &'static str,
    pub done: u64,
    pub total: u64,
}

#[doc(hidden)]
impl Training {
    #[deprecated = "use `flankbench::train`"]
    pub fn run(&mut self, workers: &Workers, mut progress: impl FnMut(Progress)) -> Result<()> {
        let executor = Executor::new(&Registry::built_in().with(flankbench_pattern::kind()), workers);
        let mut now =
            Progress { generation: self.generations().len() as u32, step: "", unit: "", done: 0, total: 0 };
        let most_pairs = crate::matches::TEST_LENGTH * self.recipe().pairs;
        let page = self.weights().with_file_name("report.html");
        self.run_on(&executor, &mut |event| match event {
            Event::Page(html) => _ = flankbench_text::write_atomically(&page, html),
            Event::Began(stage) => {
                let (generation, step) = stage.title.split_once(": ").unwrap_or_default();
                now.generation = generation.trim_start_matches("generation ").parse().unwrap_or_default();
                now.step = STEPS.into_iter().find(|&known| known == step).unwrap_or_default();
                now.unit = stage.unit;
                now.total = stage.total.unwrap_or(2 * most_pairs);
            }
            Event::Done(done) if ["test", "rating"].contains(&now.step) => {
                progress(Progress { unit: "pairs", done: done / 2, total: now.total / 2, ..now });
            }
            Event::Done(done) => progress(Progress { done, ..now }),
            _ => {}
        })
    }
}
