//! Bradley-Terry ratings of many players.

mod cholesky;
mod design;
mod field;
mod fit;
mod graph;
mod laplacian;
mod openings;
mod pairing;
mod sandwich;

use std::fmt;

use serde::Serialize;

use crate::Estimate;
pub use design::{Design, Link};
use field::Field;
pub use openings::OpeningResult;
pub use pairing::Pairing;

/// Errors are exact for up to this many connected players, and approximate for more.
pub const EXACT_ERRORS_LIMIT: usize = 1000;

/// The result of [`rate`].
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Ratings {
    /// Each player's rating, by index.
    pub players: Vec<Rating>,
    /// The players' indices, group by group and best first. Those with only an upper bound follow the
    /// rated ones, and those with no figure come last.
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
    check(players, pairings, anchor)?;
    Ok(Field::new(players, &Pairing::merged(pairings), &|_| Vec::new(), anchor).rate(EXACT_ERRORS_LIMIT))
}

/// The same ratings as [`rate`] gives, with errors that rest on openings.
///
/// `by_opening` gives the results of the pairing with an index, once for each opening that it played.
/// If it gives none, that pairing's pairs and games count as independent. So do those of a player who
/// played from one opening only, whose rating then holds for that opening alone.
///
/// The pairings are neither merged nor copied. Their order can change the last bits.
///
/// ```
/// use flankbench_stats::{OpeningResult, PairCounts, Pairing, rate, rate_by_opening};
///
/// // Of ten openings, five are always won and five always lost.
/// let pairings = [Pairing::pairs(0, 1, PairCounts([150, 0, 0, 0, 150]), 300)];
/// let result = |opening| OpeningResult { opening, games: 60, half_points: 120 * (opening as u64 % 2) };
/// let clustered = rate_by_opening(2, &pairings, |_| (0..10).map(result).collect(), Some(1))?;
/// assert!(clustered.players[0].estimate.elo_95 > Some(250.0));
/// assert!(rate(2, &pairings, Some(1))?.players[0].estimate.elo_95 < Some(50.0));
/// # Ok::<(), flankbench_stats::RatingError>(())
/// ```
pub fn rate_by_opening(
    players: usize,
    pairings: &[Pairing],
    by_opening: impl Fn(usize) -> Vec<OpeningResult>,
    anchor: Option<usize>,
) -> Result<Ratings, RatingError> {
    check(players, pairings, anchor)?;
    Ok(Field::new(players, pairings, &by_opening, anchor).rate(EXACT_ERRORS_LIMIT))
}

fn check(players: usize, pairings: &[Pairing], anchor: Option<usize>) -> Result<(), RatingError> {
    let mut named = pairings.iter().flat_map(|p| [p.first, p.second]).chain(anchor);
    if let Some(player) = named.find(|&player| player >= players) {
        return Err(RatingError::UnknownPlayer(player));
    }
    if let Some(pairing) = pairings.iter().find(|p| p.first == p.second) {
        return Err(RatingError::SelfPairing(pairing.first));
    }
    let played =
        |player| pairings.iter().any(|p| [p.first, p.second].contains(&player) && p.game_count() > 0);
    match anchor {
        Some(anchor) if !played(anchor) => Err(RatingError::AnchorNeverPlayed(anchor)),
        _ => Ok(()),
    }
}
