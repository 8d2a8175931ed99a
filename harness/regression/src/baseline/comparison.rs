//! Today's games beside the recorded ones.

use std::fmt;

use flankbench_board::{Game, Square};
use flankbench_games::ClockUse;
use flankbench_players::PlayerSpec;
use flankbench_stats::{Mean, MeanEstimate};
use serde::Serialize;

use super::{Baseline, Play};
use crate::pairs::{COLORS, Trace, warnings};

/// Fewer pairs say nothing about strength, since they do not show how much results vary.
pub(super) const FEWEST_PAIRS: u64 = 10;

/// What a check found, from the best news to the worst. It prints as its name in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Finding {
    /// Every move and node count is the same.
    Unchanged,
    /// Some are not.
    Changed,
    /// A move takes longer than the tolerance allows.
    Slower,
    /// The score fell by more than its 95% error, or the player broke down in a game.
    Weaker,
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{self:?}").to_lowercase())
    }
}

/// Today's games beside those of a [`Baseline`].
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Comparison {
    /// The worst that was found.
    pub verdict: Finding,
    /// The name of the player that was checked.
    pub player: String,
    /// The games played.
    pub games: u64,
    /// Those whose moves differ.
    pub games_changed: u64,
    /// Where the first difference is, in words.
    pub first_difference: Option<String>,
    /// Today's signature.
    pub signature: String,
    /// The recorded one.
    pub saved_signature: String,
    /// Today's share of the points.
    pub score: f64,
    /// The recorded one.
    pub saved_score: f64,
    /// Today's less the recorded, with its error from the differences of the pairs.
    pub score_change: MeanEstimate,
    /// Today's nodes over the recorded ones, if the player tells them.
    pub node_ratio: Option<f64>,
    /// Today's time for a move over the recorded one, each measured against the yardstick.
    pub time_ratio: Option<f64>,
    /// The games lost to a fault.
    pub forfeits: u64,
    /// How the player used its clock, if it had one.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub clocks: Vec<ClockUse>,
    /// What the user should know before trusting the verdict.
    pub warnings: Vec<String>,
}

impl Comparison {
    pub(super) fn new(baseline: &Baseline, player: &PlayerSpec, now: &Play, tolerance: Option<f64>) -> Self {
        let rules = baseline.conditions.rules();
        let saved = &baseline.play;
        let games = || saved.pairs.iter().flatten().zip(now.pairs.iter().flatten());
        let mut change = Mean::default();
        saved.half_points(rules).zip(now.half_points(rules)).for_each(|(old, new)| change.push(new - old));
        let score_change = change.estimate(change.count()).scaled(0.25);
        // There is no error if every pair changed by the same amount.
        let fell = score_change.mean.is_some_and(|mean| mean + score_change.error_95.unwrap_or(0.0) < 0.0);
        let time_ratio = now.laps_per_move.zip(saved.laps_per_move).map(|(new, old)| new / old);
        let verdict = if fell && baseline.pairs() >= FEWEST_PAIRS || now.ledger.forfeits > 0 {
            Finding::Weaker
        } else if time_ratio.zip(tolerance).is_some_and(|(ratio, tolerance)| ratio > 1.0 + tolerance) {
            Finding::Slower
        } else if now.pairs != saved.pairs {
            Finding::Changed
        } else {
            Finding::Unchanged
        };

        let first = games()
            .enumerate()
            .filter(|(_, (old, new))| old != new)
            .min_by_key(|(_, (old, new))| old.moves == new.moves);
        let nodes = |play: &Play| play.pairs.iter().flatten().map(|game| game.nodes as f64).sum::<f64>();
        let other_simd = (time_ratio.is_some() && now.simd != saved.simd).then(|| {
            format!(
                "The baseline was timed with {} and this check with {}, which affects built-in players.",
                saved.simd, now.simd
            )
        });
        Self {
            verdict,
            player: player.name(),
            games: 2 * baseline.pairs(),
            games_changed: games().filter(|(old, new)| old.moves != new.moves).count() as u64,
            first_difference: first
                .map(|(game, (old, new))| describe(game, &baseline.openings.games()[game / 2], old, new)),
            signature: now.signature(),
            saved_signature: saved.signature(),
            score: now.score(rules),
            saved_score: saved.score(rules),
            score_change,
            node_ratio: Some(nodes(now) / nodes(saved)).filter(|ratio| ratio.is_normal()),
            time_ratio,
            forfeits: now.ledger.forfeits,
            clocks: now.ledger.clocks(),
            warnings: warnings(&now.ledger).into_iter().chain(other_simd).collect(),
        }
    }
}

/// Gives the position at which two games part, in a form that other commands take.
fn describe(number: usize, opening: &Game, old: &Trace, new: &Trace) -> String {
    if old.moves == new.moves {
        return format!(
            "game {number} has the same moves, but took {} nodes in place of {}",
            new.nodes, old.nodes
        );
    }
    let [old, new] = [old, new].map(|trace| trace.game(opening));
    let same = old.moves().iter().zip(new.moves()).take_while(|(old, new)| old == new).count();
    let before = new.first_moves(same);
    let who = if before.board().to_move() == COLORS[number % 2] { "player" } else { "opponent" };
    let from_start = *before.start() == *Game::new(before.board().variant()).start() && same > 0;
    let position = if from_start { before.to_string() } else { before.board().to_string() };
    let [old, new] =
        [old, new].map(|game| game.moves().get(same).map_or("nothing".into(), Square::to_string));
    format!("in game {number} the {who} played {new} in place of {old}, after {position}")
}
