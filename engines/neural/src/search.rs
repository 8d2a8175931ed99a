//! The search for one move, as a machine that pauses whenever it needs the network.

use std::time::Instant;

use flankbench_board::Game;
use flankbench_players::{Choice, Luck, Outlook, Request, Root, RootMove};

use crate::{
    gumbel::Halving,
    plot::Plot,
    priors::Answer,
    puct,
    settings::{DEFAULT_PLAYOUTS, MOST_PLAYOUTS, Rule, Settings},
    tree::{Node, Tree},
};

/// The playouts of the first halving, when only a clock limits a Gumbel search.
const FIRST_HALVING: u32 = 32;

/// Where a search stands.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum State {
    /// A playout is on its way down the tree.
    Descending,
    /// A leaf waits for the network.
    Waiting,
    Done,
}

/// Only one leaf is ever pending, so the search does not depend on how leaves are batched.
/// One of these serves for move after move.
pub(crate) struct Search {
    pub tree: Tree,
    halving: Halving,
    /// The game's, for as long as the search lasts.
    luck: Luck,
    playouts: u32,
    /// `None` if only the deadline ends the search.
    limit: Option<u32>,
    deadline: Option<Instant>,
    is_fast: bool,
}

impl Search {
    pub fn new(settings: &Settings, nodes: Plot<Node>) -> Self {
        Self {
            tree: Tree::new(settings.rules, settings.simd, nodes),
            halving: Halving::default(),
            luck: Luck::new(0, ""),
            playouts: 0,
            limit: None,
            deadline: None,
            is_fast: false,
        }
    }

    /// Begins on a game that is not over. True if a leaf now waits for the network, and false if the search is done.
    pub fn begin(&mut self, settings: &Settings, Request { game, luck, time, .. }: &Request) -> bool {
        self.luck.clone_from(luck);
        self.playouts = 0;
        self.deadline = time.map(|time| Instant::now() + time.allowance(game.board().empties().len()));
        let fast = settings.fast.filter(|fast| self.luck.fraction() < fast.share);
        self.is_fast = fast.is_some();
        let usual = settings.playouts.or(time.is_none().then_some(DEFAULT_PLAYOUTS));
        self.limit = fast.map(|fast| fast.playouts).or(usual);
        // Among fast searches, a full one starts afresh: its noise would not tell against visits made without it.
        let is_full_among_fast = settings.fast.is_some() && !self.is_fast;
        if !settings.reuse || is_full_among_fast || self.tree.visits() > 2 * MOST_PLAYOUTS {
            self.tree.forget();
        }
        self.tree.follow(game);
        self.tree.visits() == 0 || {
            self.add_noise(settings);
            let state = self.begin_playout(settings);
            self.go_on(state, settings) == State::Waiting
        }
    }

    /// Steps on from `state` until a leaf waits or the search is done.
    pub fn go_on(&mut self, mut state: State, settings: &Settings) -> State {
        while state == State::Descending {
            state = self.step(settings);
        }
        state
    }

    /// Takes the answer for the leaf and begins the next playout if there is one.
    pub fn take_answer(&mut self, settings: &Settings, answer: &mut Answer) -> State {
        // Ties go to the earlier move, which must not mean the upper side of the board.
        self.luck.shuffle(&mut answer.priors);
        self.tree.expand(answer);
        if self.playouts == 0 {
            self.add_noise(settings);
        }
        self.begin_playout(settings)
    }

    /// Starts to fetch what [`take_answer`](Self::take_answer) needs first.
    #[inline]
    pub fn prefetch(&self) {
        self.tree.prefetch_ends();
        self.halving.prefetch();
    }

    fn add_noise(&mut self, settings: &Settings) {
        if !self.is_fast {
            let moves = self.tree.first_moves_mut();
            let mut priors: Vec<_> = moves.iter().map(|node| node.prior).collect();
            settings.variety.add_noise(&mut priors, &mut self.luck);
            moves.iter_mut().zip(priors).for_each(|(node, prior)| node.prior = prior);
        }
        if let Rule::Gumbel(gumbel) = settings.rule {
            let scale = if self.is_fast { 0.0 } else { gumbel.scale };
            self.halving.begin(self.tree.root(), scale, self.limit.unwrap_or(FIRST_HALVING), &mut self.luck);
        }
    }

    fn begin_playout(&mut self, settings: &Settings) -> State {
        let is_late = self.deadline.is_some_and(|deadline| Instant::now() >= deadline);
        if self.playouts >= self.limit.unwrap_or(MOST_PLAYOUTS) || is_late && self.playouts > 0 {
            return State::Done;
        }
        self.playouts += 1;
        let rank = match &settings.rule {
            Rule::Puct(puct) => puct.select(self.tree.root()),
            Rule::Gumbel(gumbel) => self.halving.select(gumbel, self.tree.root()),
        };
        self.tree.enter(rank);
        State::Descending
    }

    /// Takes a playout that is descending one move further, or ends it.
    #[inline]
    pub fn step(&mut self, settings: &Settings) -> State {
        let Some(family) = self.tree.current() else {
            return if self.tree.arrive() { State::Waiting } else { self.begin_playout(settings) };
        };
        let rank = match &settings.rule {
            Rule::Puct(puct) => puct.select(family),
            Rule::Gumbel(gumbel) => gumbel.select(family),
        };
        self.tree.descend(rank);
        State::Descending
    }

    /// The move of a search that is done, with all that it knows. The game gets its luck back.
    pub fn finish(&mut self, settings: &Settings, game: &Game, luck: &mut Luck) -> Choice {
        luck.clone_from(&self.luck);
        let root = self.tree.root();
        let mut ranks = puct::ranking(root);
        let policy = match &settings.rule {
            Rule::Gumbel(gumbel) => {
                let leader = self.halving.leader(gumbel, root);
                ranks.sort_by_key(|&rank| rank != leader);
                Some(gumbel.policy(root))
            }
            // One visit leaves a temperature nothing to choose from.
            Rule::Puct(_) if root.parent.visits == 2 && settings.variety.has_temperature(game) => {
                Some(root.children.iter().map(|child| child.prior).collect())
            }
            Rule::Puct(_) => None,
        };
        let known = |rank: usize| {
            let child = &root.children[rank];
            RootMove {
                square: game.board().variant().square(child.index.into()),
                visits: child.visits,
                q: (child.visits > 0).then(|| child.mean(root.sign)),
                share: policy.as_ref().map(|policy| policy[rank]),
            }
        };
        let moves: Vec<_> = ranks.into_iter().map(known).collect();
        let weights = moves.iter().map(|known| known.share.map_or(known.visits.into(), f64::from));
        let square = moves[settings.variety.sample(game, weights, luck).unwrap_or(0)].square;

        let mut choice = Choice::of_root(Root { moves, is_fast: self.is_fast });
        choice.square = square;
        choice.nodes = self.playouts.into();
        choice.iterations = self.playouts.into();
        choice.outlook = Some(Outlook::Result(root.parent.mean(root.sign)));
        choice
    }
}
