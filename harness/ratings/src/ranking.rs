//! Ratings with names, and with words for whatever has no number.

use flankbench_job::{Error, Result};
use flankbench_stats::{
    EXACT_ERRORS_LIMIT, Estimate, OpeningResult, Pairing, Ratings, Standing, rate, rate_by_opening,
};
use flankbench_text::{csv_cell, did_you_mean, printable};
use serde::Serialize;

const MOST_LISTED: usize = 8;
const MOST_ANCHOR_ELO: f64 = 100_000.0;

/// Players, group by group and best first.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Ranking {
    /// The rows.
    pub ratings: Vec<RatedPlayer>,
    /// The player whose rating is fixed; without one, the mean of each group is 0.
    pub anchor: Option<String>,
    /// The anchor's rating.
    pub anchor_elo: f64,
    /// How many groups there are that never met each other.
    pub groups: usize,
    #[serde(skip)]
    approximate_errors: bool,
}

/// One row of a [`Ranking`].
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct RatedPlayer {
    /// The name.
    pub player: String,
    /// The logistic Elo with its error, or a bound.
    #[serde(flatten)]
    pub estimate: Estimate,
    /// The games played.
    pub games: u64,
    /// The group, from 0. Ratings compare only within one.
    pub group: usize,
    /// Why there is a rating, a bound or nothing.
    pub standing: Standing,
}

impl RatedPlayer {
    /// Whether it has a rank. An upper bound, or no figure, says nothing in a player's favour.
    pub fn is_ranked(&self) -> bool {
        self.estimate.lower.is_some()
    }
}

impl Ranking {
    /// Rates the players of `pairings`, who are indices into `names`.
    pub fn new(names: &[String], pairings: &[Pairing], anchor: Option<&str>) -> Result<Self> {
        let anchor = anchor.map(|anchor| find_anchor(anchor, names)).transpose()?;
        Ok(Self::of(rate(names.len(), pairings, anchor).map_err(Error::bad_input)?, names, anchor))
    }

    /// The same with errors that rest on openings; see [`rate_by_opening`].
    pub fn by_opening(
        names: &[String],
        pairings: &[Pairing],
        by_opening: impl Fn(usize) -> Vec<OpeningResult>,
        anchor: Option<&str>,
    ) -> Result<Self> {
        let anchor = anchor.map(|anchor| find_anchor(anchor, names)).transpose()?;
        let rated = rate_by_opening(names.len(), pairings, by_opening, anchor).map_err(Error::bad_input)?;
        Ok(Self::of(rated, names, anchor))
    }

    fn of(rated: Ratings, names: &[String], anchor: Option<usize>) -> Self {
        let row = |&at: &usize| {
            let rating = rated.players[at];
            RatedPlayer {
                player: names[at].clone(),
                estimate: rating.estimate,
                games: rating.games,
                group: rating.group,
                standing: rating.standing,
            }
        };
        Self {
            ratings: rated.ranking.iter().map(row).collect(),
            anchor: anchor.map(|at| names[at].clone()),
            anchor_elo: 0.0,
            groups: rated.groups,
            approximate_errors: rated.approximate_errors,
        }
    }

    /// The same with the anchor, if there is one, at `elo`. Only the anchor's group moves.
    #[must_use]
    #[doc(hidden)]
    pub fn with_anchor_elo(mut self, elo: Option<f64>) -> Self {
        if let Some(elo) = elo.filter(|_| self.anchor.is_some()) {
            for RatedPlayer { estimate, .. } in self.ratings.iter_mut().filter(|row| row.group == 0) {
                let figures = [&mut estimate.elo, &mut estimate.lower, &mut estimate.upper];
                figures.into_iter().flatten().for_each(|figure| *figure += elo);
            }
            self.anchor_elo = elo;
        }
        self
    }

    /// The rows of each group.
    pub fn by_group(&self) -> impl Iterator<Item = &[RatedPlayer]> {
        self.ratings.chunk_by(|a, b| a.group == b.group)
    }

