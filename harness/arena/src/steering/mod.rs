//! Runs that decide as they go: when the intervals are narrow enough, and who is to meet next.
//!
//! Decisions are made between legs, from all the pairs before. The lengths of the legs do not depend on the error
//! or on the limit, so a run that is extended plays what a longer one would have.

mod depth;

use std::fmt;

use depth::Depth;
use flankbench_job::Result;
use flankbench_stats::{Design, Estimate, Link, Standing};
use flankbench_text::printable;
use serde::Serialize;

use crate::{
    Experiment, Ranking, RatedPlayer,
    plan::{Leg, Plan},
    summary::by_player,
    tally::Tally,
};

/// A leg has at least this many pairs, to keep threads busy.
const SHORTEST_LEG: u64 = 16;
/// Each leg adds this part to the pairs before it, so a run overshoots by half of that on average.
const GROWTH: u64 = 12;
/// After so many pairs of one pairing, a player who still has only a bound is beyond measuring.
const LONGEST_SWEEP: u64 = 1000;
/// The limit for each pairing, where none is given.
const LONGEST_PAIRING: u64 = 1_000_000;
/// Equal players need this many pairs for an interval of ±1 Elo, if their games are independent.
const PAIRS_FOR_ONE_ELO: f64 = 231_850.0;
/// A newcomer stops at this many times the games that its error would take against opponents of known strength.
/// What is then left of its interval is theirs.
const MOST_OVERWORK: f64 = 16.0;

/// How near a run is to the error that it was asked for. It prints as a few words.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Target {
    /// The half-width, in Elo, within which the 95% intervals are to be.
    pub error: f64,
    /// The widest of them, unless a player has none yet. Only those who still play count, and after an addition
    /// only the newcomers.
    pub widest: Option<f64>,
    /// Whether that is within the error.
    pub reached: bool,
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "±{} Elo, {}", self.error, if self.reached { "reached" } else { "not reached" })?;
        self.widest.map_or(Ok(()), |widest| write!(f, " at ±{widest:.1}"))
    }
}

/// How long a run will be.
#[derive(Clone, Copy)]
pub(crate) struct Forecast {
    pub pairs: u64,
    /// Whether that rests on enough games to be told.
    pub is_firm: bool,
}

impl Forecast {
    pub fn exactly(pairs: u64) -> Self {
        Self { pairs, is_firm: true }
    }
}

/// Where such a run stands.
pub(crate) struct Steering<'a> {
    experiment: &'a Experiment,
    plan: &'a Plan,
    tally: &'a Tally,
    /// The players whose intervals count, each with its half-width if it has one.
    widths: Vec<(usize, Option<f64>)>,
    anchor: Option<usize>,
    /// The half-width of the opponent whom a newcomer has met most, which it inherits.
    inherited: f64,
}

impl<'a> Steering<'a> {
    pub fn new(experiment: &'a Experiment, plan: &'a Plan, tally: &'a Tally, ranking: &Ranking) -> Self {
        let rows = by_player(ranking, &experiment.names());
        let active = plan.league.active(rows.len());
        let width = |row: &RatedPlayer| match &tally.pairings[..] {
            // A match is judged by its own interval too, which is that of the whole difference.
            [only] => {
                let of_match = half_width(only.counts.statistics(tally.effective_pairs(0)).estimate)?;
                Some(of_match.max(row.estimate.elo_95?))
            }
            _ => row.estimate.elo_95.filter(|_| row.standing == Standing::Rated && row.group == 0),
        };
        let wanted = (plan.league.first_newcomer..rows.len()).filter(|&player| active[player]);
        let widths = wanted.map(|player| (player, width(rows[player]))).collect();
        let is_anchor = |player: &usize| Some(&rows[*player].player) == experiment.anchor.as_ref();
        let anchor =
            (0..rows.len()).find(is_anchor).filter(|&anchor| active[anchor] || rows[anchor].games > 0);
        let links = plan.open.iter().map(|&pairing| &tally.pairings[pairing]);
        let links = links.filter(|link| link.players[0] < plan.league.first_newcomer && link.distinct > 0);
        let inherited = links.max_by_key(|link| link.distinct).and_then(|link| width(rows[link.players[0]]));
        Self { experiment, plan, tally, widths, anchor, inherited: inherited.unwrap_or(0.0) }
    }

    /// The same with ratings worked out now.
    pub fn of(experiment: &'a Experiment, plan: &'a Plan, tally: &'a Tally) -> Result<Self> {
        Ok(Self::new(experiment, plan, tally, &tally.ranking(experiment, experiment.anchor.as_deref())?))
    }

    pub fn target(&self) -> Option<Target> {
        let error = self.experiment.error?;
        let widest = self.widths.iter().try_fold(0.0, |widest, &(_, width)| Some(width?.max(widest)));
        Some(Target { error, widest, reached: widest.is_some_and(|widest| widest <= error) })
    }

    /// Whether the run goes on once the legs that are decided on have been played.
    pub fn wants_more(&self) -> bool {
        self.plan.total < self.plan.limit && !self.wanting().is_empty()
    }

