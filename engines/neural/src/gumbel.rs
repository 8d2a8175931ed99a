//! Gumbel search: Danihelka, Guez, Schrittwieser and Silver, "Policy improvement by planning with Gumbel", 2022.
//!
//! The root samples some moves without replacement, and shares its playouts among them by sequential halving. Below
//! the root, visits follow the improved policy. Values are completed and scaled as by default in mctx.

use std::{
    f32::consts::{LN_2, LOG2_E},
    hint::select_unpredictable,
};

use flankbench_players::Luck;

use crate::{
    prefetch::prefetch,
    tree::{Family, Node, USUAL_MOVES, highest},
};

/// Keeps values that are all equal from being stretched.
const LEAST_SPREAD: f32 = 1e-8;
const MOST_MOVES: usize = 100;

#[derive(Clone, Copy)]
pub(crate) struct Gumbel {
    /// The most moves that the root samples.
    pub considered: u32,
    /// The scale of the noise by which it samples them.
    pub scale: f32,
    pub c_visit: f32,
    pub c_scale: f32,
}

/// The moves of one position. Those without a visit differ only in their priors, so two numbers stand for them all.
struct Survey<'a> {
    /// The ranks of the moves that have visits.
    tried: &'a [u8],
    /// The sum of the priors of the others.
    untried: f32,
    /// The rank of the first of those that have the highest prior.
    next: usize,
}

impl<'a> Survey<'a> {
    /// No processor can guess which moves have visits, so they are sorted out without a branch.
    #[inline(always)]
    fn of(children: &[Node], ranks: &'a mut [u8; MOST_MOVES]) -> Self {
        let (mut count, mut untried) = (0, 0.0);
        // Positive numbers are in the order of their bits.
        let (mut highest, mut next) = (0, 0);
        for (rank, child) in children.iter().enumerate() {
            ranks[count] = rank as u8;
            count += usize::from(child.visits > 0);
            let bits = select_unpredictable(child.visits > 0, 0, prior(child).to_bits());
            untried += f32::from_bits(bits);
            (highest, next) = select_unpredictable(bits > highest, (bits, rank), (highest, next));
        }
        Self { tried: &ranks[..count], untried, next }
    }

    #[inline(always)]
    fn tried(&self) -> impl Iterator<Item = usize> {
        self.tried.iter().map(|&rank| rank.into())
    }
}

/// The paper's σ of the completed values of one position: what the search adds to each move's logit.
struct Sigma {
    sign: f32,
    /// The value of a move that has no visit.
    mixed: f32,
    /// The value of the best move, which gets 0, so that no exponential overflows.
    best: f32,
    slope: f32,
    visits: u32,
}

impl Sigma {
    #[inline(always)]
    fn of(&self, child: &Node) -> f32 {
        self.at(select_unpredictable(child.visits > 0, child.mean(self.sign), self.mixed))
    }

    #[inline(always)]
    fn at(&self, value: f32) -> f32 {
        self.slope * (value - self.best)
    }
}

/// A prior whose logarithm is finite.
#[inline(always)]
fn prior(child: &Node) -> f32 {
    child.prior.max(f32::MIN_POSITIVE)
}

/// The exponential of a power of at most 0, to five digits. It has no branch, and is the same on every machine.
#[inline(always)]
fn exp(power: f32) -> f32 {
    /// Adding this leaves the nearest whole number in the low bits, in the form of an exponent.
    const ROUNDER: f32 = (3 << 22) as f32 + 127.0;
    let halvings = (power * LOG2_E).clamp(-127.0, 0.0);
    let whole = halvings + ROUNDER;
    let x = (halvings - (whole - ROUNDER)) * LN_2;
    let square = x * x;
    let high = (1.0 / 24.0 + x * (1.0 / 120.0)) + square * (1.0 / 720.0);
    let series = (1.0 + x) + square * (0.5 + x * (1.0 / 6.0)) + square * square * high;
    series * f32::from_bits(whole.to_bits() << 23)
}

impl Gumbel {
    #[inline(always)]
    fn sigma(&self, family: Family, survey: &Survey) -> Sigma {
        let Family { children, sign, .. } = family;
        let (mut visits, mut most) = (0, 0);
        let (mut priors, mut weighted) = (0.0, 0.0);
        let (mut low, mut high) = (f32::INFINITY, f32::NEG_INFINITY);
        for child in survey.tried().map(|rank| &children[rank]) {
            let mean = child.mean(sign);
            visits += child.visits;
            most = child.visits.max(most);
            priors += f64::from(prior(child));
            weighted += f64::from(prior(child)) * f64::from(mean);
            low = low.min(mean);
            high = high.max(mean);
        }
        let searched = if survey.tried.is_empty() { 0.0 } else { (weighted / priors) as f32 };
        let mixed = (family.value() + visits as f32 * searched) / (visits + 1) as f32;
        // In mctx the mixed value is always in the range, as that of the moves that are not legal.
        let spread = (high.max(mixed) - low.min(mixed)).max(LEAST_SPREAD);
        let best = if survey.tried.len() < children.len() { high.max(mixed) } else { high };
        Sigma { sign, mixed, best, slope: (self.c_visit + most as f32) * self.c_scale / spread, visits }
    }

