//! Puts the players of each group on one scale.
//!
//! A *pool* is a set of players who all scored against each other, directly or through others.
//! Differences within a pool are finite. Between two pools one side won every game, so there is
//! only a bound.

use std::cmp::Reverse;

use super::fit::{Fitted, Pool};
use super::graph::{Partition, components};
use super::openings::ByOpening;
use super::{Pairing, Rating, Ratings, Standing};
use crate::Estimate;
use crate::elo::{ELO_PER_LOGIT, SURPRISE_95, boundary};

/// All the players, divided into groups and pools.
pub(super) struct Field<'a> {
    anchor: Option<usize>,
    groups: Partition,
    /// Numbered so that a pool comes before those that it swept.
    pools: Partition,
    /// Each pool's pairings among its own players.
    inner: Vec<Pool<'a>>,
    /// The games that each pool won against other pools.
    won: Vec<Vec<Sweep>>,
    /// The games that each pool lost against other pools.
    lost: Vec<Vec<Sweep>>,
    games: Vec<u64>,
}

/// A pairing in which one side won every game.
#[derive(Clone, Copy)]
struct Sweep {
    /// The player in the pool that has it on its list.
    own: usize,
    opponent: usize,
    trials: f64,
    /// Whether other sweeps may be the same games over again, since they share its openings.
    shares_openings: bool,
}

/// What is known of a player so far.
#[derive(Clone, Copy, Default)]
struct Place {
    estimate: Estimate,
    /// The rating by which to sort. Unlike a bound, it respects who swept whom.
    merit: Option<f64>,
}

impl<'a> Field<'a> {
    pub(super) fn new(
        players: usize,
        pairings: &'a [Pairing],
        by_opening: ByOpening<'a>,
        anchor: Option<usize>,
    ) -> Self {
        let played = || pairings.iter().enumerate().filter(|(_, pairing)| pairing.game_count() > 0);
        let arcs = |pairing: &Pairing| [(pairing.first, pairing.second), (pairing.second, pairing.first)];
        let scored = played().flat_map(|(_, pairing)| {
            let (first, second) = pairing.points();
            let arcs = arcs(pairing).into_iter().zip([first, second]);
            arcs.filter_map(|(arc, points)| (points > 0.0).then_some(arc))
        });
        let pools = components(players, scored);
        // A pool is known to hang together, so a link for each player does for all its pairings.
        let within = (0..players).map(|player| [player, pools.members[pools.set_of[player]][0]]);
        let between = played().map(|(_, pairing)| [pairing.first, pairing.second]);
        let between = between.filter(|&[a, b]| pools.set_of[a] != pools.set_of[b]);
        let mut field = Self {
            anchor,
            groups: components(players, within.chain(between).flat_map(|[a, b]| [(a, b), (b, a)])),
            inner: pools
                .members
                .iter()
                .map(|members| Pool::new(members.len(), pairings, by_opening))
                .collect(),
            won: vec![Vec::new(); pools.members.len()],
            lost: vec![Vec::new(); pools.members.len()],
            games: vec![0; players],
            pools,
        };
        played().for_each(|(index, pairing)| field.file(index, pairing, by_opening));
        field
    }

    fn file(&mut self, index: usize, pairing: &Pairing, by_opening: ByOpening) {
        let mut players = [pairing.first, pairing.second];
        for player in players {
            self.games[player] = self.games[player].saturating_add(pairing.game_count());
        }
        players.sort_by_key(|&player| self.pools.set_of[player]);
        let [high, low] = players.map(|player| self.pools.set_of[player]);
        if high == low {
            let edge = players.map(|player| self.index_in_pool(player));
            self.inner[high].push(edge, index);
        } else {
            let openings = by_opening(index).len();
            let trials = if openings > 0 { openings as f64 } else { pairing.trials() };
            let sweep = |own, opponent| Sweep { own, opponent, trials, shares_openings: openings > 0 };
            self.won[high].push(sweep(players[0], players[1]));
            self.lost[low].push(sweep(players[1], players[0]));
        }
    }

    fn index_in_pool(&self, player: usize) -> usize {
        self.pools.members[self.pools.set_of[player]].partition_point(|&other| other < player)
    }

    /// Rates everyone, with exact errors in pools of up to `exact_limit` players.
    pub(super) fn rate(&self, exact_limit: usize) -> Ratings {
        let mut groups: Vec<&Vec<usize>> = self.groups.members.iter().collect();
        groups.sort_by_key(|group| (self.anchor_in(group).is_none(), Reverse(group.len()), group[0]));
        let mut places = vec![Place::default(); self.games.len()];
        let (mut players, mut ranking) = (Vec::new(), Vec::new());
        for (number, &group) in groups.iter().enumerate() {
            let main = self.place_group(group, exact_limit, &mut places);
            players.extend(group.iter().map(|&player| {
                let estimate = places[player].estimate;
                let standing = self.standing(player, main, &estimate);
                (player, Rating { estimate, games: self.games[player], group: number, standing })
            }));
            // An upper bound says nothing for a player: losing to the best is no merit.
            let has_support = |player: usize| places[player].estimate.lower.is_some();
            let merit = |player: usize| places[player].merit.unwrap_or(f64::MIN);
            let mut order = group.clone();
            order.sort_by(|&a, &b| has_support(b).cmp(&has_support(a)).then(merit(b).total_cmp(&merit(a))));
            ranking.extend(order);
        }
        players.sort_by_key(|&(player, _)| player);
        Ratings {
            players: players.into_iter().map(|(_, rating)| rating).collect(),
            ranking,
            groups: groups.len(),
            approximate_errors: self.inner.iter().any(|pool| pool.players > exact_limit),
        }
    }