    /// The next leg, if there is to be one.
    pub fn next_leg(&self) -> Option<Leg> {
        self.wants_more()
            .then(|| if self.experiment.adaptive { self.adaptive_leg() } else { self.even_leg() })
    }

    /// The players who need more games, and can gain from them.
    fn wanting(&self) -> Vec<(usize, Option<f64>)> {
        let players = self.experiment.players.len();
        let mut can_play = vec![false; players];
        let mut longest = vec![0; players];
        for &pairing in &self.plan.open {
            for player in self.plan.pairings[pairing] {
                can_play[player] |= !self.is_spent(pairing);
                longest[player] = longest[player].max(self.played(pairing));
            }
        }
        let mut unrated = self.widths.iter().filter(|(_, width)| width.is_none());
        let is_hopeless = unrated.any(|&(player, _)| longest[player] >= LONGEST_SWEEP);
        let is_short = self.short_of_information();
        let wants = |&(player, width): &(usize, Option<f64>)| match (width, self.experiment.error) {
            (None, _) if is_hopeless => false,
            (Some(width), Some(error)) if width <= error => false,
            _ => can_play[player] && is_short[player],
        };
        self.widths.iter().copied().filter(wants).collect()
    }

    /// Whether each player's own games have yet to tell enough. That matters only for newcomers. Without an error,
    /// enough is what `pairs` pairs against everyone would tell.
    fn short_of_information(&self) -> Vec<bool> {
        let Experiment { players, pairs, error, .. } = self.experiment;
        if self.plan.league.first_newcomer == 0 {
            return vec![true; players.len()];
        }
        let links = self.links();
        let design = Design::new(players.len(), &links);
        // A pair between equals tells a half.
        let for_error = error.map(|error| MOST_OVERWORK * PAIRS_FOR_ONE_ELO / 2.0 / (error * error));
        let mut missing = vec![for_error.unwrap_or(0.0); players.len()];
        for &pairing in &self.plan.open {
            let owed = if error.is_some() { 0.0 } else { *pairs as f64 } - self.played(pairing) as f64;
            let players = self.plan.pairings[pairing];
            players.iter().for_each(|&player| missing[player] += owed * design.information(players));
        }
        missing.into_iter().map(|missing| missing > 0.0).collect()
    }

    fn played(&self, pairing: usize) -> u64 {
        self.tally.pairings[pairing].counts.pairs()
    }

    /// Whether a pairing has gone on too long, or would add next to nothing by going through its openings again.
    fn is_spent(&self, pairing: usize) -> bool {
        let pairs = self.played(pairing);
        let again = pairs.saturating_sub(self.plan.openings);
        let repeats = pairs - self.tally.pairings[pairing].distinct;
        let is_stale = || 10 * repeats >= 9 * again || pairs >= 10 * self.tally.effective_pairs(pairing);
        self.experiment.pairs == 0 && pairs >= LONGEST_PAIRING || again >= SHORTEST_LEG && is_stale()
    }

    /// Brings the pairings that are furthest behind to the next of a fixed series of sizes.
    fn even_leg(&self) -> Leg {
        let fresh = || self.plan.open.iter().copied().filter(|&pairing| !self.is_spent(pairing));
        let least = fresh().map(|pairing| self.played(pairing)).min().unwrap_or(0);
        let mut size = 0;
        while size <= least {
            size += (size / GROWTH).max(SHORTEST_LEG.div_ceil(self.plan.open.len() as u64));
        }
        Leg(fresh().map(|pairing| (self.plan.pairings[pairing], size)).collect())
    }

    fn adaptive_leg(&self) -> Leg {
        let links = self.links();
        let played: u64 = self.plan.open.iter().map(|&pairing| self.played(pairing)).sum();
        let pairs = (played / GROWTH).max(SHORTEST_LEG).max(2 * self.widths.len() as u64);
        // Those whose intervals are narrow enough still count, so that no leg depends on the error.
        let wanting = self.wanting();
        let widest = wanting.iter().map(|(_, width)| width.unwrap_or(f64::MAX)).fold(0.0, f64::max);
        let counts = |&(player, width): &(usize, Option<f64>)| {
            wanting.contains(&(player, width))
                || self.experiment.error.is_some() && width.is_some_and(|width| width <= widest)
        };
        let mut wanted: Vec<_> = self.widths.iter().copied().filter(counts).collect();
        let mut anchor = self.anchor;
        if self.plan.league.first_newcomer > 0 && self.experiment.error.is_none() {
            // A newcomer is to find its place in the field, and not to mend the field's links to the anchor.
            anchor = None;
            wanted.iter_mut().for_each(|(_, width)| *width = None);
        }
        let shares = Design::new(self.experiment.players.len(), &links).allocate(pairs, &wanted, anchor);
        let chosen = shares.into_iter().enumerate().filter(|&(_, share)| share > 0);
        Leg(chosen
            .map(|(pairing, share)| (self.plan.pairings[pairing], self.played(pairing) + share))
            .collect())
    }

