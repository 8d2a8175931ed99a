//! A record of how a player played, against which to check it later.

mod comparison;
mod file;
mod recipe;
mod yardstick;

use std::path::PathBuf;

pub use comparison::{Comparison, Finding};
use flankbench_arena::{Error, Played, Result, Workers, hash};
use flankbench_board::{Game, Rules};
use flankbench_formats::End;
use flankbench_players::{PlayerSpec, Registry};
pub use recipe::BaselineRecipe;
use serde::{Deserialize, Serialize};
use yardstick::Timing;

use crate::court::{COLORS, Court, Forfeits, Pair, half_points};

/// The pairs that are played twice, to learn whether an outside engine repeats itself.
const PAIRS_TO_REPEAT: usize = 3;
/// A player is slower only if this many measurements in a row say so.
const MEASUREMENTS: usize = 3;

/// Fixed-seed games of a player against a fixed opponent, with their openings, node counts and speed.
///
/// ```
/// use flankbench_arena::Workers;
/// use flankbench_players::Registry;
/// use flankbench_regression::{BaselineRecipe, Finding};
///
/// let (registry, workers) = (Registry::built_in().with(flankbench_pattern::kind()), Workers::default());
/// let baseline = BaselineRecipe::new("positional:depth=2".parse()?).record(&registry, &workers, |_| {})?;
/// let check = |player| baseline.check(player, None, &registry, &workers, |_| {});
/// assert_eq!(check(None)?.verdict, Finding::Unchanged);
/// assert_eq!(check(Some(&"greedy".parse()?))?.verdict, Finding::Weaker);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Baseline {
    player: PlayerSpec,
    opponent: PlayerSpec,
    rules: Rules,
    seed: u64,
    /// Each with its line in a list of openings.
    openings: Vec<(Game, String)>,
    folder: PathBuf,
    play: Play,
}

/// One time through the openings.
#[derive(Clone, Debug, Default)]
struct Play {
    pairs: Vec<[Trace; 2]>,
    laps_per_move: Option<f64>,
    simd: String,
    forfeits: Forfeits,
    /// Whether a second try gave other games.
    erratic: bool,
}

/// What is kept of a game.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Trace {
    /// The moves after the opening.
    moves: String,
    /// The nodes of the player's searches, where it tells them.
    nodes: u64,
    /// Black's margin.
    score: i32,
}

impl Baseline {
    /// The spec that was recorded.
    pub fn player(&self) -> &PlayerSpec {
        &self.player
    }

    /// Whom it played.
    pub fn opponent(&self) -> &PlayerSpec {
        &self.opponent
    }

    /// How many pairs it holds.
    pub fn pairs(&self) -> u64 {
        self.openings.len() as u64
    }

    /// The player's share of the points.
    pub fn score(&self) -> f64 {
        self.play.score(self.rules)
    }

    /// A hash of every game's moves and node count.
    pub fn signature(&self) -> String {
        self.play.signature()
    }

    /// What will limit the worth of later checks.
    pub fn warnings(&self) -> Vec<String> {
        let warnings = [
            (
                self.play.erratic,
                "The player does not repeat its games, so a check will never say `unchanged`.",
            ),
            (
                !(0.1..=0.9).contains(&self.score()),
                "The match is one-sided, so a loss of strength will hardly show; choose a closer opponent.",
            ),
            (
                self.pairs() < comparison::FEWEST_PAIRS,
                "There are too few pairs, or distinct openings, for a check to say `weaker`.",
            ),
        ];
        warnings.into_iter().filter(|warning| warning.0).map(|warning| warning.1.into()).collect()
    }

    /// Records today's play, of `player` if one is given, on the same openings against the same opponent.
    pub fn renew(
        &mut self,
        player: Option<&PlayerSpec>,
        registry: &Registry,
        workers: &Workers,
        progress: impl FnMut(u64),
    ) -> Result<()> {
        let player = player.unwrap_or(&self.player).clone();
        let mut play = self.replay(&player, self.openings.len(), true, registry, workers, progress)?;
        if let Some(forfeits) = play.forfeits.warning() {
            return Err(Error::failed(format!("a baseline must be free of faults. {forfeits}")));
        }
        let again =
            self.replay(&player, PAIRS_TO_REPEAT.min(play.pairs.len()), false, registry, workers, |_| {})?;
        play.erratic = !play.pairs.starts_with(&again.pairs);
        (self.player, self.play) = (player, play);
        Ok(())
    }

