//! An Elo figure with its uncertainty.

use std::fmt;

use serde::Serialize;

/// A logistic Elo difference with its 95% interval, as far as the results determine them.
///
/// It prints as the most that can be said: `+12.3 ± 4.5`, `+0.0 (-95 to +95)`, `> +250`,
/// `< -250` or `unknown`. Width and alignment apply to the whole text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Estimate {
    /// The most likely difference; `None` after a sweep or without games.
    pub elo: Option<f64>,
    /// Half the width of the 95% interval; `None` where only `lower` and `upper` describe it.
    pub elo_95: Option<f64>,
    /// The lower end of the interval, or a 95% lower bound if there is no upper end.
    pub lower: Option<f64>,
    /// The upper end of the interval, or a 95% upper bound if there is no lower end.
    pub upper: Option<f64>,
}

impl Estimate {
    pub(crate) fn symmetric(elo: f64, elo_95: f64) -> Self {
        Self { elo: Some(elo), elo_95: Some(elo_95), lower: Some(elo - elo_95), upper: Some(elo + elo_95) }
    }
}

impl fmt::Display for Estimate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // Bounds round outwards, so that they stay true. Adding zero turns -0 into +0.
        let elo = self.elo.map(|elo| (elo * 10.0).round() / 10.0 + 0.0);
        let lower = self.lower.map(|lower| lower.floor() + 0.0);
        let upper = self.upper.map(|upper| upper.ceil() + 0.0);
        f.pad(&match (elo, self.elo_95, lower, upper) {
            (Some(elo), Some(error), ..) => format!("{elo:+.1} ± {error:.1}"),
            (Some(elo), _, Some(lower), Some(upper)) => {
                format!("{elo:+.1} ({lower:+} to {upper:+})")
            }
            (.., Some(lower), _) => format!("> {lower:+}"),
            (.., Some(upper)) => format!("< {upper:+}"),
            _ => "unknown".to_owned(),
        })
    }
}