    fn links(&self) -> Vec<Link> {
        let mut lengths = vec![Vec::new(); self.experiment.players.len()];
        for pairing in self.tally.pairings.iter().filter(|pairing| pairing.distinct > 0) {
            pairing.players.iter().for_each(|&player| lengths[player].push(pairing.counts.pairs()));
        }
        let depths: Vec<_> = lengths.into_iter().map(Depth::new).collect();
        let link = |(pairing, &players): (usize, &[usize; 2])| {
            let pairs = self.tally.effective_pairs(pairing) as f64;
            // Each lap through the openings adds less than the one before.
            let share = if pairs > 0.0 { pairs / self.played(pairing) as f64 } else { 1.0 };
            let is_open = self.plan.open.binary_search(&pairing).is_ok() && !self.is_spent(pairing);
            let score = self.tally.pairings[pairing].counts.score().unwrap_or(0.5);
            let [first, second] = players.map(|player| depths[player].novelty(self.played(pairing)));
            Link {
                players,
                pairs,
                score,
                worth: if is_open { share * share * (first + second) / 2.0 } else { 0.0 },
            }
        };
        self.plan.pairings.iter().enumerate().map(link).collect()
    }

    /// About how many pairs the run will have at its end.
    pub fn forecast(&self) -> Forecast {
        let played: u64 = self.plan.open.iter().map(|&pairing| self.played(pairing)).sum();
        let limit = self.plan.limit;
        let Some(Target { error, widest, .. }) = self.target() else { return Forecast::exactly(limit) };
        let needed = match widest {
            Some(widest) => {
                // More games do little for what is inherited, but they do narrow it in the end.
                let floor = self.inherited.powi(2).min(0.75 * widest.min(error).powi(2));
                played as f64 * (widest.powi(2) - floor) / (error.powi(2) - floor)
            }
            None => {
                let players = self.widths.len() as f64;
                let is_gap = self.anchor.is_some() || self.plan.pairings.len() == 1;
                let share = match self.plan.league.first_newcomer {
                    0 if is_gap => players - 1.0,
                    0 => players / 2.0,
                    // About half of a newcomer's variance is inherited.
                    _ => 2.0 * players,
                };
                (share * PAIRS_FOR_ONE_ELO / (error * error)).max(2.0 * played as f64)
            }
        };
        let total = (self.tally.pairs - played).saturating_add(needed as u64);
        // The intervals of the first few games are wider than their number explains.
        let is_firm = widest.is_some() && 20.0 * played as f64 >= needed;
        Forecast { pairs: total.max(self.plan.total).min(limit), is_firm }
    }

    /// For a run that has ended: why some interval is wider than its error.
    pub fn excuse(&self, ranking: &Ranking) -> Option<String> {
        let Target { error, reached, .. } = self.target()?;
        if reached {
            let rows = by_player(ranking, &self.experiment.names());
            let is_wider = |&player: &usize| rows[player].estimate.elo_95.is_none_or(|width| width > error);
            let active = self.plan.league.active(rows.len());
            let (earlier, out): (Vec<_>, Vec<_>) =
                (0..rows.len()).filter(is_wider).partition(|&player| active[player]);
            let earlier = (!earlier.is_empty()).then(|| format!(
                "The intervals of {} of the earlier players are wider than ±{error} Elo. Resuming with that error and no newcomer narrows them.",
                earlier.len()
            ));
            let out = (!out.is_empty()).then(|| format!(
                "The error of ±{error} Elo holds only for those who still play, and not for {} of the players who have retired or sit out.",
                out.len()
            ));
            return earlier.into_iter().chain(out).reduce(|first, second| format!("{first} {second}"));
        }
        let width = |&&(_, width): &&(usize, Option<f64>)| width.unwrap_or(f64::MAX);
        let &(player, width) = self.widths.iter().max_by(|a, b| width(a).total_cmp(&width(b)))?;
        let name = printable(&self.experiment.names()[player]).into_owned();
        let cause = if self.tally.pairs >= self.plan.limit {
            "the run reached its limit of pairs".into()
        } else if self.plan.open.iter().any(|&pairing| self.played(pairing) >= LONGEST_PAIRING) {
            format!("a pairing has played {LONGEST_PAIRING} pairs, and only a limit of your own allows more")
        } else if self.plan.open.is_empty() {
            format!("`{name}` has no opponent left")
        } else if !self.short_of_information()[player] {
            format!(
                "what is left of the interval of `{name}` is that of its opponents; resume with that error and no newcomer, so that they play each other"
            )
        } else if width.is_none() {
            format!("only sweeps link `{name}` to the others, so it needs an opponent nearer to its strength")
        } else {
            format!("the games of `{name}` add nothing new, so it needs more openings")
        };
        Some(format!("The intervals are not all within ±{error} Elo: {cause}."))
    }
}

fn half_width(estimate: Estimate) -> Option<f64> {
    estimate.elo_95.or_else(|| Some((estimate.upper? - estimate.lower?) / 2.0))
}
