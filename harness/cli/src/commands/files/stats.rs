use flankbench_stats::{PairCounts, Trinomial};

use crate::{Context, Exit, Result, Scores, grid::list};

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("counts").required(true))]
pub struct Stats {
    /// How many pairs gave 0, ½, 1, 1½ and 2 points
    #[arg(long, value_name = "A,B,C,D,E", value_parser = pairs, group = "counts")]
    pairs: Option<PairCounts>,
    /// The results of games that were not played in pairs
    #[arg(long, value_name = "WINS,DRAWS,LOSSES", value_parser = games, group = "counts")]
    games: Option<Trinomial>,
    /// The lower hypothesis of the likelihood ratios
    #[arg(long, value_name = "X", allow_hyphen_values = true, requires = "elo1")]
    elo0: Option<f64>,
    /// The higher hypothesis
    #[arg(long, value_name = "Y", allow_hyphen_values = true, requires = "elo0")]
    elo1: Option<f64>,
}

fn counts<const N: usize>(text: &str) -> Option<[u64; N]> {
    let cells = text.trim_matches(['[', ']', ' ']).split([',', ';', ' ']).filter(|cell| !cell.is_empty());
    let counts: Option<Vec<u64>> = cells.map(|cell| cell.parse().ok()).collect();
    counts?.try_into().ok()
}

fn pairs(text: &str) -> std::result::Result<PairCounts, &'static str> {
    counts(text).map(PairCounts).ok_or("write five counts from 0 to 10¹², worst first, as in 5,0,20,0,9")
}

fn games(text: &str) -> std::result::Result<Trinomial, &'static str> {
    let [wins, draws, losses] =
        counts(text).ok_or("write the wins, draws and losses, each from 0 to 10¹², as in 52,3,45")?;
    Ok(Trinomial { wins, draws, losses })
}

impl Stats {
    pub fn run(self, context: &Context) -> Result<Exit> {
        let scores = self.games.map_or(Scores::Pairs(self.pairs.unwrap_or_default()), Scores::Games);
        let answer = crate::stats(scores, self.elo0.zip(self.elo1))?;
        context.answer(&answer, || {
            let statistics = answer.statistics;
            let facts = [
                ("Pairs", answer.pairs.map(|pairs| pairs.to_string())),
                ("Games", self.games.map(|games| games.games().to_string())),
                ("Logistic Elo, 95%", Some(statistics.estimate.to_string())),
                ("Normalized Elo", statistics.normalized_elo.map(|elo| format!("{elo:+.1}"))),
                ("Chance of being stronger", statistics.los.map(|los| format!("{:.1}%", 100.0 * los))),
                ("LLR in logistic Elo", answer.llr_logistic.map(|llr| format!("{llr:+.3}"))),
                ("LLR in normalized Elo", answer.llr_normalized.map(|llr| format!("{llr:+.3}"))),
            ];
            list(facts.into_iter().filter_map(|(name, value)| Some((name, value?))))
        })?;
        Ok(Exit::Done)
    }
}
