//! Statistics from bare counts of results.

use flankbench_job::{Error, Result};
use flankbench_stats::{Model, PairCounts, PairStatistics, Sprt, Trinomial};
use serde::Serialize;

const LARGEST_COUNT: u64 = 1_000_000_000_000;

/// The results of a match, each count up to 10¹².
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Scores {
    /// Of pairs of games.
    Pairs(PairCounts),
    /// Of games that were not played in pairs.
    Games(Trinomial),
}

/// What follows from [`Scores`]. It serializes as the command's JSON.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct ScoreStatistics {
    /// The pairs, if the games were played so.
    pub pairs: Option<u64>,
    /// The games.
    pub games: u64,
    /// Elo, its interval and the chance of being stronger.
    #[serde(flatten)]
    pub statistics: PairStatistics,
    /// The log-likelihood ratio of the hypotheses, taken as logistic Elo.
    pub llr_logistic: Option<f64>,
    /// The same, taken as normalized Elo.
    pub llr_normalized: Option<f64>,
}

/// Works out Elo from counts, and the likelihood ratios of a lower and a higher hypothesis.
///
/// ```
/// use flankbench::{Scores, stats::PairCounts};
///
/// let found = flankbench::stats(Scores::Pairs(PairCounts([5, 0, 20, 0, 9])), Some((0.0, 10.0)))?;
/// assert_eq!(found.games, 68);
/// assert!(found.llr_logistic > Some(0.0));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn stats(scores: Scores, hypotheses: Option<(f64, f64)>) -> Result<ScoreStatistics> {
    let counts = match scores {
        Scores::Pairs(PairCounts(counts)) => counts.to_vec(),
        Scores::Games(Trinomial { wins, draws, losses }) => vec![wins, draws, losses],
    };
    if let Some(count) = counts.iter().find(|&&count| count > LARGEST_COUNT) {
        return Err(Error::bad_input(format!("a count must be from 0 to 10¹², not {count}")));
    }
    let llr = |model| -> Result<Option<f64>> {
        let Some((h0, h1)) = hypotheses else { return Ok(None) };
        let sprt = Sprt::new(model, h0, h1, Sprt::ERROR_RATE, Sprt::ERROR_RATE)?;
        Ok(match scores {
            Scores::Pairs(counts) => sprt.llr_of_counts(&counts, counts.pairs()),
            Scores::Games(games) => sprt.llr_of_games(games),
        })
    };
    let (pairs, games, statistics) = match scores {
        Scores::Pairs(counts) => {
            (Some(counts.pairs()), 2 * counts.pairs(), counts.statistics(counts.pairs()))
        }
        Scores::Games(games) => (None, games.games(), games.statistics()),
    };
    Ok(ScoreStatistics {
        pairs,
        games,
        statistics,
        llr_logistic: llr(Model::Logistic)?,
        // Logistic Elo has the wider range, so hypotheses that suit it alone are no error.
        llr_normalized: llr(Model::Normalized).unwrap_or(None),
    })
}
