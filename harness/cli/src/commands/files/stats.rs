use flankbench_arena::Result;
use flankbench_stats::{Model, PairCounts, PairStatistics, Sprt};
use serde::Serialize;

use crate::{Context, Exit, grid::list};

#[derive(clap::Args)]
pub struct Stats {
    /// How many pairs gave 0, ½, 1, 1½ and 2 points
    #[arg(long, value_name = "A,B,C,D,E", value_parser = counts)]
    pairs: PairCounts,
    /// The lower hypothesis of the likelihood ratios
    #[arg(long, value_name = "X", allow_hyphen_values = true, requires = "elo1")]
    elo0: Option<f64>,
    /// The higher hypothesis
    #[arg(long, value_name = "Y", allow_hyphen_values = true, requires = "elo0")]
    elo1: Option<f64>,
}

#[derive(Serialize)]
struct Answer {
    pairs: u64,
    #[serde(flatten)]
    statistics: PairStatistics,
    llr_logistic: Option<f64>,
    llr_normalized: Option<f64>,
}

fn counts(text: &str) -> std::result::Result<PairCounts, &'static str> {
    let cells = text.trim_matches(['[', ']', ' ']).split([',', ';', ' ']).filter(|cell| !cell.is_empty());
    let counts: Option<Vec<u64>> =
        cells.map(|cell| cell.parse().ok().filter(|&count| count <= 1_000_000_000_000)).collect();
    counts
        .and_then(|counts| counts.try_into().ok())
        .map(PairCounts)
        .ok_or("write five counts from 0 to 10¹², worst first, as in 5,0,20,0,9")
}

impl Stats {
    pub fn run(self, context: &Context) -> Result<Exit> {
        let (pairs, hypotheses) = (self.pairs.pairs(), self.elo0.zip(self.elo1));
        let llr = |model| {
            let sprt =
                hypotheses.map(|(h0, h1)| Sprt::new(model, h0, h1, Sprt::ERROR_RATE, Sprt::ERROR_RATE));
            sprt.transpose().map(|sprt| sprt?.llr_of_counts(&self.pairs, pairs))
        };
        let statistics = self.pairs.statistics(pairs);
        // Logistic Elo has the wider range, so hypotheses that suit it alone are no error.
        let (llr_logistic, llr_normalized) = (llr(Model::Logistic)?, llr(Model::Normalized).unwrap_or(None));
        context.answer(&Answer { pairs, statistics, llr_logistic, llr_normalized }, || {
            let facts = [
                ("Pairs", Some(pairs.to_string())),
                ("Logistic Elo, 95%", Some(statistics.estimate.to_string())),
                ("Normalized Elo", statistics.normalized_elo.map(|elo| format!("{elo:+.1}"))),
                ("Chance of being stronger", statistics.los.map(|los| format!("{:.1}%", 100.0 * los))),
                ("LLR in logistic Elo", llr_logistic.map(|llr| format!("{llr:+.3}"))),
                ("LLR in normalized Elo", llr_normalized.map(|llr| format!("{llr:+.3}"))),
            ];
            list(facts.into_iter().filter_map(|(name, value)| Some((name, value?))))
        })?;
        Ok(Exit::Done)
    }
}
