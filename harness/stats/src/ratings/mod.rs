//! Bradley-Terry ratings of many players.

mod field;
mod fit;
mod graph;
mod laplacian;
mod pairing;
mod sandwich;

use std::fmt;

use serde::Serialize;

use crate::Estimate;
use field::Field;
pub use pairing::Pairing;

/// Errors are exact for up to this many connected players, and approximate for more.
pub const EXACT_ERRORS_LIMIT: usize = 1000;

/// The result of [`rate`].
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Ratings {
    /// Each player's rating, by index.
    pub players: Vec<Rating>,
    /// The players' indices, group by group and best first, with those who have no figure last.
    pub ranking: Vec<usize>,
    /// The number of groups. A player without games is a group of one.
    pub groups: usize,
    /// Whether more than [`EXACT_ERRORS_LIMIT`] players were rated together.
    pub approximate_errors: bool,
}

/// One player's rating. The estimate's fields serialize in line.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Rating {
    /// Logistic Elo above the anchor, or else above the mean of the group's rated players.
    #[serde(flatten)]
    pub estimate: Estimate,
    /// The number of games played.
    pub games: u64,
    /// Groups never met, so their ratings cannot be compared. They count from 0: the anchor's
    /// first, then by falling size.
    pub group: usize,
    /// Why the estimate is a number, a bound or nothing.
    pub standing: Standing,
}

/// What the results determine about a player. It prints as a short explanation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Standing {
    /// Has a rating and an error.
    Rated,
    /// Is 0 by definition, and nobody else in the group has a finite rating on that scale.
    Reference,
    /// Won every game: a lower bound, if an opponent has one.
    Unbeaten,
    /// Lost every game: an upper bound, if an opponent has one.
    NeverScored,
    /// Is linked to the rated players only by sweeps in this player's favour: a lower bound.
    Above,
    /// Is linked to the rated players only by sweeps in their favour: an upper bound.
    Below,
    /// No chain of results leads to or from the rated players: no figure.
    Unlinked,
    /// Did not play: no figure.
    NoGames,
}

impl fmt::Display for Standing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Rated => "rated",
            Self::Reference => "sets the zero; won all or lost all games against each opponent",
            Self::Unbeaten => "won every game",
            Self::NeverScored => "lost every game",
            Self::Above => "never dropped a point to the players who set the scale",
            Self::Below => "never scored against the players who set the scale",
            Self::Unlinked => "no chain of results leads to the players who set the scale",
            Self::NoGames => "played no games",
        })
    }
}

/// Why players cannot be rated. Each case holds the player's index.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RatingError {
    /// An index is not below the number of players.
    #[error("there is no player number {0}")]
    UnknownPlayer(usize),
    /// A pairing has the same player on both sides.
    #[error("player number {0} is on both sides of a pairing")]
    SelfPairing(usize),
    /// The anchor has no games.
    #[error("the anchor played no games, so nobody can be rated against it")]
    AnchorNeverPlayed(usize),
}

/// Maximum-likelihood ratings of `players` players, with a draw as half a win.
///
/// The anchor is rated 0; a group without it has a mean of 0. If the anchor won or lost all its
/// games, every difference from it is infinite, and the others get bounds.
///
/// The order of the pairings changes nothing. The numbering of the players can change the last
/// bits and approximate errors, so number them by something fixed, such as their names.
///
/// ```
/// use flankbench_stats::{PairCounts, Pairing, Standing, rate};
///
/// let pairings = [
///     Pairing::pairs(1, 0, PairCounts([10, 0, 40, 0, 50]), 100),
///     Pairing::games(2, 1, 20, 0, 0),
/// ];
/// let ratings = rate(3, &pairings, Some(0))?;
/// assert_eq!(ratings.ranking, [2, 1, 0]);
/// assert_eq!(ratings.players[1].estimate.elo.map(f64::round), Some(147.0));
/// assert_eq!(ratings.players[2].standing, Standing::Unbeaten);
/// # Ok::<(), flankbench_stats::RatingError>(())
/// ```
pub fn rate(players: usize, pairings: &[Pairing], anchor: Option<usize>) -> Result<Ratings, RatingError> {
    let mut named = pairings.iter().flat_map(|p| [p.first, p.second]).chain(anchor);
    if let Some(player) = named.find(|&player| player >= players) {
        return Err(RatingError::UnknownPlayer(player));
    }
    if let Some(pairing) = pairings.iter().find(|p| p.first == p.second) {
        return Err(RatingError::SelfPairing(pairing.first));
    }
    let pairings = Pairing::merged(pairings);
    let played = |player| pairings.iter().any(|p| p.first == player || p.second == player);
    if let Some(anchor) = anchor.filter(|&anchor| !played(anchor)) {
        return Err(RatingError::AnchorNeverPlayed(anchor));
    }
    Ok(Field::new(players, &pairings, anchor).rate(EXACT_ERRORS_LIMIT))
}
