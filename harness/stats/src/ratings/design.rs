//! Which pairings to play next, so that the widest intervals narrow most.
//!
//! A game tells most when its result is open. The ratings' covariance is the inverse of a Laplacian whose
//! weights are that information, so the gain from more games can be worked out before they are played.

use std::f64::consts::PI;

use super::Pairing;
use super::fit::Pool;
use super::laplacian::{Laplacian, Solver};
use crate::elo::{ELO_PER_LOGIT, Z_95, logistic, square};

/// Everyone has played this much of a game, and drawn it, against an imagined player. So there are
/// provisional ratings before the first game, and after a sweep. No reported figure rests on it.
const PRIOR_GAMES: f64 = 0.25;
/// Games are counted in parts of this size.
const PART: f64 = PRIOR_GAMES / 16.0;
/// The sum of the variances to this power is made small, as a smooth stand-in for the largest.
const POWER: i32 = 6;
/// Pairs are shared out in at most this many steps, of players³ operations each...
const MOST_STEPS: usize = 48;
/// ...and in fewer if they would take more operations than this.
const MOST_WORK: usize = 300_000_000;

/// Two players who have met or may meet.
#[derive(Clone, Copy, Debug)]
pub struct Link {
    /// Their indices.
    pub players: [usize; 2],
    /// How many independent pairs their games are worth.
    pub pairs: f64,
    /// The first one's share of the points.
    pub score: f64,
    /// How many independent pairs one more would be worth: 1 on a new opening, and 0 if they are not to meet.
    pub worth: f64,
}

/// Provisional ratings, from which to choose pairings.
pub struct Design<'a> {
    players: usize,
    links: &'a [Link],
    /// In log odds. The imagined player is the last.
    strengths: Vec<f64>,
}

impl<'a> Design<'a> {
    /// Rates the players provisionally.
    pub fn new(players: usize, links: &'a [Link]) -> Self {
        let played = links
            .iter()
            .filter(|link| link.pairs > 0.0)
            .map(|link| (link.players, 2.0 * link.pairs, link.score));
        let imagined = (0..players).map(|player| ([player, players], PRIOR_GAMES, 0.5));
        let pairing = |([first, second], games, score): ([usize; 2], f64, f64)| {
            let parts = |share: f64| (share * games / PART).round() as u64;
            Pairing::games(first, second, parts(score), 0, parts(1.0 - score))
        };
        let pairings: Vec<_> = played.chain(imagined).map(pairing).collect();
        let mut pool = Pool::new(players + 1, &pairings, &|_| Vec::new());
        for (index, pairing) in pairings.iter().enumerate() {
            pool.push([pairing.first, pairing.second], index);
        }
        Self { players, links, strengths: pool.strengths(&mut Solver::default()).into_flattened() }
    }

    /// What a pair between two players tells about their ratings.
    pub fn information(&self, players: [usize; 2]) -> f64 {
        self.expected_information(players, 0.0)
    }

    /// The same on average, if the gap between them has this variance.
    fn expected_information(&self, [first, second]: [usize; 2], variance: f64) -> f64 {
        let flattening = (1.0 + PI / 8.0 * variance).sqrt();
        let score = logistic((self.strengths[first] - self.strengths[second]) / flattening);
        2.0 * score * (1.0 - score) / flattening
    }