    /// Plays the games again, with `player` if one is given, and compares them with the record.
    ///
    /// `tolerance` is the share by which a move may take longer, such as 0.25. Without one, speed is
    /// not measured.
    pub fn check(
        &self,
        player: Option<&PlayerSpec>,
        tolerance: Option<f64>,
        registry: &Registry,
        workers: &Workers,
        mut progress: impl FnMut(u64),
    ) -> Result<Comparison> {
        if tolerance.is_some_and(|share| !(0.0..).contains(&share)) {
            return Err(Error::bad_input("the tolerance must be 0 or more"));
        }
        let player = player.unwrap_or(&self.player);
        let mut replay = || {
            self.replay(player, self.openings.len(), tolerance.is_some(), registry, workers, &mut progress)
        };
        let mut play = replay()?;
        for _ in 1..MEASUREMENTS {
            if Comparison::new(self, player, &play, tolerance).verdict == Finding::Slower {
                let again = replay()?.laps_per_move;
                play.laps_per_move = play.laps_per_move.into_iter().chain(again).reduce(f64::min);
            }
        }
        Ok(Comparison::new(self, player, &play, tolerance))
    }

    fn replay(
        &self,
        player: &PlayerSpec,
        pairs: usize,
        timed: bool,
        registry: &Registry,
        workers: &Workers,
        mut progress: impl FnMut(u64),
    ) -> Result<Play> {
        let court = Court::new(self.rules, self.seed, &self.folder, registry, workers);
        let sides = [&court.side(player)?, &court.side(&self.opponent)?];
        let (mut play, mut timing) =
            (Play { simd: workers.simd.name().into(), ..Play::default() }, Timing::default());
        let work = |number: u64, stop: &_| {
            let pair = court.play(number, &self.openings[number as usize].0, sides, stop)?;
            let mut games = pair.0.iter().zip(pair.half_points(self.rules));
            if let Some((played, _)) = games.find(|&(played, points)| is_fault(played) && points > 0) {
                let (opponent, end) = (self.opponent.name(), played.end.name());
                return Err(Error::failed(format!(
                    "the opponent, `{opponent}`, forfeited in pair {number} ({end})"
                )));
            }
            let mut cost = pair.0[0].costs[0];
            cost += pair.0[1].costs[1];
            Ok((pair, timed.then(|| Timing::beside(cost.time, cost.moves, stop))))
        };
        court.for_each(0..pairs as u64, work, |(pair, beside)| {
            timing.add(beside.unwrap_or_default());
            if pair.0.iter().any(is_fault) {
                play.forfeits.count(&pair);
            }
            play.pairs.push(traces(&pair, &self.openings[play.pairs.len()].0));
            progress(play.pairs.len() as u64);
        })?;
        Ok(Play { laps_per_move: timing.laps_per_move(), ..play })
    }
}

/// To resign is a way to play, not a fault.
fn is_fault(played: &Played) -> bool {
    played.end.is_forfeit() && played.end != End::Resign
}

fn traces(pair: &Pair, opening: &Game) -> [Trace; 2] {
    [0, 1].map(|game| {
        let played = &pair.0[game];
        Trace {
            moves: played.game.moves()[opening.moves().len()..].iter().map(ToString::to_string).collect(),
            nodes: played.costs[COLORS[game] as usize].nodes,
            score: played.score,
        }
    })
}

impl Play {
    /// The player's half points in each pair.
    fn half_points(&self, rules: Rules) -> impl Iterator<Item = i32> {
        self.pairs.iter().map(move |[one, other]| {
            half_points(rules, [one.score, other.score]).iter().sum::<usize>() as i32
        })
    }

    fn score(&self, rules: Rules) -> f64 {
        f64::from(self.half_points(rules).sum::<i32>()) / (4 * self.pairs.len()) as f64
    }

    fn signature(&self) -> String {
        let lines =
            self.pairs.iter().flatten().map(|game| format!("{} {} {}\n", game.moves, game.nodes, game.score));
        hash(lines.collect::<String>())[..16].into()
    }
}