    /// What the ratings of a group are measured from, as a heading.
    pub fn scale(&self, group: usize) -> String {
        match self.anchor.as_deref().filter(|_| group == 0) {
            Some(anchor) if self.anchor_elo != 0.0 => {
                format!("Logistic Elo with {anchor} at {}", self.anchor_elo)
            }
            anchor => format!("Logistic Elo above {}", anchor.unwrap_or("the mean")),
        }
    }

    /// Plain explanations of groups and bounds.
    #[doc(hidden)]
    pub fn remarks(&self) -> Vec<String> {
        let mut remarks = Vec::new();
        if self.groups > 1 && self.ratings.iter().any(|row| row.games > 0) {
            remarks.push(format!("The players fall into {} groups that never met. Each is rated apart, and ratings compare only within a group.", self.groups));
        }
        for (standing, why) in [
            (Standing::Unbeaten, "Won every game, so there is only a lower bound"),
            (Standing::NeverScored, "Lost every game, so there is only an upper bound"),
            (
                Standing::Above,
                "Linked to the rated players only by sweeps of them, so there is only a lower bound",
            ),
            (
                Standing::Below,
                "Linked to the rated players only by their sweeps, so there is only an upper bound",
            ),
            (
                Standing::Unlinked,
                "No chain of results links them to the rated players, so there is no figure",
            ),
        ] {
            let names: Vec<_> =
                self.ratings.iter().filter(|row| row.standing == standing).map(|row| &row.player).collect();
            if !names.is_empty() {
                remarks.push(format!("{why}: {}.", list(&names)));
            }
        }
        if self.approximate_errors {
            remarks.push(format!(
                "Among more than {EXACT_ERRORS_LIMIT} players, the errors are estimated by sampling."
            ));
        }
        remarks
    }

    /// The text of `ratings.csv`. A figure with no finite value is left empty.
    pub fn to_csv(&self) -> String {
        let row = |row: &RatedPlayer| {
            // Adding zero turns a rounded -0.00 into 0.00.
            let cell = |figure: Option<f64>| {
                figure.map(|elo| format!("{:.2}", (elo * 100.0).round() / 100.0 + 0.0)).unwrap_or_default()
            };
            let Estimate { elo, elo_95, lower, upper, .. } = row.estimate;
            let [elo, elo_95, lower, upper] = [elo, elo_95, lower, upper].map(cell);
            format!("{},{elo},{elo_95},{},{lower},{upper},{}\n", csv_cell(&row.player), row.games, row.group)
        };
        "player,elo,elo_95,games,lower,upper,group\n".to_owned()
            + &self.ratings.iter().map(row).collect::<String>()
    }
}

/// The index of the anchor among the names.
pub fn find_anchor(anchor: &str, names: &[String]) -> Result<usize> {
    names.iter().position(|name| name == anchor).ok_or_else(|| {
        let near = did_you_mean(anchor, names.iter().map(String::as_str));
        let hint = near.map(|near| format!("did you mean `{}`? ", printable(near))).unwrap_or_default();
        let players = list(&names.iter().collect::<Vec<_>>());
        Error::bad_input(format!(
            "the anchor `{}` is not among the players; {hint}they are {players}",
            printable(anchor)
        ))
    })
}

/// An error unless the anchor can have this rating.
pub fn check_anchor_elo(anchor: Option<&str>, elo: Option<f64>) -> Result<()> {
    match elo {
        Some(_) if anchor.is_none() => {
            Err(Error::bad_input("the anchor has a rating, but no anchor is named"))
        }
        Some(elo) if !(-MOST_ANCHOR_ELO..=MOST_ANCHOR_ELO).contains(&elo) => Err(Error::bad_input(format!(
            "the anchor's rating must lie between -{MOST_ANCHOR_ELO} and {MOST_ANCHOR_ELO}, not {elo}"
        ))),
        _ => Ok(()),
    }
}

fn list(names: &[&String]) -> String {
    let shown: Vec<_> = names.iter().take(MOST_LISTED).map(|name| format!("`{}`", printable(name))).collect();
    match names.len() - shown.len() {
        0 => shown.join(", "),
        more => format!("{} and {more} more", shown.join(", ")),
    }
}