    /// Shares out `pairs` pairs among the links, to narrow the widest intervals of the `wanted` players.
    /// Each of those comes with the half-width that has been measured for it, if one has.
    pub fn allocate(&self, pairs: u64, wanted: &[(usize, Option<f64>)], anchor: Option<usize>) -> Vec<u64> {
        let players = self.players;
        let edges =
            self.links.iter().map(|link| link.players).chain((0..players).map(|player| [player, players]));
        let edges: Vec<_> = edges.collect();
        let held = self.links.iter().map(|link| link.pairs).chain((0..players).map(|_| PRIOR_GAMES / 2.0));
        let mut weights: Vec<_> =
            edges.iter().zip(held).map(|(&edge, pairs)| pairs * self.information(edge)).collect();
        let covariance_of =
            |weights: &[f64]| Covariance::new(Laplacian::new(players + 1, &edges, weights.to_vec()), anchor);

        let mut covariance = covariance_of(&weights);
        let of_one_pair = |link: &Link| {
            link.worth * self.expected_information(link.players, covariance.of_gap(link.players))
        };
        let of_one_pair: Vec<_> = self.links.iter().map(of_one_pair).collect();
        // Shared openings make the measured variances differ from those of independent games.
        let scale = |&(player, measured): &(usize, Option<f64>)| {
            let ratio =
                measured.map(|width| square(width / Z_95 / ELO_PER_LOGIT) / covariance.0[player][player]);
            (player, ratio.filter(|ratio| ratio.is_finite()).map_or(1.0, |ratio| ratio.clamp(0.25, 4.0)))
        };
        let scales: Vec<_> = wanted.iter().map(scale).collect();

        let steps = (MOST_WORK / players.pow(3)).clamp(2, MOST_STEPS);
        let links_a_step = wanted.len().div_ceil(steps).max(1);
        let portion = pairs.div_ceil((steps * links_a_step) as u64);
        let mut shares = vec![0; self.links.len()];
        let mut left = pairs;
        while left > 0 {
            let gains = covariance.gains(&scales, self.links, |link| portion as f64 * of_one_pair[link]);
            let chosen = best_apart(self.links, &gains, players, links_a_step);
            if chosen.is_empty() {
                break;
            }
            for link in chosen {
                let share = portion.min(left);
                shares[link] += share;
                weights[link] += share as f64 * of_one_pair[link];
                left -= share;
            }
            covariance = covariance_of(&weights);
        }
        shares
    }
}

/// Of the ratings above the anchor, or else above the mean.
struct Covariance(Vec<Vec<f64>>);

impl Covariance {
    fn new(information: Laplacian, anchor: Option<usize>) -> Self {
        let players = information.diagonal.len() - 1;
        let mut rows = information.inverse(anchor.unwrap_or(players));
        if anchor.is_none() {
            let mean = |row: &[f64]| row[..players].iter().sum::<f64>() / players as f64;
            let means: Vec<_> = rows.iter().map(|row| mean(row)).collect();
            let overall = mean(&means);
            for (row, own) in rows.iter_mut().zip(&means) {
                row.iter_mut().zip(&means).for_each(|(cell, other)| *cell += overall - own - other);
            }
        }
        Self(rows)
    }

    /// The variance of the difference between two ratings.
    fn of_gap(&self, [a, b]: [usize; 2]) -> f64 {
        (self.0[a][a] + self.0[b][b] - 2.0 * self.0[a][b]).max(0.0)
    }

    /// How much each link would take off the widest variances, if it gained its `information`.
    fn gains(&self, scales: &[(usize, f64)], links: &[Link], information: impl Fn(usize) -> f64) -> Vec<f64> {
        let variance = |&(player, scale): &(usize, f64)| scale * self.0[player][player];
        let widest = scales.iter().map(variance).fold(f64::MIN_POSITIVE, f64::max);
        let urgency =
            |wanted: &(usize, f64)| wanted.1 * libm::pow(variance(wanted) / widest, (POWER - 1).into());
        let urgencies: Vec<_> = scales.iter().map(|wanted| (wanted.0, urgency(wanted))).collect();
        let gain = |(at, link): (usize, &Link)| {
            let added = information(at);
            if added == 0.0 {
                return 0.0;
            }
            let [first, second] = link.players.map(|player| &self.0[player]);
            let effects =
                urgencies.iter().map(|&(player, urgency)| urgency * square(first[player] - second[player]));
            effects.sum::<f64>() * added / (1.0 + added * self.of_gap(link.players))
        };
        links.iter().enumerate().map(gain).collect()
    }
}

/// Up to `most` of the links that gain most, no two of which share a player.
fn best_apart(links: &[Link], gains: &[f64], players: usize, most: usize) -> Vec<usize> {
    let mut order: Vec<_> = (0..links.len()).filter(|&link| links[link].worth > 0.0).collect();
    order.sort_by(|&a, &b| gains[b].total_cmp(&gains[a]));
    let mut busy = vec![false; players];
    let is_free = |&link: &usize| {
        let [first, second] = links[link].players;
        let is_free = !busy[first] && !busy[second];
        busy[first] |= is_free;
        busy[second] |= is_free;
        is_free
    };
    order.into_iter().filter(is_free).take(most).collect()
}