    /// The improved policy: the share of each move, which is what a network should learn.
    pub fn policy(&self, family: Family) -> Vec<f32> {
        let sigma = self.sigma(family, &Survey::of(family.children, &mut [0; MOST_MOVES]));
        let weights = Vec::from_iter(family.children.iter().map(|child| prior(child) * exp(sigma.of(child))));
        let sum: f32 = weights.iter().sum();
        weights.iter().map(|weight| weight / sum).collect()
    }

    /// Below the root: the move whose visits fall furthest short of its share.
    #[inline]
    pub fn select(&self, family: Family) -> usize {
        let Family { children, sign, .. } = family;
        let ranks = &mut [0; MOST_MOVES];
        let survey = Survey::of(children, ranks);
        // Where no move has been tried, the search has nothing to add to the priors.
        if survey.tried.is_empty() {
            return survey.next;
        }
        let sigma = self.sigma(family, &survey);
        let weight = |child: &Node| prior(child) * exp(sigma.at(child.mean(sign)));
        let untried = exp(sigma.at(sigma.mixed));
        let mut weights = [0.0; MOST_MOVES];
        let mut sum = untried * survey.untried;
        for (slot, rank) in weights.iter_mut().zip(survey.tried()) {
            *slot = weight(&children[rank]);
            sum += *slot;
        }
        let per_visit = sum / (1 + sigma.visits) as f32;
        let is_any_left = survey.tried.len() < children.len();
        let claim = if is_any_left { untried * prior(&children[survey.next]) } else { f32::NEG_INFINITY };
        let mut best = (survey.next, claim);
        for (weight, rank) in weights.iter().zip(survey.tried()) {
            let claim = weight - per_visit * children[rank].visits as f32;
            best = select_unpredictable(claim > best.1, (rank, claim), best);
        }
        best.0
    }
}

/// Sequential halving at one root.
#[derive(Default)]
pub(crate) struct Halving {
    moves: Vec<Contender>,
    budget: u32,
    spent: u32,
    /// The winner of the last halving that was finished.
    winner: Option<usize>,
}

struct Contender {
    /// Its logit and its noise.
    start: f32,
    /// Those of this halving, since a tree that was kept has others.
    visits: u32,
}

impl Halving {
    /// Draws the noise, and plans for `budget` playouts.
    pub fn begin(&mut self, root: Family, scale: f32, budget: u32, luck: &mut Luck) {
        let contender = |child| {
            let noise = -libm::log(-libm::log(luck.fraction())) as f32;
            Contender { start: libm::logf(prior(child)) + scale * noise, visits: 0 }
        };
        self.moves.clear();
        self.moves.extend(root.children.iter().map(contender));
        self.budget = budget;
        self.spent = 0;
        self.winner = None;
    }

    /// The move that gets the next playout. A search that goes on past its budget, as under a clock, halves
    /// again with twice as much.
    pub fn select(&mut self, gumbel: &Gumbel, root: Family) -> usize {
        if self.spent == self.budget {
            self.winner = Some(self.leader(gumbel, root));
            self.moves.iter_mut().for_each(|contender| contender.visits = 0);
            self.budget *= 2;
            self.spent = 0;
        }
        let considered = gumbel.considered.min(self.moves.len() as u32);
        let rank = self.best_with(visits_due(considered, self.budget, self.spent), gumbel, root);
        self.moves[rank].visits += 1;
        self.spent += 1;
        rank
    }

    /// The move to play.
    pub fn leader(&self, gumbel: &Gumbel, root: Family) -> usize {
        let most = self.moves.iter().map(|contender| contender.visits).max().unwrap_or(0);
        self.winner.filter(|_| self.spent < self.budget).unwrap_or_else(|| self.best_with(most, gumbel, root))
    }

    fn best_with(&self, visits: u32, gumbel: &Gumbel, root: Family) -> usize {
        let sigma = gumbel.sigma(root, &Survey::of(root.children, &mut [0; MOST_MOVES]));
        highest(self.moves.iter().zip(root.children).map(|(contender, child)| {
            select_unpredictable(
                contender.visits == visits,
                contender.start + sigma.of(child),
                f32::NEG_INFINITY,
            )
        }))
    }

    #[inline]
    pub fn prefetch(&self) {
        prefetch::<USUAL_MOVES>(self.moves.as_ptr());
    }
}

/// The visits that a move must have had to get playout number `playout`. Each phase has an equal part of the
/// budget, in whole rounds of the moves that are left, and then drops the worse half down to two.
fn visits_due(considered: u32, budget: u32, mut playout: u32) -> u32 {
    if considered == 1 {
        return playout;
    }
    let phases = considered.next_power_of_two().ilog2();
    let (mut left, mut visits) = (considered, 0);
    loop {
        let rounds = (budget / (phases * left)).max(1);
        if playout < rounds * left {
            return visits + playout / left;
        }
        playout -= rounds * left;
        visits += rounds;
        left = (left / 2).max(2);
    }
}

#[cfg(test)]
mod tests {
    use super::exp;

    #[test]
    fn the_exponential_is_that_of_the_maths_library() {
        for power in (0..80_000).map(|thousandths| thousandths as f32 / -1000.0) {
            let error = f64::from(exp(power)) / libm::exp(power.into()) - 1.0;
            assert!(error.abs() < 1e-5, "{power}: {error}");
        }
        assert_eq!([0.0, -100.0, f32::NEG_INFINITY].map(exp), [1.0, 0.0, 0.0]);
    }
}