    fn anchor_in(&self, players: &[usize]) -> Option<usize> {
        players.binary_search(&self.anchor?).ok()
    }

    /// Rates the group's main pool, which it returns, and bounds the others, working outwards.
    fn place_group(&self, group: &[usize], exact_limit: usize, places: &mut [Place]) -> usize {
        let mut pools: Vec<usize> = group.iter().map(|&player| self.pools.set_of[player]).collect();
        pools.sort_unstable();
        pools.dedup();
        let main = (0..pools.len()).max_by_key(|&i| self.claim_to_be_main(pools[i])).unwrap_or(0);
        let fit = |pool: usize| {
            let anchor = self.anchor_in(&self.pools.members[pool]);
            self.inner[pool].fit(anchor, self.inner[pool].players <= exact_limit)
        };
        if group.len() > 1 {
            for (&player, fitted) in self.pools.members[pools[main]].iter().zip(fit(pools[main])) {
                let estimate = Estimate::symmetric(fitted.elo, fitted.elo_95);
                places[player] = Place { estimate, merit: Some(fitted.elo) };
            }
        }
        for &pool in pools[..main].iter().rev() {
            self.bound(pool, Side::Above, &fit(pool), places);
        }
        for &pool in &pools[main + 1..] {
            self.bound(pool, Side::Below, &fit(pool), places);
        }
        pools[main]
    }

    /// The anchor's pool is the main one, or else the largest, or else one from the middle.
    fn claim_to_be_main(&self, pool: usize) -> impl Ord {
        let members = &self.pools.members[pool];
        let (lost, won) = (self.lost[pool].len(), self.won[pool].len());
        (self.anchor_in(members).is_some(), members.len(), lost.min(won), lost + won, lost)
    }

    /// Bounds a pool by its sweeps against players who are already placed. Everyone is taken at
    /// the cautious end of their own interval.
    fn bound(&self, pool: usize, side: Side, fitted: &[Fitted], places: &mut [Place]) {
        // Ratings are mirrored for a pool below, so that the pool is always the winner.
        let (sign, sweeps) = match side {
            Side::Above => (1.0, &self.won[pool]),
            Side::Below => (-1.0, &self.lost[pool]),
        };
        let mut opponents = Vec::new();
        let mut merit = f64::MIN;
        for sweep in sweeps {
            let own = fitted[self.index_in_pool(sweep.own)];
            let other = &mut places[sweep.opponent];
            if let (Some(end), Some(beaten)) = (*side.end(&mut other.estimate), other.merit) {
                opponents.push((sign * (end - own.elo), sweep));
                merit = merit.max(sign * (beaten - own.elo) + 1.0);
            }
        }
        let Some(level) = sweep_bound(&opponents) else {
            return;
        };
        for (&player, own) in self.pools.members[pool].iter().zip(fitted) {
            let place = &mut places[player];
            *side.end(&mut place.estimate) = Some(own.elo + sign * (level - own.elo_95));
            place.merit = Some(own.elo + sign * level.max(merit));
        }
    }

    fn standing(&self, player: usize, main: usize, estimate: &Estimate) -> Standing {
        let pool = self.pools.set_of[player];
        let alone = self.inner[pool].players == 1;
        if self.games[player] == 0 {
            Standing::NoGames
        } else if pool == main {
            if alone { Standing::Reference } else { Standing::Rated }
        } else if alone && self.lost[pool].is_empty() {
            Standing::Unbeaten
        } else if alone && self.won[pool].is_empty() {
            Standing::NeverScored
        } else if estimate.lower.is_some() {
            Standing::Above
        } else if estimate.upper.is_some() {
            Standing::Below
        } else {
            Standing::Unlinked
        }
    }
}

/// Where a pool lies relative to the main one.
#[derive(Clone, Copy)]
enum Side {
    Above,
    Below,
}

impl Side {
    /// The end of an interval that sweeps from this side determine.
    fn end(self, estimate: &mut Estimate) -> &mut Option<f64> {
        match self {
            Self::Above => &mut estimate.lower,
            Self::Below => &mut estimate.upper,
        }
    }
}

/// The rating that wins every trial one time in twenty, given each opponent's rating. Of the sweeps
/// that share openings, only the most surprising counts.
fn sweep_bound(opponents: &[(f64, &Sweep)]) -> Option<f64> {
    let best = opponents.iter().map(|&(elo, _)| elo).reduce(f64::max)?;
    let plausible = |rating: f64| {
        let surprises = |shared: bool| {
            let sweeps = opponents.iter().filter(move |(_, sweep)| sweep.shares_openings == shared);
            sweeps.map(|(elo, sweep)| sweep.trials * libm::log1p(libm::exp((elo - rating) / ELO_PER_LOGIT)))
        };
        surprises(false).sum::<f64>() + surprises(true).fold(0.0, f64::max) < SURPRISE_95
    };
    // One win is too unlikely at the lower end; at the upper, any number of wins is likely.
    Some(boundary(best + 10_000.0, best - 600.0, plausible))
}
